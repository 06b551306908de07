#include "servo.h"

#include <util/atomic.h>

#include "feel.h"
#include "fixed.h"
#include "guard.h"
#include "motors.h"
#include "sensors.h"
#include "settings.h"
#include "wake.h"

/* The force starts to fade this long after the last order, and is gone 20 ms later. */
#define TIMEOUT_TICKS (60 * TICKS_PER_MS)
#define WALL_COAST_TICKS (50 * TICKS_PER_MS)

#define MAX_PUSH (FULL_FORCE / 2)
#define MAX_PUSH_TICKS (3000 * TICKS_PER_MS)

#define MAX_POSITION 16383
#define MAX_MOVE 250

/* 1 - e^(-2 pi * 200 Hz * 0.5 ms) */
#define VELOCITY_BLEND_Q16 30573

/* A soft stop begins 4 mm inside the hard one, and reaches the full force in 3.2 mm. On a stock
 * kit that is 1000 N/m, and its damping is 2 N s/m. */
#define STOP_MARGIN_UM 4000
#define STOP_STIFFNESS_PER_NM_Q16 85899
#define STOP_DAMPING_PER_NM_Q16 5369

/* The dead band is added by degrees, so that a force near zero does not jump. */
#define DEAD_BAND_SLOPE 16

/* Half a second short of wrapping, so that every run shows whether a host copes. */
volatile uint16_t servo_ticks = -500 * TICKS_PER_MS;

static uint8_t setting_flags;
static bool linear;
static int16_t dead_band;
static Wall low_stop, high_stop;
static int16_t low_edge, high_edge;
static bool zeroed;
static int32_t zero;

static Feel *feel;
static int16_t push;
static uint8_t rumble;
static uint8_t order_age = TIMEOUT_TICKS;
static uint16_t push_ticks;

static Motion motion;
static int16_t last_counts;
static bool last_counts_known;
static int16_t drive;
static uint8_t vibration;
static bool clipped, at_stop;

static Wall soft_stop(int8_t side, uint32_t distance_um) {
  int32_t nm = settings.count_nm;
  int32_t edge = clamp32(((int32_t)distance_um - STOP_MARGIN_UM) * 1000 / nm, MAX_POSITION);
  return (Wall){side, -edge * 65536, 0, mul_q16(nm, STOP_STIFFNESS_PER_NM_Q16),
                mul_q16(nm, STOP_DAMPING_PER_NM_Q16)};
}

void servo_configure(void) {
  /* With no order the servo reads none of these, so the slow divisions need no lock. */
  servo_stop();
  low_stop = soft_stop(1, settings.centre_um);
  high_stop = soft_stop(-1, settings.range_um - settings.centre_um);
  low_edge = low_stop.offset / 65536;
  high_edge = -high_stop.offset / 65536;
  uint32_t dead_band_mn = settings.dead_band_mn + settings.added.more_dead_band_mn;
  dead_band = dead_band_mn * FULL_FORCE / settings.max_force_mn;
  linear = settings.added.motor_flags & MOTOR_LINEAR;
  uint8_t max_vibration = (settings.added.max_vibration * 255UL + 500) / 1000;
  feel_configure(settings.count_nm);
  guard_configure(settings.count_nm, linear, dead_band);
  ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {
    setting_flags = settings.flags;
    last_counts_known = false;
    sensors_configure();
  }
  ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {
    motors_configure(settings.vibration, max_vibration);
    vibration = 0;
  }
}

/* Any change between no force, a Feel and a push starts the ramp again. */
static void order(Feel *new_feel, int16_t new_push, uint8_t new_rumble) {
  ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {
    if (!new_feel != !feel || !new_push != !push) {
      guard_restart_ramp();
      feel_forget();
    }
    feel = new_feel;
    push = new_push;
    rumble = new_rumble;
    order_age = 0;
    if (!new_push) push_ticks = 0;
    if (!new_feel && !new_push) guard_acknowledge();
  }
}

void servo_render(Feel *wanted) {
  bool allowed = wanted->limit && zeroed && setting_flags & SETTING_CALIBRATED;
  order(allowed ? wanted : 0, 0, wanted->rumble);
}

void servo_push(int16_t force) { order(0, clamp16(force, MAX_PUSH), 0); }

