import { describeConformance } from '../../../test/support/conformance.ts';
import { VirtualPhantom } from '../../../test/support/virtual-phantom.ts';

describeConformance('a Phantom', (build) => {
  const phantom = new VirtualPhantom(build);
  const { hd, source } = phantom;
  const [axis] = hd.axes;
  return {
    source,
    axis,
    force: () => axis.force,
    moveHand: (speed) => (axis.aimVelocity = speed),
    advance: (blocked) => phantom.advance(blocked),
    unplug: () => (hd.error = 0x302),
    isFree: () => !hd.isOpen,
  };
});
