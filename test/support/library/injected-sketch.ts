/** Bundled into the page's worker: a board with the Arduino library, behind a mock of Web Serial. */
import { fastForwardSetup } from '../fast-forward.ts';
import { MockSerial, MockSerialPort } from '../web-serial.ts';
import { paddle, sketchPort } from './sketch-port.ts';

/** It was chosen at an earlier visit, and its motor is wired backwards. */
export function injectSketch() {
  const sketch = (library) => [...paddle(library), library.Sensor('grip', 'N')];
  const board = sketchPort({ realTime: true, resetOnOpen: false, sketch });
  Object.assign(board.pins, { motorPolarity: -1, sensor: 2.5 });
  const serial = new MockSerial([new MockSerialPort(board)]);
  Object.defineProperty(navigator, 'serial', { value: serial });
  const person = { respond: async () => '' };
  fastForwardSetup(person);
  Object.assign(self, { board, person });
}
