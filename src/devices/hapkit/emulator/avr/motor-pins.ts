import type { CPU } from 'avr8js';
import type { Kit } from '../kit.ts';
import * as R from './registers.ts';

/** Timer0 counts up and down in phase-correct mode, and takes a new duty only at the top. */
const PWM_CYCLES = 510;

/** A timer drives its pin only while its COM bit is set. */
const COM_A = 0x80;
const COM_B = 0x20;

const WATCHED = [R.PORTB, R.PORTD, R.DDRB, R.DDRD, R.TCCR0A, R.TCCR0B, R.OCR0A, R.OCR0B, R.TCCR1A];

/** Gives the kit the mean of each PWM pin, read from the timers' and the ports' registers. */
export class MotorPins {
  private due = false;

  /** @param catchUp Brings the kit up to the processor's time. */
  constructor(
    private readonly cpu: CPU,
    private readonly kit: Kit,
    private readonly catchUp: () => void,
  ) {
    for (const address of [...WATCHED, R.OCR1A, R.OCR1B]) {
      cpu.writeHooks[address] = (value, old) => {
        if (this.due || (value === old && address < R.OCR1A)) return;
        this.due = true;
        cpu.addClockEvent(this.latch, PWM_CYCLES - (cpu.cycles % PWM_CYCLES));
      };
    }
  }

  private readonly latch = (): void => {
    const { data, data16 } = this.cpu;
    const { kit } = this;
    this.due = false;
    this.catchUp();
    const timer0 = data[R.TCCR0B] & 7 ? data[R.TCCR0A] : 0;
    const duty = this.level(R.PORTD, 5, timer0 & COM_B, data[R.OCR0B] / 255);
    kit.drive = (Math.round(255 * duty) * (this.level(R.PORTB, 0, 0, 0) > 0 ? 1 : -1)) | 0;
    kit.vibration.m2 = this.level(R.PORTD, 6, timer0 & COM_A, data[R.OCR0A] / 255);
    const timer1 = data[R.TCCR1A];
    const period = data16[R.ICR1 / 2] + 1;
    kit.vibration.d9 = this.level(R.PORTB, 1, timer1 & COM_A, (data16[R.OCR1A / 2] + 1) / period);
    kit.vibration.d10 = this.level(R.PORTB, 2, timer1 & COM_B, (data16[R.OCR1B / 2] + 1) / period);
  };

  /** A port's direction register is just below it. */
  private level(port: number, bit: number, timerDrives: number, duty: number): number {
    const { data } = this.cpu;
    if (!((data[port - 1] >> bit) & 1)) return 0;
    return timerDrives ? duty : (data[port] >> bit) & 1;
  }
}
