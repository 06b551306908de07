import { describeConformance } from '../../../test/support/conformance.ts';
import { HaplyPort } from '../../../test/support/haply.ts';
import { serialOpener } from '../manager/source.ts';
import { runTask } from '../manager/tasks.ts';
import { haply } from './index.ts';

const opener = await serialOpener(haply, { text: 'haply-v3' });

describeConformance('a Haply', ({ hand, reversed }) => {
  const port = new HaplyPort(reversed ? 'haply-v3,reverse-motors' : 'haply-v3', hand);
  const [axis] = port.board.axes;
  return {
    source: { id: 1, name: port.name, port, opener },
    async setUp(connection) {
      await runTask('zero', connection, port.guide);
      port.board.place(0, 0);
      await port.clock.sleep(100);
    },
    axis,
    force: () => axis.force,
    moveHand: (speed) => (axis.aimVelocity = speed),
    advance: () => port.clock.advance(1),
    unplug: () => (port.unplugged = true),
    isFree: () => port.hostBaud === undefined,
  };
});
