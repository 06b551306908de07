import { randomBytes } from 'node:crypto';
import { readNumber } from '../../core/param-values.ts';
import { RIG_PARAMS } from '../../core/rig.ts';
import { DeviceManager } from '../../devices/manager/device-manager.ts';
import { readDeviceFlags } from '../../runtime/node/device-names.ts';
import { publishAddress } from '../bridge/address-file.ts';
import { Bridge } from '../bridge/bridge.ts';
import { BridgeError } from '../bridge/protocol.ts';
import { lendDevices } from '../bridge/real-devices.ts';
import { BRIDGE_HOST, serveBridge } from '../bridge/server.ts';
import { readAssignments } from '../flags/settings.ts';
import { connectRealDevices, toMiddle } from '../real-rig.ts';
import { printResult, tell } from '../terminal/output.ts';
import { holdDevices, stopped, stopSignal } from '../terminal/way-out.ts';

export interface BridgeFlags {
  readonly device?: readonly string[];
  readonly rig?: readonly string[];
  readonly port: string;
  readonly json?: boolean;
}

/** `tactum bridge`. It serves until a signal stops it. */
export async function bridge(flags: BridgeFlags): Promise<void> {
  const port = readNumber('--port', { min: 0, max: 65_535, integer: true }, flags.port);
  const rig = readAssignments('--rig', flags.rig ?? [], RIG_PARAMS);
  const { find, simulated } = await readDeviceFlags(flags.device ?? []);
  const manager = find && new DeviceManager(find);
  const token = randomBytes(24).toString('base64url');
  const device = manager ? lendDevices(manager) : simulated;
  const log = (sentence: string): void => tell(`${sentence}\n`);
  // A port that is in use shows before a person has set the zeros. Nobody has the token until then.
  const server = await serveBridge(new Bridge({ token, device, rig, log }), port).catch(
    async (error: unknown) => {
      await manager?.close();
      throw error;
    },
  );
  holdDevices(
    async () => {
      server.close(new BridgeError('ended', '"tactum bridge" has ended'));
      await manager?.close();
    },
    () => server.dismissAll(new BridgeError('failed', 'the bridge met an unexpected error')),
  );
  if (manager && (await connectRealDevices(manager)).hasSetZeros) log(`\n${toMiddle(manager)}`);
  stopSignal.throwIfAborted();

  const address = { host: BRIDGE_HOST, port: server.port, token };
  printResult({ ...address, file: await publishAddress(address) }, flags.json);
  const served = manager
    ? manager.connections.map(({ name }) => name).join(', ')
    : `a simulated device (--device ${simulated})`;
  log(`The bridge serves ${served}. Start your program now. Ctrl+C stops the bridge.`);
  await stopped;
}
