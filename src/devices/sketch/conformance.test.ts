import { describeConformance } from '../../../test/support/conformance.ts';
import { idleGuide, sketchPort } from '../../../test/support/library/sketch-port.ts';
import { runTask } from '../manager/tasks.ts';

describeConformance('a board with the Arduino library', ({ hand, reversed }) => {
  const port = sketchPort();
  const { kit, pins } = port;
  return {
    source: { id: 1, name: port.name, port },
    async setUp(connection) {
      await runTask('zero', connection, idleGuide());
      // Its motor's wires are swapped after the check.
      pins.motorPolarity = reversed ? -1 : 1;
      kit.handle.place(0);
      kit.grip(hand);
      await connection.device.goHome();
      await connection.device.allow();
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
