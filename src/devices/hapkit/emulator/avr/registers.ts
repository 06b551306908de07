/** The ATmega328P's clock, and the addresses in data space that its peripherals here need. */

export const CYCLES_PER_MS = 16_000;

export const DDRB = 0x24;
export const PORTB = 0x25;
export const PIND = 0x29;
export const DDRD = 0x2a;
export const PORTD = 0x2b;
export const TIFR0 = 0x35;
export const TIFR1 = 0x36;
export const EIFR = 0x3c;
export const EIMSK = 0x3d;
export const TCCR0A = 0x44;
export const TCCR0B = 0x45;
export const OCR0A = 0x47;
export const OCR0B = 0x48;
export const EICRA = 0x69;
export const ADC = 0x78;
export const ADCSRA = 0x7a;
export const ADCSRB = 0x7b;
export const ADMUX = 0x7c;
export const TCCR1A = 0x80;
export const TCCR1B = 0x81;
export const ICR1 = 0x86;
export const OCR1A = 0x88;
export const OCR1B = 0x8a;
export const UCSR0A = 0xc0;
export const UCSR0B = 0xc1;
export const UBRR0 = 0xc4;
export const UDR0 = 0xc6;
