/* Tactum's firmware for the Hapkit board. docs/reference/firmware.md says what it does. */
#include <avr/interrupt.h>
#include <avr/wdt.h>

#include "fixed.h"
#include "frames.h"
#include "messages.h"
#include "motors.h"
#include "sensors.h"
#include "serial.h"
#include "servo.h"
#include "settings.h"
#include "wake.h"

/* With this much unread, the host's frames come first, and states are sent this far apart. */
#define BEHIND_BYTES 16
#define BEHIND_STATE_MS 3

/* No more than two of these fit in the 16 ms of an FTDI chip's timer. */
#define PACED_STATE_MS 9

/* The low byte alone is one load, which no interrupt can split. */
static inline uint8_t ticks_now(void) { return *(volatile uint8_t *)&servo_ticks; }

/* It spins rather than sleeps, because entering a sleep mode can start a stray conversion. */
static void wait_for_work(void) {
  loop_until_bit_is_set(WAKE, WAKE_BIT);
  WAKE &= ~_BV(WAKE_BIT);
}

int main(void) {
  MCUSR = 0;
  wdt_enable(WDTO_30MS);
  motors_start();
  settings_load();
  servo_configure();
  serial_start();
  sensors_start();
  sei();

  uint8_t seen = ticks_now(), reported = seen;
  for (;;) {
    bool behind = frames_unread() > BEHIND_BYTES;
    if (!behind) wait_for_work();
    uint8_t now = ticks_now();
    /* Only a main loop and a servo that both run hold the watchdog off. */
    if (now != seen) wdt_reset();
    seen = now;
    messages_serve();
    uint8_t elapsed_ms = (uint8_t)(now - reported) / TICKS_PER_MS;
    uint8_t period_ms = messages_paced() ? PACED_STATE_MS : behind ? BEHIND_STATE_MS : 1;
    if (elapsed_ms < period_ms) continue;
    reported += elapsed_ms * TICKS_PER_MS;
    messages_send_state(elapsed_ms);
  }
}
