import type { CPU } from 'avr8js';
import type { Kit } from '../kit.ts';
import * as R from './registers.ts';

/** A timer drives its pin only while the upper COM bit is set. The lower one inverts it. */
const COM_A = 0x80;
const COM_B = 0x20;
const FAST_MODE = 0x02;
const OVERFLOWED = 0x01;

/** By Timer0's clock select bits. It is stopped at 0, and the last two are outside clocks. */
const PRESCALERS = [0, 1, 8, 64, 256, 1024, 0, 0];

const AT_ONCE = [R.PORTB, R.PORTD, R.DDRB, R.DDRD, R.TCCR0A, R.TCCR0B];
const AT_PERIOD_END = [R.OCR0A, R.OCR0B, R.TCCR1A, R.OCR1A, R.OCR1B];

/**
 * Gives the kit the mean of each PWM pin, read from the timers' and the ports' registers. As on the
 * chip, a port's pin changes at once, and Timer0 takes a new duty only as its period ends.
 */
export class MotorPins {
  private due = false;
  private compareA = 0;
  private compareB = 0;

  /** @param catchUp Brings the kit up to the processor's time. */
  constructor(
    private readonly cpu: CPU,
    private readonly kit: Kit,
    private readonly catchUp: () => void,
  ) {
    const { data, writeHooks } = cpu;
    for (const address of AT_ONCE) {
      writeHooks[address] = (value, old) => {
        data[address] = value;
        if (value !== old) this.update();
      };
    }
    for (const address of AT_PERIOD_END) {
      writeHooks[address] = (value, old) => {
        if (value !== old || address >= R.OCR1A) this.awaitPeriodEnd();
      };
    }
    // The flag is kept only from when it is cleared, which saves an event in every period.
    writeHooks[R.TIFR0] = (value) => {
      data[R.TIFR0] &= ~value;
      this.awaitPeriodEnd();
      return true;
    };
  }

  private get isFast(): boolean {
    return (this.cpu.data[R.TCCR0A] & FAST_MODE) !== 0;
  }

  private get prescaler(): number {
    return PRESCALERS[this.cpu.data[R.TCCR0B] & 7];
  }

  /** In fast mode Timer0 counts up. In phase-correct mode it counts up and down. */
  private get periodCycles(): number {
    return (this.isFast ? 256 : 510) * Math.max(this.prescaler, 1);
  }

  private awaitPeriodEnd(): void {
    const { cpu, periodCycles } = this;
    if (!this.due) cpu.addClockEvent(this.endPeriod, periodCycles - (cpu.cycles % periodCycles));
    this.due = true;
  }

  private readonly endPeriod = (): void => {
    const { data } = this.cpu;
    this.due = false;
    if (this.prescaler > 0) {
      data[R.TIFR0] |= OVERFLOWED;
      this.compareA = data[R.OCR0A];
      this.compareB = data[R.OCR0B];
    }
    this.update();
  };

  private update(): void {
    const { data, data16 } = this.cpu;
    const { kit } = this;
    this.catchUp();
    const steps = this.isFast ? 256 : 255;
    const frequency = (1000 * R.CYCLES_PER_MS) / this.periodCycles;
    if (frequency !== kit.pwm.frequency) kit.pwm = { steps, frequency };
    const duty = this.timer0Level(5, COM_B, this.compareB, steps);
    const direction = this.level(R.PORTB, 0, 0, 0) > 0 ? 1 : -1;
    kit.drive = (direction * Math.min(Math.round(steps * duty), 255)) | 0;
    kit.vibration.m2 = this.timer0Level(6, COM_A, this.compareA, steps);
    const timer1 = data[R.TCCR1A];
    const period = data16[R.ICR1 / 2] + 1;
    kit.vibration.d9 = this.level(R.PORTB, 1, timer1 & COM_A, (data16[R.OCR1A / 2] + 1) / period);
    kit.vibration.d10 = this.level(R.PORTB, 2, timer1 & COM_B, (data16[R.OCR1B / 2] + 1) / period);
  }

  /** A pulse in fast mode lasts one step more than the compare value, so zero gives a spike. */
  private timer0Level(bit: number, com: number, compare: number, steps: number): number {
    const control = this.prescaler > 0 ? this.cpu.data[R.TCCR0A] : 0;
    const share = (this.isFast ? compare + 1 : compare) / steps;
    return this.level(R.PORTD, bit, control & com, control & (com >> 1) ? 1 - share : share);
  }

  /** A port's direction register is just below it. */
  private level(port: number, bit: number, timerDrives: number, duty: number): number {
    const { data } = this.cpu;
    if (!((data[port - 1] >> bit) & 1)) return 0;
    return timerDrives ? duty : (data[port] >> bit) & 1;
  }
}