void servo_stop(void) {
  ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {
    order(0, 0, 0);
    order_age = TIMEOUT_TICKS;
  }
}

void servo_set_zero(bool known, int32_t counts) {
  ATOMIC_BLOCK(ATOMIC_RESTORESTATE) {
    servo_stop();
    zeroed = known;
    zero = counts;
  }
}

static void track(int32_t counts) {
  int16_t position = clamp32(counts - zero, MAX_POSITION);
  int16_t moved = last_counts_known ? clamp16(counts - last_counts, MAX_MOVE) : 0;
  last_counts = counts;
  last_counts_known = true;
  if (setting_flags & SETTING_SENSOR_REVERSED) position = -position, moved = -moved;
  motion.position = position;
  motion.moved = moved;
  int32_t moved_q14 = (int32_t)(int16_t)(moved * 64) << 8;
  motion.velocity += mul_q16(moved_q14 - motion.velocity, VELOCITY_BLEND_Q16);
}

/* The Feel and the soft stops, as a force for the motor. */
static int16_t render(void) {
  int16_t limit = feel->limit;
  int32_t wanted = feel_force(feel, &motion, order_age < WALL_COAST_TICKS);
  int16_t force = clamp32(wanted, limit);
  at_stop = motion.position < low_edge || motion.position > high_edge;
  if (at_stop) {
    const Wall *stop = motion.position < low_edge ? &low_stop : &high_stop;
    int16_t back = clamp32(wall_force(stop, &motion), FULL_FORCE);
    /* A Feel that pushes on outward also gives way, by as much as the stop pushes back. */
    if ((force < 0) != (back < 0)) force -= clamp16(force, back < 0 ? -back : back);
    wanted = (int32_t)force + back;
    force = clamp32(wanted, limit);
  }
  /* Where a stop balances a clipped Feel the force is small, and its reversals are no runaway. */
  clipped = force != wanted;
  if (dead_band) {
    force += clamp16(clamp16(force, FULL_FORCE / DEAD_BAND_SLOPE) * DEAD_BAND_SLOPE, dead_band);
  }
  return setting_flags & SETTING_MOTOR_REVERSED ? -force : force;
}

/* Inlined, it would make the ADC's interrupt save every register for every sample. */
__attribute__((noinline)) void servo_tick(int32_t counts) {
  track(counts);
  clipped = at_stop = false;
  /* A push is how the law is found, so its duty does not depend on the stored law. */
  drive = motors_drive(clamp16(feel ? render() : push, guard_ceiling()), linear && feel);

  bool on_time = order_age < TIMEOUT_TICKS;
  if (on_time) order_age++;
  if (push && push_ticks < MAX_PUSH_TICKS) push_ticks++;
  bool live = on_time && (feel || (push && push_ticks < MAX_PUSH_TICKS));
  guard_update(live, drive, motion.moved, clipped);
  if (!on_time) rumble = 0;
  if (rumble != vibration) vibration = rumble = motors_vibrate(rumble);
  if (!on_time && !guard_ceiling()) feel = 0, push = 0;
  servo_ticks++;
  WAKE |= _BV(WAKE_BIT);
}

void servo_report(State *state) {
  uint16_t flags = 0;
  int32_t velocity;
  /* Other interrupts must not wait for all of this, so it starts again if a tick cuts in. */
  do {
    ATOMIC_BLOCK(ATOMIC_FORCEON) {
      state->tick = servo_ticks;
      sensors_report(state);
    }
    state->position = motion.position;
    velocity = motion.velocity;
    state->drive = drive;
    state->rumble = vibration;
    state->heat = guard_heat();
    flags = guard_flags();
    if (order_age >= TIMEOUT_TICKS) flags |= FLAG_TIMED_OUT;
    if (clipped) flags |= FLAG_CLIPPED;
    if (at_stop) flags |= FLAG_AT_STOP;
    if (push_ticks >= MAX_PUSH_TICKS) flags |= FLAG_PUSH_EXPIRED;
    BARRIER();
  } while ((uint8_t)state->tick != (uint8_t)servo_ticks);
  if (zeroed) flags |= FLAG_ZEROED;
  if (setting_flags & SETTING_CALIBRATED) flags |= FLAG_CALIBRATED;
  state->velocity = (velocity + 128) >> 8;
  state->flags = flags;
}
