/** Haply's Inverse3, through the maker's local service. Like a user's driver, it has only `tactum/driver`. */
import { defineDriver, type DriverHost, type SocketConnection } from '../../driver/index.ts';
import { forceMessage, greeting, readFrame, type Frame } from './messages.ts';
import { Session } from './session.ts';

const ANSWER_MS = 2000;

/** Frames that are let pass after the greeting, since they may still have the old origin. */
const SETTLING_FRAMES = 10;

export const inverse3 = defineDriver({
  name: 'Haply Inverse3',
  address: 'ws://localhost:10001',
  async open(host) {
    const socket = await host.openSocket();
    const id = chooseArm(await nextFrame(host, socket));
    socket.write(greeting(id));
    await nextFrame(host, socket);
    for (let frame = 0; frame < SETTLING_FRAMES; frame++) {
      socket.write(forceMessage(id, { x: 0, y: 0, z: 0 }));
      await nextFrame(host, socket);
    }
    return new Session(host, socket, id);
  },
});

async function nextFrame(host: DriverHost, socket: SocketConnection): Promise<Frame> {
  for (const endMs = host.nowMs() + ANSWER_MS; ; await host.sleep(1)) {
    const text = socket.read();
    if (text !== undefined) return readFrame(text);
    if (host.nowMs() < endMs) continue;
    throw new Error(`the service at ${host.address} does not answer. Restart Haply's service`);
  }
}

/** The first Inverse3 by id, so that the order of plugging in does not decide. */
function chooseArm({ arms }: Frame): string {
  // The service lists the smaller Minverse here too, and these limits would be too much for it.
  const [arm] = arms
    .filter(({ config }) => !/minverse/i.test(String(config?.type)))
    .toSorted((a, b) => String(a.device_id).localeCompare(String(b.device_id), 'en'));
  if (typeof arm?.device_id !== 'string') {
    throw new Error(
      arms.length > 0
        ? "Haply's service lists a device that is not an Inverse3, and Tactum cannot drive it"
        : "Haply's service lists no Inverse3. Check its USB cable, and that Haply Hub shows it",
    );
  }
  if (arm.config?.preset !== undefined) return arm.device_id;
  throw new Error("Haply's service is too old to centre the workspace. Update it to 3.5 or later");
}
