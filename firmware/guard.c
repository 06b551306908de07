#include "guard.h"

#include "fixed.h"
#include "protocol.h"

/* The ceiling rises to the full force in 200 ms, and falls from it in 20 ms. */
#define RISE_PER_TICK 41
#define FALL_PER_TICK 410

/*
 * Heat goes with the square of the force, and the motor sheds that of half its force. The budget
 * is ten seconds at full force from cold. Once it is spent, half the force is the limit until half
 * of it is back.
 */
#define COOLING_PER_TICK (128U * 128)
#define HEAT_BUDGET (230L << 22)

/* Over 2 m/s for 3 ms at a quarter of the force or more. With a wrong polarity the board cannot
 * tell which way it pushes, so either way counts. */
#define OVERSPEED_NM_PER_TICK 1000000L
#define OVERSPEED_TICKS (3 * TICKS_PER_MS)
#define DRIVING_LOAD 63

/* Full force that reverses this often, each time within the gap, is a loop gone unstable. */
#define MAX_REVERSALS 8
#define REVERSAL_GAP_TICKS (120 * TICKS_PER_MS)

/* A runaway is reported for at least this long, so that the host cannot miss it. */
#define RUNAWAY_HOLD_TICKS (100 * TICKS_PER_MS)

static int16_t ceiling;
static int16_t hot_ceiling;
static bool linear_law;
static uint8_t idle_duty;
static uint16_t load_per_duty; /* Q8 */
static int32_t heat;
static bool hot;

static uint8_t overspeed_counts, overspeed_ticks, counts_ahead;
static uint8_t reversals, ticks_since_reversal;
static bool last_clip_negative;
static bool runaway, acknowledged;
static uint8_t hold_ticks;

int16_t guard_ceiling(void) { return ceiling; }

void guard_configure(uint32_t count_nm, bool linear, int16_t dead_band) {
  overspeed_counts = OVERSPEED_NM_PER_TICK / count_nm;
  /* Under the linear law a dead band is duty that the bridge swallows, so it carries no current. */
  int16_t idle = linear ? dead_band : 0;
  linear_law = linear;
  hot_ceiling = (FULL_FORCE + idle) / 2;
  idle_duty = idle / (FULL_FORCE / 256);
  load_per_duty = 255U * 256 / (256 - idle_duty);
}

void guard_restart_ramp(void) { ceiling = 0; }

void guard_acknowledge(void) { acknowledged = true; }

uint16_t guard_flags(void) { return (runaway ? FLAG_RUNAWAY : 0) | (hot ? FLAG_HOT : 0); }

uint8_t guard_heat(void) {
  return mul_q16(heat >> 16, (255L << 16) / (HEAT_BUDGET >> 16) + 1);
}

/* The motor's current, in 256ths of that at full duty. */
static uint8_t load_of(uint8_t duty) {
  if (!linear_law) return ((uint16_t)duty * duty) >> 8;
  return duty > idle_duty ? ((uint8_t)(duty - idle_duty) * load_per_duty) >> 8 : 0;
}

static void spend_heat(uint8_t load) {
  heat += (int32_t)((uint16_t)load * load) - COOLING_PER_TICK;
  if (heat < 0) heat = 0;
  if (heat >= HEAT_BUDGET) heat = HEAT_BUDGET, hot = true;
  if (heat < HEAT_BUDGET / 2) hot = false;
}

static bool is_bolting(uint8_t load, int16_t moved) {
  /* The sensor updates at its own rate, so one period may show less of the motion and the next
   * more. Up to a period's worth is carried over. */
  int16_t ahead = counts_ahead + (moved < 0 ? -moved : moved) - overspeed_counts;
  bool fast = load >= DRIVING_LOAD && ahead > 0;
  counts_ahead = fast ? clamp16(ahead, overspeed_counts) : 0;
  overspeed_ticks = fast ? overspeed_ticks + 1 : 0;
  return overspeed_ticks >= OVERSPEED_TICKS;
}

static bool is_oscillating(int16_t duty, bool clipped) {
  if (ticks_since_reversal < REVERSAL_GAP_TICKS) ticks_since_reversal++;
  else reversals = 0;
  if (clipped && duty && (duty < 0) != last_clip_negative) {
    last_clip_negative = duty < 0;
    reversals++;
    ticks_since_reversal = 0;
  }
  return reversals >= MAX_REVERSALS;
}

void guard_update(bool live, int16_t duty, int16_t moved, bool clipped) {
  uint8_t load = load_of(duty < 0 ? -duty : duty);
  spend_heat(load);
  if (is_bolting(load, moved) || is_oscillating(duty, clipped)) {
    runaway = true;
    acknowledged = false;
    hold_ticks = RUNAWAY_HOLD_TICKS;
    reversals = 0;
  }
  if (runaway) {
    ceiling = 0;
    if (hold_ticks) hold_ticks--;
    else if (acknowledged) runaway = false;
    return;
  }
  int16_t goal = !live ? 0 : hot ? hot_ceiling : FULL_FORCE;
  int16_t change = goal - ceiling;
  ceiling += change > RISE_PER_TICK    ? RISE_PER_TICK
             : change < -FALL_PER_TICK ? -FALL_PER_TICK
                                       : change;
}
