/** An Uno in avr8js, wired to the simulated kit as the library's DcMotor example says. */
import { AvrChip } from '../../../src/devices/hapkit/emulator/avr/avr-chip.ts';
import { EncoderPins } from '../../../src/devices/hapkit/emulator/avr/encoder-pins.ts';
import * as R from '../../../src/devices/hapkit/emulator/avr/registers.ts';
import { VirtualPort } from '../../../src/devices/hapkit/emulator/virtual-port.ts';
import { driveKit } from './sketch-port.ts';

const TCNT0 = 0x46;
const TIMSK0 = 0x6e;
const OVERFLOW = {
  address: 0x20,
  flagRegister: R.TIFR0,
  flagMask: 1,
  enableRegister: TIMSK0,
  enableMask: 1,
};

/** Arduino's core runs Timer0 at a 64th of the clock, and tells the time by it. */
const CYCLES_PER_COUNT = 64;

/** Timer1 counts up and down, with no prescaler, and takes a new duty once in each period. */
const PWM_CYCLES = 510;
const COM1A1 = 0x80;
const [D8, D9] = [1, 2];

/** `port.portWrites` counts the writes to D8's port, of which each step with a force makes one. */
export function unoPort(image, options = {}) {
  const connect = (cpu, kit, catchUp) => {
    const { data, readHooks, writeHooks } = cpu;
    const every = (cycles, action) => {
      const fire = () => {
        action();
        cpu.addClockEvent(fire, cycles - (cpu.cycles % cycles));
      };
      cpu.addClockEvent(fire, cycles);
    };
    readHooks[TCNT0] = () => Math.floor(cpu.cycles / CYCLES_PER_COUNT) & 255;
    every(256 * CYCLES_PER_COUNT, () => cpu.setInterruptFlag(OVERFLOW));
    writeHooks[R.PORTB] = () => void port.portWrites++;
    const encoder = new EncoderPins(cpu, kit.encoderCounts());
    every(PWM_CYCLES, () => {
      catchUp();
      encoder.follow(kit.encoderCounts(), PWM_CYCLES);
      const isModulated = data[R.TCCR1A] & COM1A1 && (data[R.TCCR1B] & 7) === 1;
      const duty = isModulated ? data[R.OCR1A] / 255 : Math.sign(data[R.PORTB] & D9);
      driveKit(kit, data[R.DDRB] & D9 ? (data[R.PORTB] & D8 ? duty : -duty) : 0);
    });
  };
  const kit = { encoder: 'handle', metresPerCount: 1 / 25_000, bootSilenceMs: 0, ...options };
  const port = new VirtualPort((wiring) => new AvrChip(image, wiring, connect), kit);
  return Object.assign(port, { portWrites: 0 });
}
