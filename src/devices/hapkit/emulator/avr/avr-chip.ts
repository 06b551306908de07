import {
  AVRClock,
  AVREEPROM,
  avrInstruction,
  AVRWatchdog,
  clockConfig,
  CPU,
  watchdogConfig,
} from 'avr8js';
import type { Kit } from '../kit.ts';
import type { Chip, Wiring } from '../virtual-port.ts';
import { EncoderPins } from './encoder-pins.ts';
import { MotorPins } from './motor-pins.ts';
import { JUMP_BACK_ONE, runPlainInstructions } from './plain-instructions.ts';
import { CYCLES_PER_MS } from './registers.ts';
import { Sampler } from './sampler.ts';
import { Usart } from './usart.ts';

const FLASH_BYTES = 32_768;
const RAM_BYTES = 2048;
const IO_SPACE = 0x20;

const SKIP_IF_BIT_SET = 0x9b00;
const SEI = 0x9478;
const RETI = 0x9518;

/** avr8js takes two cycles to enter an interrupt. The chip takes four. */
const EXTRA_ENTRY_CYCLES = 2;

/** The encoder's edges are planned this far ahead. */
const ENCODER_PLAN_CYCLES = 1600;

/** avr8js keeps its next event to itself, and skipping a wait up to it is what makes this fast. */
interface EventQueue {
  readonly nextClockEvent: { readonly cycles: number } | null;
}

/** The pins and timers that the Hapkit's firmware uses. `catchUp` brings the kit to the processor's time. */
function connectHapkit(cpu: CPU, kit: Kit, catchUp: () => void): void {
  const encoder = new EncoderPins(cpu, kit.encoderCounts());
  new Sampler(cpu, () => {
    catchUp();
    encoder.follow(kit.encoderCounts(), ENCODER_PLAN_CYCLES);
    return kit.sampleSensor();
  });
  new MotorPins(cpu, kit, catchUp);
}

/** An ATmega328P in avr8js, running a firmware image. */
export class AvrChip implements Chip {
  readonly cpu: CPU;
  readonly usart: Usart;
  /** Cycles that were spent `waiting`. */
  idleCycles = 0;

  private readonly bootedAtMs: number;

  constructor(image: Uint8Array, { kit, usb, eeprom }: Wiring, connect = connectHapkit) {
    const flash = new Uint8Array(FLASH_BYTES).fill(0xff);
    flash.set(image);
    const cpu = (this.cpu = new CPU(new Uint16Array(flash.buffer), RAM_BYTES));
    this.bootedAtMs = kit.timeMs;
    const catchUp = (): void => kit.advanceTo(this.bootedAtMs + cpu.cycles / CYCLES_PER_MS);

    // Each peripheral lives on in the hooks that it gives the processor.
    this.usart = new Usart(cpu, usb);
    connect(cpu, kit, catchUp);
    new AVRWatchdog(cpu, watchdogConfig, new AVRClock(cpu, CYCLES_PER_MS * 1000, clockConfig));
    new AVREEPROM(cpu, {
      readMemory: (address) => eeprom[address],
      writeMemory: (address, value) => void (eeprom[address] &= value),
      eraseMemory: (address) => void (eeprom[address] = 0xff),
    });
  }

  /** Whether it is spinning in `SBIS; RJMP .-4`, which only an event can end. */
  get waiting(): boolean {
    const { progMem, pc, data } = this.cpu;
    const test = progMem[pc - 1];
    if (progMem[pc] !== JUMP_BACK_ONE || (test & 0xff00) !== SKIP_IF_BIT_SET) return false;
    return (data[IO_SPACE + ((test >> 3) & 31)] & (1 << (test & 7))) === 0;
  }

  runUntil(timeMs: number): boolean {
    const { cpu } = this;
    const { progMem } = cpu;
    const queue = cpu as unknown as EventQueue;
    const execute = avrInstruction;
    const end = Math.round((timeMs - this.bootedAtMs) * CYCLES_PER_MS);
    this.usart.listen();
    while (cpu.cycles < end) {
      const deadline = Math.min(end, queue.nextClockEvent?.cycles ?? end);
      if (cpu.nextInterrupt < 0 || !cpu.interruptsEnabled) runPlainInstructions(cpu, deadline);
      const opcode = progMem[cpu.pc];
      if (opcode === JUMP_BACK_ONE && cpu.nextInterrupt < 0 && this.waiting) {
        const idle = Math.max(deadline - cpu.cycles, 0);
        cpu.cycles += idle;
        this.idleCycles += idle;
      } else {
        execute(cpu);
        // The chip always runs one more instruction after these two, and avr8js does not.
        if (opcode === SEI || opcode === RETI) continue;
      }
      const { pc } = cpu;
      cpu.tick();
      if (cpu.pc === pc) continue;
      // Only the watchdog sends it to the reset vector.
      if (cpu.pc === 0) return false;
      cpu.cycles += EXTRA_ENTRY_CYCLES;
    }
    return true;
  }
}
