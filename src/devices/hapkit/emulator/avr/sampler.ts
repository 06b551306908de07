import type { CPU } from 'avr8js';
import { ADC, ADCSRA, ADCSRB, ADMUX, ICR1, TCCR1A, TCCR1B, TIFR1 } from './registers.ts';

const CONVERTED = {
  address: 0x2a,
  flagRegister: ADCSRA,
  flagMask: 0x10,
  enableRegister: ADCSRA,
  enableMask: 0x08,
};
const ENABLED = 0x80;
const CONVERTING = 0x40;
const AUTO_TRIGGER = 0x20;
const TRIGGER_ON_OVERFLOW = 6;
const OVERFLOWED = 0x01;
const SENSOR_CHANNEL = 2;

/** ADC clocks from the start to the sample, and from there to the result. */
const TRIGGERED_HOLD_CLOCKS = 2;
const FIRST_HOLD_CLOCKS = 13.5;
const RESULT_CLOCKS = 11.5;

/**
 * The ADC, and Timer1 as its trigger. avr8js has no auto-trigger, and its timers cost an event for
 * every cycle. Only the firmware's mode is here: fast PWM up to ICR1, with no prescaler.
 */
export class Sampler {
  private overflowAt = -1;
  private held = 0;

  /** @param sample Gives the reading on A2 now. */
  constructor(
    private readonly cpu: CPU,
    private readonly sample: () => number,
  ) {
    const { data, writeHooks } = cpu;
    writeHooks[TIFR1] = (value) => {
      data[TIFR1] &= ~value;
      return true;
    };
    writeHooks[TCCR1B] = (value) => {
      if (value !== 0x19 || (data[TCCR1A] & 3) !== 2 || this.overflowAt >= 0) return;
      this.overflowAt = cpu.cycles;
      this.scheduleOverflow();
    };
    writeHooks[ADCSRA] = (value, old) => {
      const { flagMask } = CONVERTED;
      data[ADCSRA] = (value & ~flagMask & ~CONVERTING) | (old & (CONVERTING | (flagMask & ~value)));
      cpu.updateInterruptEnable(CONVERTED, value);
      if (value & CONVERTING) this.start(FIRST_HOLD_CLOCKS);
      return true;
    };
  }

  private scheduleOverflow(): void {
    this.overflowAt += this.cpu.data16[ICR1 / 2] + 1;
    this.cpu.addClockEvent(this.overflow, this.overflowAt - this.cpu.cycles);
  }

  private readonly overflow = (): void => {
    const { data } = this.cpu;
    const isEdge = !(data[TIFR1] & OVERFLOWED);
    data[TIFR1] |= OVERFLOWED;
    if (isEdge && data[ADCSRA] & AUTO_TRIGGER && (data[ADCSRB] & 7) === TRIGGER_ON_OVERFLOW) {
      this.start(TRIGGERED_HOLD_CLOCKS);
    }
    this.scheduleOverflow();
  };

  private cyclesOf(clocks: number): number {
    return Math.round(clocks * Math.max(2, 1 << (this.cpu.data[ADCSRA] & 7)));
  }

  private start(holdClocks: number): void {
    const { data } = this.cpu;
    if (!(data[ADCSRA] & ENABLED) || data[ADCSRA] & CONVERTING) return;
    data[ADCSRA] |= CONVERTING;
    this.cpu.addClockEvent(this.hold, this.cyclesOf(holdClocks));
  }

  private readonly hold = (): void => {
    this.held = (this.cpu.data[ADMUX] & 15) === SENSOR_CHANNEL ? this.sample() : 0;
    this.cpu.addClockEvent(this.finish, this.cyclesOf(RESULT_CLOCKS));
  };

  private readonly finish = (): void => {
    const { cpu } = this;
    cpu.data16[ADC / 2] = Math.min(Math.max(this.held, 0), 1023);
    cpu.data[ADCSRA] &= ~CONVERTING;
    cpu.setInterruptFlag(CONVERTED);
  };
}
