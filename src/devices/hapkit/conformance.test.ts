import { twinPort } from '../../../test/support/boards.ts';
import { describeConformance } from '../../../test/support/conformance.ts';

for (const usb of ['prompt', 'windows']) {
  describeConformance(`a Hapkit on a ${usb} link`, ({ hand, reversed }) => {
    // Its motor's wires were swapped after it was calibrated.
    const wiring = { motorPolarity: reversed ? -1 : 1, settings: { motorPolarity: 1 } };
    const port = twinPort({ hand, usb, ...wiring });
    const { kit } = port;
    return {
      source: { id: 1, name: port.name, port },
      setUp: ({ device }) => port.setTrueZero(device),
      axis: kit.handle,
      force: () => kit.force,
      moveHand: (speed) => (kit.goal.handle += speed / 1000),
      advance: () => port.advance(1),
      unplug: () => port.unplug(),
      isFree: () => !port.isOpen,
    };
  });
}
