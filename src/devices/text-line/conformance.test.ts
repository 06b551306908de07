import { describeConformance } from '../../../test/support/conformance.ts';
import { VirtualClock } from '../../../test/support/links.ts';
import { Sketch } from '../../../test/support/sketches.ts';
import { serialOpener } from '../manager/source.ts';
import { textLine } from './index.ts';

/** Prints millimetres every 5 ms, behind a USB timer, and holds the last force that it was sent. */
class PlainSketch extends Sketch {
  polarity = 1;

  protected step(nowMs: number) {
    if (nowMs % 5 === 0) this.println((1000 * this.handle.position).toFixed(1));
    const lines = this.input.split('\n');
    this.input = lines.pop();
    if (lines.length > 0) this.handle.force = this.polarity * Number(lines.at(-1));
  }
}

const text = JSON.stringify({
  version: 1,
  baud: 115_200,
  channels: [{ kind: 'motion', name: 'handle', travel: 0.14, maxForce: 3.2 }],
  input: { fields: [{ channel: 'handle', scale: 0.001, decimals: 1 }] },
  output: { rate: 200, fields: [{ kind: 'force', channel: 'handle', decimals: 3 }] },
});
const opener = await serialOpener(textLine, { text, file: 'board.json' });

describeConformance('a text-line board', ({ hand, reversed }) => {
  const clock = new VirtualClock();
  const port = new PlainSketch(clock, hand);
  const axis = port.handle;
  port.polarity = reversed ? -1 : 1;
  return {
    source: { id: 1, name: port.name, port, opener },
    axis,
    force: () => axis.force,
    moveHand(speed) {
      axis.aimVelocity = speed;
      axis.aim += speed / 1000;
    },
    advance: () => clock.advance(1),
    unplug: () => (port.unplugged = true),
    isFree: () => port.hostBaud === undefined,
  };
});
