/** The force loop of a Node program that uses `tactum/run`. It holds devices as a command does. */
import { once } from 'node:events';
import { messageOf } from '../core/errors.ts';
import { DeviceManager } from '../devices/manager/device-manager.ts';
import type { FromLoop, LoopJob, ToLoop } from '../runtime/library/link.ts';
import { serveProgram } from '../runtime/library/serve-program.ts';
import { readDeviceFlags } from '../runtime/node/device-names.ts';
import { startSceneThread } from '../runtime/node/start-scene-thread.ts';
import { exitAfter, stopped } from './terminal/way-out.ts';

/** Messages that came while the devices were being connected. The first is the job. */
const early: unknown[] = [];
let receive = (message: ToLoop): void => void early.push(message);
process.on('message', (message: ToLoop) => receive(message));

const programGone = once(process, 'disconnect');

function send(message: FromLoop): void {
  if (process.connected) process.send?.(message, () => undefined);
}

async function serve(): Promise<void> {
  if (early.length === 0) await once(process, 'message');
  const { devices, controls } = early.shift() as LoopJob;
  const { find, simulated } = await readDeviceFlags(devices, controls);
  let manager: DeviceManager;
  if (find) {
    const rig = await (await import('./real-rig.ts')).openRealRig(find, controls, 'program');
    ({ manager } = rig);
    for (const device of rig.plan.devices) await device.close?.();
  } else manager = new DeviceManager(() => Promise.resolve([]));
  // A program that named a real device never gets a simulated one in its place.
  const standIn = find ? undefined : simulated;
  const server = serveProgram({ manager, standIn, startSceneThread }, send);
  receive = (message) => server.receive(message);
  for (const message of early) receive(message as ToLoop);
  await Promise.race([programGone, stopped]);
  await server.abandon();
}

const serving = serve().catch((thrown: unknown) => {
  send({ type: 'failed', id: 0, message: messageOf(thrown) });
  send({ type: 'ended' });
  return Promise.race([programGone, stopped]);
});
await exitAfter(Promise.race([serving, programGone]).then(() => 0));
process.exit();
