/** Part of the conformance suite: whatever a client of the bridge does, the true force ends. */
import { expect, it } from 'vitest';
import { MAX_LINE_BYTES, RATE } from '../../src/cli/bridge/protocol.ts';
import { lendDevices } from '../../src/cli/bridge/real-devices.ts';
import { peak } from './simulate.ts';
import { FRAME_MS, virtualBridge } from './virtual-bridge.ts';

/** What the client does in each frame from then on, and the first error that it gets. */
export const FAILURES = {
  'goes quiet': [() => undefined, 'silent'],
  'changes the rig and goes quiet': [
    (client, frame) => frame === 0 && client.send({ type: 'rig', rig: { gain: 1 } }),
    'silent',
  ],
  'sends half a line for ever': [(client) => client.write('{'), 'too-slow'],
  'sends only empty lines': [(client) => client.write('\n'), 'silent'],
  'stops reading its answers': [
    (client, _, forces) => ((client.isReading = false), client.update(forces)),
    'not-reading',
  ],
  dies: [(client) => client.session.dismiss(), undefined],
  'floods with messages': [
    (client) => client.write('{"type":"arm"}\n'.repeat(RATE.lines)),
    'too-fast',
  ],
  'floods with bytes': [
    (client) => client.write(`${' '.repeat(MAX_LINE_BYTES)}\n`.repeat(17)),
    'too-fast',
  ],
  'sends an endless line': [(client) => client.write('x'.repeat(MAX_LINE_BYTES + 1)), 'too-long'],
  'sends what is not JSON': [(client) => client.write('\0\xff{]\n'), 'not-json'],
  'sends a bad force': [(client) => client.update({ handle: [{ type: 'wal' }] }), 'bad-message'],
};

/** @param connect A `Bench`'s. */
export function testFailingPrograms(connect) {
  it('a program that fails in any way has no force 100 ms later, and the next can drive', async () => {
    const { manager, controls, spec, along, loop, forces } = await connect();
    const bridge = virtualBridge({ device: lendDevices(manager), loop });
    const push = { handle: [{ type: 'push', force: along(0.45 * spec.maxForce) }] };
    for (const [way, [fail]] of Object.entries(FAILURES)) {
      const client = bridge.connect();
      expect(await client.open(controls), way).toMatchObject({ type: 'opened', real: true });
      client.send({ type: 'arm' });
      await client.play(push, 400);
      expect(forces.at(-1) / spec.maxForce, way).toBeCloseTo(0.45, 1);
      const failedAt = forces.length;
      for (let frame = 0; frame < 12; frame++) {
        fail(client, frame, push);
        await loop.run(FRAME_MS);
      }
      expect(peak(forces.slice(failedAt + 99)), way).toBeCloseTo(0, 9);
      client.session.dismiss();
    }
  });

  it('a program gets an error, and no simulated device, once this one is unplugged', async () => {
    const { manager, mock, controls, loop } = await connect();
    const bridge = virtualBridge({ device: lendDevices(manager), loop });
    const first = bridge.connect();
    await first.open(controls);
    first.send({ type: 'arm' });
    await first.play({}, 50);
    mock.unplug();
    expect(await first.play({}, 200)).toMatchObject({ armed: false, fault: expect.any(String) });
    first.session.dismiss();
    expect(await bridge.connect().open(controls)).toMatchObject({ code: 'no-device' });
  });
}
