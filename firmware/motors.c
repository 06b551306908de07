#include "motors.h"

#include <avr/io.h>

#include "fixed.h"
#include "settings.h"

#define VIBRATION_PINS (_BV(PB1) | _BV(PB2))

/*
 * Timer0's outputs are inverted: a pin is high from its compare match to the end of the period. So
 * a duty of 0 gives no pulse at all, where plain fast PWM would give a spike.
 */
#define COMPARE_FOR(duty) (255 - (duty))

static uint8_t vibration_output, max_vibration;

/* The timer takes up a new duty only as a period ends, which is at most 16 us away. */
static inline void wait_for_period_end(void) {
  TIFR0 = _BV(TOV0);
  loop_until_bit_is_set(TIFR0, TOV0);
}

void motors_start(void) {
  /* Fast PWM at 62.5 kHz, as in Stanford's sketches. Their square law was fitted at that rate. */
  TCCR0A = _BV(WGM01) | _BV(WGM00);
  OCR0A = OCR0B = COMPARE_FOR(0);
  TCCR0B = _BV(CS00);
  wait_for_period_end();
  TCCR0A |= _BV(COM0A1) | _BV(COM0A0) | _BV(COM0B1) | _BV(COM0B0);
  DDRD |= _BV(PD5) | _BV(PD6) | _BV(PD7);
  DDRB |= _BV(PB0);
}

void motors_configure(uint8_t output, uint8_t max_duty) {
  motors_vibrate(0);
  vibration_output = output;
  max_vibration = max_duty;
  if (output == VIBRATION_D9_D10) DDRB |= VIBRATION_PINS;
  else DDRB &= ~VIBRATION_PINS;
}

static inline uint8_t duty_for(uint16_t size, bool linear) {
  /* duty = size * 255 / FULL_FORCE */
  if (linear) return (size - (size >> 8)) >> 6;
  /* duty^2 = size * 255^2 / FULL_FORCE */
  return size ? square_root((size << 2) - (size >> 5) + 1) : 0;
}

int16_t motors_drive(int16_t force, bool linear) {
  uint8_t duty = duty_for(force < 0 ? -force : force, linear);
  if (duty && (force > 0) != !!(PORTB & _BV(PB0))) {
    /* The old duty must end before the direction changes, or it would push the new way. */
    OCR0B = COMPARE_FOR(0);
    wait_for_period_end();
    if (force > 0) PORTB |= _BV(PB0);
    else PORTB &= ~_BV(PB0);
  }
  OCR0B = COMPARE_FOR(duty);
  return force < 0 ? -duty : duty;
}

uint8_t motors_vibrate(uint8_t duty) {
  if (vibration_output == VIBRATION_NONE) return 0;
  if (duty > max_vibration) duty = max_vibration;
  if (vibration_output == VIBRATION_M2) {
    OCR0A = COMPARE_FOR(duty);
    return duty;
  }
  /* Fast PWM gives a pulse even at zero, so zero disconnects the pins. */
  OCR1A = OCR1B = mul_q16(SAMPLE_CYCLES, duty * 257U);
  TCCR1A = _BV(WGM11) | (duty ? _BV(COM1A1) | _BV(COM1B1) : 0);
  return duty;
}
