/**
 * Bundled into the page's worker: a Hapkit as it comes out of its box, behind a mock of Web Serial.
 * Its bootloader is simulated, and once that holds the shipped image the firmware's twin runs.
 */
import { BAUD } from '../../src/devices/hapkit/driver/protocol.ts';
import { REAL_CLOCK } from '../../src/devices/transport/link.ts';
import { twinPort } from './boards.ts';
import { fastForwardSetup } from './fast-forward.ts';
import { SimulatedOptiboot, sampleImage } from './optiboot.ts';
import { SimulatedPerson } from './person.ts';
import { MockSerial, MockSerialPort } from './web-serial.ts';

export function injectBoard(image) {
  const bootloader = new SimulatedOptiboot({ clock: REAL_CLOCK, sketch: sampleImage(600) });
  bootloader.chatter = [...new TextEncoder().encode('0.00\r\n')];
  const twin = twinPort({ realTime: true, eeprom: 'blank', motorPolarity: -1, bootSilenceMs: 100 });
  const isFlashed = () => image.every((byte, at) => bootloader.flash[at] === byte);
  const port = new MockSerialPort({
    name: 'board',
    open: (baud) => (baud === BAUD && isFlashed() ? twin : bootloader).open(baud),
  });
  const serial = Object.assign(new MockSerial(), { choice: port });
  Object.defineProperty(navigator, 'serial', { value: serial });
  const person = new SimulatedPerson(twin, { role: 'balance', vibration: 'm2' });
  fastForwardSetup(person);
  Object.assign(self, { twin, port, person });
}

/** A board that has the firmware but no calibration, and was chosen at an earlier visit. */
export function injectUncalibratedBoard() {
  const twin = twinPort({ realTime: true, eeprom: 'blank', bootSilenceMs: 100 });
  Object.defineProperty(navigator, 'serial', { value: new MockSerial([new MockSerialPort(twin)]) });
}

/** A balancing rig that is calibrated, and was chosen at an earlier visit. */
export function injectCalibratedBoard() {
  const twin = twinPort({ realTime: true, bootSilenceMs: 100, settings: { role: 'balance' } });
  Object.defineProperty(navigator, 'serial', { value: new MockSerial([new MockSerialPort(twin)]) });
  let [drive, strongest] = [0, 0];
  Object.defineProperty(twin.kit, 'drive', {
    get: () => drive,
    set(duty) {
      drive = duty;
      strongest = Math.max(strongest, Math.abs(duty));
    },
  });
  /** The motor's highest duty since the last call. */
  const takeStrongestDrive = () => [strongest, (strongest = Math.abs(drive))][0];
  Object.assign(self, { person: new SimulatedPerson(twin), takeStrongestDrive });
}

/** A Hapkit that is calibrated and needs its zero, and that a person has yet to choose. */
export function injectUnchosenBoard(options = {}) {
  const twin = twinPort({ realTime: true, bootSilenceMs: 100, ...options });
  const port = new MockSerialPort(twin);
  const serial = Object.assign(new MockSerial(), { choice: port });
  Object.defineProperty(navigator, 'serial', { value: serial });
  const person = new SimulatedPerson(twin);
  fastForwardSetup(person);
  Object.assign(self, { twin, port, person });
}
