#include "sensors.h"

#include <avr/interrupt.h>
#include <stdbool.h>
#include <stdlib.h>

#include "motors.h"
#include "servo.h"
#include "settings.h"

#define SENSOR_CHANNEL 2
#define SAMPLES_PER_TICK 5
#define ADC_TRIGGERED (_BV(ADEN) | _BV(ADATE) | _BV(ADPS2) | _BV(ADPS1))

/* A larger step between samples is the output snapping back: a handle would need over 7 m/s. */
#define SNAP_STEP 128
/* A larger step may be the start or the tail of a snap. This is 0.12 mm at the handle. */
#define CALM_STEP 6
/* A snap is over after this many calm steps in a row. */
#define CALM_SAMPLES 3
/* The handle moves less than this in a sample: 9 m/s. */
#define REACH_PER_SAMPLE 48
#define MIDDLE_READING 511
/* Coasting ends after this many samples. With a time constant of 0.2 ms a snap takes 14. */
#define MAX_COAST_SAMPLES 15

static int16_t counts_per_wrap, half_wrap;
static bool use_encoder;

static int16_t reading, lowest, highest, wraps;
static int32_t wrapped_counts;
static int16_t last_sample, last_step;
static uint8_t calm_needed, skipped;
/* Q6 counts in a sample, and Q6 counts since `reading`. */
static int16_t speed;
static uint16_t coasted;
static uint8_t samples_to_tick = SAMPLES_PER_TICK;

/* Since the last tick. A byte holds more edges than the interrupt can serve in that time. */
static volatile int8_t encoder_steps;
static int32_t encoder;
static uint8_t encoder_phase;
static int8_t encoder_direction = 1;

static bool servo_running;
static uint8_t missed_ticks;

/* The Gray code on D2 and D3, as a quarter of a cycle from 0 to 3. */
static inline uint8_t read_encoder_phase(void) {
  uint8_t pins = PIND, phase = 0;
  if (pins & _BV(PD2)) phase = 1;
  if (pins & _BV(PD3)) phase ^= 3;
  return phase;
}

void sensors_configure(void) {
  counts_per_wrap = settings.counts_per_wrap;
  half_wrap = counts_per_wrap / 2;
  wrapped_counts = (int32_t)wraps * counts_per_wrap;
  use_encoder = settings.source == SOURCE_ENCODER;
}

void sensors_clear_extremes(void) { lowest = highest = reading; }

void sensors_report(State *state) {
  state->sensor = reading;
  state->sensor_min = lowest;
  state->sensor_max = highest;
  state->wraps = wraps;
  state->encoder = encoder;
  state->missed_ticks = missed_ticks;
}

void sensors_start(void) {
  PORTD |= _BV(PD2) | _BV(PD3); /* Pull-ups, for an open-collector encoder or none. */

  /* One conversion by hand gives the first reading. The ADC's clock is 250 kHz. */
  ADMUX = _BV(REFS0) | SENSOR_CHANNEL;
  DIDR0 = _BV(SENSOR_CHANNEL);
  ADCSRA = _BV(ADEN) | _BV(ADSC) | _BV(ADPS2) | _BV(ADPS1);
  loop_until_bit_is_clear(ADCSRA, ADSC);
  reading = last_sample = lowest = highest = ADC;

  encoder_phase = read_encoder_phase();
  EICRA = _BV(ISC00) | _BV(ISC10);
  EIMSK = _BV(INT0) | _BV(INT1);

  /* From here on each overflow of Timer1, in fast PWM up to ICR1, starts a conversion. */
  ADCSRB = _BV(ADTS2) | _BV(ADTS1);
  ADCSRA = ADC_TRIGGERED | _BV(ADIF) | _BV(ADIE);
  TCCR1A = _BV(WGM11);
  TCCR1B = _BV(WGM13) | _BV(WGM12);
  ICR1 = SAMPLE_CYCLES - 1;
  TCNT1 = 0;
  TIFR1 = _BV(TOV1); /* The bootloader leaves it set, and the trigger is its rising edge. */
  TCCR1B = _BV(WGM13) | _BV(WGM12) | _BV(CS10);
}

