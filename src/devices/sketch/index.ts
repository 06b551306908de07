/** A board whose sketch is built with Tactum's Arduino library. It describes itself. */
import type { SerialDriver } from '../driver.ts';
import type { SketchBoard } from './sketch-board.ts';

export const sketch: SerialDriver<SketchBoard> = {
  id: 'sketch',
  label: 'A board with the Arduino library',
  manual: 'arduino-library.md',
  testedAgainst:
    'an Uno image in avr8js; the library over a pty and as WebAssembly. No ESP32, RP2040, Teensy or STM32 build was tried',
  transport: 'serial',
  async prepare() {
    const { SketchBoard } = await import('./sketch-board.ts');
    return (port) => SketchBoard.open(port);
  },
  tasks: [
    { name: 'zero', run: async (...task) => (await import('./tasks.ts')).setZero(...task) },
    { name: 'doctor', run: async (...task) => (await import('./tasks.ts')).examine(...task) },
  ],
};
