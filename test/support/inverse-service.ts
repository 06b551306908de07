/**
 * Haply's Inverse service 3.5, after the maker's pages on its WebSocket protocol, control commands,
 * device configuration and workspace presets. Those give no timing, so each lag is an option.
 */
import { once } from 'node:events';
import { WebSocketServer } from 'ws';

const ZERO = { x: 0, y: 0, z: 0 };

/** Where the workspace's centre is from the base, which is the origin until a preset moves it, m. */
const CENTRE = { x: 0, y: -0.12, z: 0.15 };

const sum = (a, b) => ({ x: a.x + b.x, y: a.y + b.y, z: a.z + b.z });

export class InverseService {
  /** From the workspace's centre, in the service's axes: x right, y forward and z up. */
  position = { ...ZERO };
  /** What the motors give. */
  force = ZERO;
  isCentred = false;
  isListed = true;
  ignoresForces = false;
  status = { calibrated: true, in_use: false, power_supply: true, ready: true, started: true };
  config = { type: 'inverse3', port: 'COM12', handedness: 'right', preset: 'defaults' };
  grips = { wireless_verse_grip: [], verse_grip: [] };
  /** The most messages that have waited for their turn. */
  longestQueue = 0;

  private nowMs = 0;
  private inbox = [];
  private outbox = [];
  private freeAtMs = 0;
  private commandAtMs = 0;
  private centresAtMs = Infinity;
  private hasProfile = false;

  /**
   * @param lagMs How late a reply is. @param busyMs How long each message occupies the service.
   * @param idleAfterMs How long the last force stays once commands stop.
   */
  constructor(
    private readonly send: (text: string) => void,
    private readonly timing: { lagMs?: number; busyMs?: number; idleAfterMs?: number } = {},
  ) {}

  /** A client has connected. Only this first frame has each device's `config`. */
  greet() {
    this.isCentred = this.hasProfile = false;
    this.send(this.frame(this.config));
  }

  receive(text: string) {
    this.longestQueue = Math.max(this.longestQueue, this.inbox.push(text));
  }

  /** One millisecond. There is exactly one reply for each message, and no other frame. */
  step() {
    const { lagMs = 1, busyMs = 0, idleAfterMs = Infinity } = this.timing;
    this.nowMs++;
    if (this.nowMs >= this.centresAtMs) [this.isCentred, this.centresAtMs] = [true, Infinity];
    while (this.inbox.length > 0 && this.nowMs >= this.freeAtMs) {
      this.obey(JSON.parse(this.inbox.shift()));
      this.outbox.push({ atMs: this.nowMs + lagMs, text: this.frame() });
      this.freeAtMs = this.nowMs + busyMs;
    }
    while (this.outbox[0]?.atMs <= this.nowMs) this.send(this.outbox.shift().text);
    if (this.nowMs - this.commandAtMs > idleAfterMs) this.force = ZERO;
  }

  /** Unknown keys and ids are ignored, with no error. One lab got no force without a profile. */
  private obey({ session, inverse3 = [] }) {
    this.hasProfile ||= typeof session?.configure?.profile?.name === 'string';
    const { configure, commands } = inverse3.find(({ device_id }) => device_id === '049D') ?? {};
    if (configure?.preset?.preset === 'arm_front_centered') this.centresAtMs = this.nowMs + 3;
    const force = commands?.set_cursor_force?.vector;
    if (!force || !this.hasProfile || this.ignoresForces) return;
    [this.force, this.commandAtMs] = [force, this.nowMs];
  }

  private frame(config = undefined) {
    const state = {
      cursor_position: this.isCentred ? this.position : sum(this.position, CENTRE),
      current_cursor_force: this.force,
      control_domain: 'cartesian',
    };
    const arm = { device_id: '049D', config, state, status: this.status };
    return JSON.stringify({ session_id: 7, inverse3: this.isListed ? [arm] : [], ...this.grips });
  }
}

/** The service in real time, on a free port. It notes every force, and keeps the last for ever. */
export async function serveInverse() {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  await once(server, 'listening');
  const send = (text) => server.clients.forEach((client) => client.send(text));
  const service = new InverseService(send, { lagMs: 0 });
  const seen = { connections: 0, forces: [] };
  server.on('connection', (client) => {
    seen.connections++;
    service.greet();
    client.on('message', (data) => {
      service.receive(String(data));
      service.step();
      seen.forces.push(service.force);
    });
  });
  const hangUp = () => server.clients.forEach((client) => client.terminate());
  const close = () => (hangUp(), new Promise((resolve) => server.close(resolve)));
  return { address: `ws://127.0.0.1:${server.address().port}`, service, seen, hangUp, close };
}