static inline bool exceeds(int16_t step, uint8_t limit) {
  return (uint16_t)(step + limit) > 2U * limit;
}

/* An output that snaps back in stairs rests on levels to which the handle cannot have moved. */
static inline bool within_reach(int16_t sample) {
  int16_t apart = abs(sample - reading), reach = skipped * REACH_PER_SAMPLE;
  return apart <= reach || counts_per_wrap - apart <= reach;
}

/* Follows the sawtooth by taking the nearest wrap. */
static inline void believe(int16_t sample) {
  int16_t step = sample - reading;
  if (step > half_wrap) wraps--, wrapped_counts -= counts_per_wrap;
  else if (step < -half_wrap) wraps++, wrapped_counts += counts_per_wrap;
  reading = sample;
  skipped = coasted = 0;
}

/*
 * While the output snaps back at a wrap its samples mean nothing, so the position coasts at its
 * last speed until the output has settled.
 */
static inline void unwrap(int16_t sample) {
  if (sample < lowest) lowest = sample;
  if (sample > highest) highest = sample;
  int16_t step = sample - last_sample, earlier_step = last_step;
  last_sample = sample;
  last_step = step;
  bool calm = !exceeds(step, CALM_STEP);
  /* An output with a limited slew rate snaps in even steps, so two large ones count too. A snap's
   * tail heads for the nearer end of the range, while the handle is moving away from that end. */
  if (!calm && (exceeds(step, exceeds(earlier_step, SNAP_STEP / 2) ? SNAP_STEP / 2 : SNAP_STEP) ||
                (calm_needed && (sample > MIDDLE_READING) == (step > 0)))) {
    calm_needed = CALM_SAMPLES;
  } else if (calm_needed > 1) {
    calm_needed--;
  } else if (!calm_needed || within_reach(sample)) {
    /* The speed is one sample behind, and starts afresh after a snap, so no snap gets into it.
     * Its filter has a pole of 8 samples. */
    if (calm_needed) speed = last_step = calm_needed = 0;
    else speed += (earlier_step * 64 - speed) >> 3;
    /* A step that is not calm is believed one sample late, when it is clear that no snap began. */
    believe(calm ? sample : sample - step);
    if (calm) return;
  }
  if (skipped == MAX_COAST_SAMPLES) return;
  skipped++;
  coasted += speed;
}

static inline int16_t coast(void) { return (int16_t)(coasted + 32) >> 6; }

/* The servo runs from here for the least lag, with interrupts on so that no sample is lost. */
ISR(ADC_vect) {
  TIFR1 = _BV(TOV1);
  /* The encoder's edges cannot wait for the unwrapping. Only the next sample must. */
  ADCSRA = ADC_TRIGGERED;
  sei();
  unwrap(ADC);
  cli();
  ADCSRA = ADC_TRIGGERED | _BV(ADIE);
  if (--samples_to_tick) return;
  samples_to_tick = SAMPLES_PER_TICK;
  encoder += encoder_steps;
  encoder_steps = 0;
  if (servo_running) {
    missed_ticks++;
    return;
  }
  int32_t counts = use_encoder ? encoder : wrapped_counts + (reading + coast());
  servo_running = true;
  sei();
  servo_tick(counts);
  cli();
  servo_running = false;
}

ISR(INT0_vect) {
  uint8_t phase = read_encoder_phase();
  uint8_t change = (phase - encoder_phase) & 3;
  if (!change) return;
  encoder_phase = phase;
  int8_t steps;
  /* Two edges came before this could run. Nothing that fast has just turned round. */
  if (change == 2) steps = encoder_direction + encoder_direction;
  else steps = encoder_direction = 2 - change;
  encoder_steps += steps;
}

ISR(INT1_vect, ISR_ALIASOF(INT0_vect));
