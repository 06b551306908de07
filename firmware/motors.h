/* Motor 1 on D5 and D8, and the vibration motors on M2 (D6 and D7) or on D9 and D10. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

/* Timer1 counts this many cycles: it is both the PWM of D9 and D10 and the ADC's clock. */
#define SAMPLE_CYCLES 1600

/* Everything starts off. */
void motors_start(void);

/* `output` is a VIBRATION_ setting, and `max_duty` its cap. Call it with interrupts off. */
void motors_configure(uint8_t output, uint8_t max_duty);

/*
 * Takes a force up to FULL_FORCE, positive for D8 high. Returns the signed duty. Force goes with
 * the square of the duty, or with the duty itself if `linear`.
 */
int16_t motors_drive(int16_t force, bool linear);

/* Returns the duty that it set: no more than the cap, and zero on a board with no vibration motor. */
uint8_t motors_vibrate(uint8_t duty);
