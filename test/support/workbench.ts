/** A kit on a workbench, with a simulated person, for tests of calibration, zeroing and the doctor. */
import { Board } from '../../src/devices/hapkit/driver/board.ts';
import { explain } from '../../src/devices/setup/explain.ts';
import { twinPort } from './boards.ts';
import { SimulatedPerson } from './person.ts';

export async function workbench(options = {}, answers = {}, makePort = twinPort) {
  const port = await makePort({ bootSilenceMs: 0, ...options });
  const board = await Board.open(port);
  const person = new SimulatedPerson(port, answers);
  const { clock, kit } = port;
  /** Calls `each` after every sleep of the port's clock. */
  const watch = (each) => {
    const { sleep } = clock;
    clock.sleep = (ms) => sleep(ms).then(each);
  };
  /** The motor's strongest duty and force, N, the handle's top speed under it, and its time on. */
  const motor = { peak: 0, force: 0, speed: 0, onMs: 0 };
  let lastMs = kit.timeMs;
  watch(() => {
    motor.peak = Math.max(motor.peak, Math.abs(kit.drive));
    motor.force = Math.max(motor.force, Math.abs(kit.force));
    if (kit.drive !== 0) motor.speed = Math.max(motor.speed, Math.abs(kit.handle.velocity));
    if (kit.drive !== 0) motor.onMs += kit.timeMs - lastMs;
    lastMs = kit.timeMs;
  });
  /** Calls `then` once, as soon as the motor is driven. */
  const onPush = (then) => {
    let isDone = false;
    watch(() => {
      if (isDone || kit.drive === 0) return;
      isDone = true;
      then();
    });
  };
  const asked = () => person.asked.map(({ id }) => id);
  return { port, kit, board, person, motor, watch, onPush, asked };
}

/** A Hapkit 3.0, from the radii in its own sketch. */
export const HAPKIT_3 = { radius: 0.065659, metresPerCount: 12.845e-6, travel: 0.103, maxForce: 8 };

export const USB_SETTINGS = ['prompt', 'linux', 'windows'];

/** The id of what a task throws. */
export function failureOf(task) {
  return task.then(
    () => 'no failure',
    (thrown) => explain(thrown).id,
  );
}

/** The ids of the findings that are not good. */
export function troubles(findings) {
  return findings.filter(({ level }) => level !== 'good').map(({ id }) => id);
}

/** The troubles but for the two that every new kit has. */
export function surprises(findings) {
  return troubles(findings).filter((id) => id !== 'walls-unmeasured' && id !== 'force-nominal');
}

/** Adds noise of up to ± `counts` to the magnetic sensor. */
export function addNoise(kit, counts) {
  const sample = kit.sampleSensor.bind(kit);
  let state = 1;
  kit.sampleSensor = () => {
    state = (state * 48271) % 2147483647;
    return sample() + (state % (2 * counts + 1)) - counts;
  };
}
