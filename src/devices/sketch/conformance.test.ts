import { describeConformance } from '../../../test/support/conformance.ts';
import {
  idleGuide,
  PADDLE,
  paddle,
  sketchPort,
} from '../../../test/support/library/sketch-port.ts';
import { runTask } from '../manager/tasks.ts';

/** Its x is the kit's handle. */
function plotter(library) {
  const { counts, force, travel, mass, damping } = PADDLE;
  const joints = [0, 1].map((at) => library.Joint(at, 0, counts, 0, force));
  const point = library.Point('cursor', ...joints, 0);
  library.workspace(point, travel);
  library.motor(point, force);
  library.mechanics(point, mass, damping);
  return [point];
}

for (const [name, sketch, usb] of [
  ['an axis', paddle, 'prompt'],
  ['a point', plotter, 'windows'],
]) {
  describeConformance(`${name} with the Arduino library, on a ${usb} link`, (build) => {
    const port = sketchPort({ sketch, usb });
    const { kit, pins } = port;
    return {
      source: { id: 1, name: port.name, port },
      async setUp(connection) {
        // Other tests try the nudges. Here the motor's wires are swapped after they have passed.
        connection.device.isChecked = true;
        await runTask('zero', connection, idleGuide());
        pins.motorPolarity = build.reversed ? -1 : 1;
        kit.grip(build.hand);
      },
      get axis() {
        return kit.handle;
      },
      force: () => kit.force,
      moveHand: (speed) => (kit.goal.handle += speed / 1000),
      advance: () => port.advance(1),
      unplug: () => port.unplug(),
      isFree: () => !port.isOpen,
    };
  });
}
