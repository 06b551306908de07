import type { CPU } from 'avr8js';
import { EICRA, EIFR, EIMSK, PIND } from './registers.ts';

/** INT0 on D2, and INT1 on D3. */
const INTERRUPTS = [0, 1].map((index) => ({
  address: 2 + 2 * index,
  flagRegister: EIFR,
  flagMask: 1 << index,
  enableRegister: EIMSK,
  enableMask: 1 << index,
}));
const ON_ANY_CHANGE = 1;

/** D3 and D2, for each quarter of a cycle. */
const GRAY_CODE = [0b00, 0b01, 0b11, 0b10];

/** A quadrature encoder on D2 and D3. */
export class EncoderPins {
  private goal: number;
  private gapCycles = 0;
  private moving = false;

  constructor(
    private readonly cpu: CPU,
    private counts: number,
  ) {
    this.goal = counts;
    cpu.data[PIND] = GRAY_CODE[counts & 3] << 2;
  }

  /** Gives the edges up to `goal`, evenly over the next `cycles`. */
  follow(goal: number, cycles: number): void {
    this.goal = goal;
    if (goal === this.counts) return;
    this.gapCycles = Math.floor(cycles / Math.abs(goal - this.counts));
    if (!this.moving) this.cpu.addClockEvent(this.edge, this.gapCycles >> 1);
    this.moving = true;
  }

  private readonly edge = (): void => {
    const { cpu } = this;
    this.counts += Math.sign(this.goal - this.counts);
    const pins = GRAY_CODE[this.counts & 3];
    const changed = pins ^ (cpu.data[PIND] >> 2);
    cpu.data[PIND] = pins << 2;
    const index = changed >> 1;
    if (changed && ((cpu.data[EICRA] >> (2 * index)) & 3) === ON_ANY_CHANGE) {
      cpu.setInterruptFlag(INTERRUPTS[index]);
    }
    this.moving = this.counts !== this.goal;
    if (this.moving) cpu.addClockEvent(this.edge, this.gapCycles);
  };
}
