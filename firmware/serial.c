#include "serial.h"

#include <avr/interrupt.h>

#include "protocol.h"
#include "wake.h"

#define LISTENING (_BV(RXEN0) | _BV(RXCIE0) | _BV(TXEN0))

/* The linker puts this section at the start of RAM, where aligning it wastes nothing. */
struct Rings serial __attribute__((section(".rings"), aligned(256)));
volatile uint8_t serial_in_head, serial_out_head, serial_out_tail;

void serial_start(void) {
  UCSR0A = 0; /* The bootloader leaves double speed on. */
  UBRR0 = F_CPU / 16 / TACTUM_BAUD - 1;
  UCSR0C = _BV(UCSZ01) | _BV(UCSZ00);
  UCSR0B = LISTENING;
}

void serial_send_to(uint8_t head) {
  cli();
  serial_out_head = head;
  UCSR0B = LISTENING | _BV(UDRIE0);
  sei();
}

/*
 * These two run up to 85,000 times a second. By hand they change no status flag and so save none,
 * which halves their cost.
 */

/* Stores the byte, and wakes the main loop for a zero, which may end a frame. An overflow loses
 * 256 bytes at once, and the CRC then drops the frame that it cut. */
ISR(USART_RX_vect, ISR_NAKED) {
  __asm__ volatile(
      "push r24\n push r30\n push r31\n"
      "lds r30, %[head]\n ldi r31, hi8(%[ring])\n"
      "lds r24, %[udr]\n st Z+, r24\n sts %[head], r30\n"
      "ldi r31, 0\n cpse r24, r31\n rjmp 1f\n sbi %[wake], %[bit]\n"
      "1: pop r31\n pop r30\n pop r24\n reti\n" ::[head] "i"(&serial_in_head),
      [ring] "i"(serial.in), [udr] "n"(_SFR_MEM_ADDR(UDR0)), [wake] "I"(_SFR_IO_ADDR(WAKE)),
      [bit] "I"(WAKE_BIT));
}

/* Sends the next byte, and turns itself off after the last. */
ISR(USART_UDRE_vect, ISR_NAKED) {
  __asm__ volatile(
      "push r24\n push r30\n push r31\n"
      "lds r30, %[tail]\n ldi r31, hi8(%[ring])\n"
      "ld r24, Z+\n sts %[udr], r24\n sts %[tail], r30\n"
      "lds r24, %[head]\n cpse r24, r30\n rjmp 1f\n ldi r24, %[off]\n sts %[control], r24\n"
      "1: pop r31\n pop r30\n pop r24\n reti\n" ::[tail] "i"(&serial_out_tail),
      [head] "i"(&serial_out_head), [ring] "i"(serial.out), [udr] "n"(_SFR_MEM_ADDR(UDR0)),
      [control] "n"(_SFR_MEM_ADDR(UCSR0B)), [off] "M"(LISTENING));
}
