import * as avr from 'avr8js';
import { expect, test } from 'vitest';
import { command, readyBoard, runTicks } from '../../../../../test/support/boards.ts';
import { emulatedPort } from '../index.ts';
import * as R from './registers.ts';

// The emulator reads the registers with its own code. This holds that reading to avr8js's.
test.each([
  ['m2', -2, { D6: 0.6, D9: 0, D10: 0 }],
  ['d9-d10', 0.5, { D6: 0, D9: 0.6, D10: 0.6 }],
])("with %s, avr8js's own timers give the same pins", async (vibration, bias, duties) => {
  const port = await emulatedPort({ stuck: true, settings: { vibration } });
  const board = await readyBoard(port);
  command(board.handle, { bias });
  command(board.vibration, { rumble: 0.6 });
  runTicks(board, port, 200);

  const cpu = new avr.CPU(new Uint16Array(1));
  const [b, d] = [avr.portBConfig, avr.portDConfig].map((config) => new avr.AVRIOPort(cpu, config));
  new avr.AVRTimer(cpu, avr.timer0Config);
  new avr.AVRTimer(cpu, avr.timer1Config);
  const usart = new avr.AVRUSART(cpu, avr.usart0Config, 16e6);
  const words = [R.ICR1, R.OCR1A, R.OCR1B, R.UBRR0].flatMap((address) => [address + 1, address]);
  const ports = [R.DDRB, R.DDRD, R.PORTB, R.PORTD, R.UCSR0A, avr.usart0Config.UCSRC];
  const timers = [R.TCCR0A, R.TCCR0B, R.TCCR1A, R.TCCR1B, R.OCR0A, R.OCR0B];
  for (const address of [...ports, ...timers, ...words]) {
    cpu.writeData(address, port.chip.cpu.data[address]);
  }
  expect([usart.baudRate, usart.bitsPerChar, usart.parityEnabled]).toEqual([500_000, 8, false]);

  const pins = { D5: [d, 5], D6: [d, 6], D8: [b, 0], D9: [b, 1], D10: [b, 2] };
  const high = { D5: 0, D6: 0, D8: 0, D9: 0, D10: 0 };
  const [settle, cycles] = [4000, 81_600];
  let overflows = 0;
  for (; cpu.cycles < settle + cycles; cpu.cycles++) {
    for (let event = 0; event < 3; event++) cpu.tick();
    if (cpu.cycles >= settle && cpu.data[R.TIFR1] & 1) overflows++;
    cpu.data[R.TIFR1] = 0;
    if (cpu.cycles < settle) continue;
    for (const [name, [pinPort, bit]] of Object.entries(pins)) {
      if (pinPort.pinState(bit) === avr.PinState.High) high[name] += 1 / cycles;
    }
  }
  expect((overflows / cycles) * 16e6).toBeCloseTo(10_000);
  const wanted = { ...duties, D5: Math.abs(port.kit.drive) / 255, D8: bias > 0 ? 1 : 0 };
  for (const name of Object.keys(pins)) expect(high[name], name).toBeCloseTo(wanted[name], 2);
  expect(port.kit.force).toBeCloseTo(bias, 1);
});
