/** Runs a `tactum/driver` driver as a device. Whatever goes wrong in it, it is next asked for zero force. */
import { createChannel, READING, type Channel } from '../../core/device.ts';
import { InputError, looseName, quote } from '../../core/errors.ts';
import { FEEL } from '../../core/feel.ts';
import { scalar } from '../../core/scalar.ts';
import type { DriverDefinition, DriverHost, OpenDevice } from '../../driver/driver.ts';
import type { RealDevice } from '../real-device.ts';
import { attempt } from '../transport/buffered-link.ts';
import { PortError, timeOn } from '../transport/link.ts';
import { HostedMotion, readName } from './channels.ts';
import { Connections, type Surroundings } from './connections.ts';
import { inTime } from './in-time.ts';

/** How long an opened device gets to report its first positions, and then each later one, ms. */
const FIRST_POSITION_MS = 3000;
const SILENCE_MS = 1000;

/** How long a backed-up connection gets to take the last zero, ms. */
const LAST_ZERO_MS = 200;

const MAX_CHANNELS = 32;

export async function openHosted(
  driver: DriverDefinition,
  surroundings: Surroundings,
): Promise<RealDevice> {
  const device = new HostedDevice(driver.name, surroundings);
  try {
    await device.open(driver);
    return device;
  } catch (thrown) {
    await device.close();
    throw device.located(thrown);
  }
}

class HostedDevice implements RealDevice {
  readonly readiness = 'ready';
  readonly name: string;
  readonly channels: Channel[] = [];
  hasWatchdog = false;

  private readonly connections: Connections;
  private readonly motions: HostedMotion[] = [];
  private readonly rumbles: { channel: Channel; forDriver: { level: number } }[] = [];
  private opened: OpenDevice | undefined;
  /** The first thing that went wrong. From then on every force is zero. */
  private failure: { thrown: unknown } | undefined;
  private isPushing = false;
  /** The last write of zero was dropped. */
  private owesZero = false;
  private hasWrittenSinceRead = false;
  private closing: Promise<void> | undefined;

  constructor(
    name: string,
    private readonly surroundings: Surroundings,
  ) {
    this.name = surroundings.address === undefined ? name : `${name} on ${surroundings.address}`;
    this.connections = new Connections(surroundings);
  }

  async open(driver: DriverDefinition): Promise<void> {
    const { clock } = this.surroundings;
    const opening = (async () => {
      this.opened = checkOpened(await driver.open(this.createHost()));
      // It was given up, but it may hold things of its own.
      if (this.closing) await this.opened.close?.();
      return this.opened;
    })();
    const opened = await inTime(opening, `${this.name} did not finish opening`);
    this.hasWatchdog = opened.hasWatchdog === true;
    if (this.channels.length === 0) {
      throw new InputError(`${this.name} has no channel: call host.motion in its driver's open`);
    }
    for (const endMs = clock.nowMs() + FIRST_POSITION_MS; ; await clock.sleep(1)) {
      this.send();
      this.call('read');
      if (this.failure) throw this.failure.thrown;
      const silent = this.motions.find(({ hasReported }) => !hasReported);
      if (!silent) return this.read();
      if (clock.nowMs() < endMs) continue;
      throw new Error(
        `${this.name} reported no position for its ${silent.channel.spec.name} within ` +
          `${FIRST_POSITION_MS / 1000} s. Check the device, and that its driver calls report`,
      );
    }
  }

  read(): void {
    const { motions } = this;
    this.call('read');
    const nowMs = timeOn(this.surroundings.clock).value;
    for (let index = 0; index < motions.length; index++) {
      motions[index].fillReading(scalar(nowMs));
      if (motions[index].waitedMs(scalar(nowMs)).value <= SILENCE_MS) continue;
      const { name } = motions[index].channel.spec;
      this.fail(new Error(`its ${name} has sent no position for ${SILENCE_MS / 1000} s`));
    }
    // An idle device is only read. It may speak only when spoken to, or still be owed its zero.
    if (this.failure || (!this.hasWrittenSinceRead && !this.isPushing)) this.send();
    this.hasWrittenSinceRead = false;
    if (this.failure) throw this.failure.thrown;
  }

  write(): void {
    this.send();
    this.hasWrittenSinceRead = true;
    if (!this.failure) return;
    if (this.isPushing) this.send();
    throw this.failure.thrown;
  }

  close(): Promise<void> {
    if (this.closing) return this.closing;
    this.fail(new Error('it was closed'));
    return (this.closing = this.zeroAndClose());
  }

  /** A lost port is no fault of the line that noticed it. */
  located(thrown: unknown): unknown {
    return thrown instanceof PortError ? thrown : (this.surroundings.locate?.(thrown) ?? thrown);
  }

  private async zeroAndClose(): Promise<void> {
    const { clock } = this.surroundings;
    const endMs = clock.nowMs() + LAST_ZERO_MS;
    for (this.send(); this.owesZero && clock.nowMs() < endMs; this.send()) await clock.sleep(1);
    const { opened } = this;
    if (opened?.close) await attempt((async () => opened.close?.())());
    await this.connections.close();
    this.opened = undefined;
  }

  private send(): void {
    const { motions, rumbles } = this;
    const nowMs = timeOn(this.surroundings.clock).value;
    const isOff = this.failure !== undefined;
    this.isPushing = false;
    for (let index = 0; index < motions.length; index++) {
      motions[index].render(scalar(nowMs), isOff);
      this.isPushing ||= motions[index].isPushing;
    }
    for (let index = 0; index < rumbles.length; index++) {
      const { channel, forDriver } = rumbles[index];
      forDriver.level = channel.reading[READING.force] = isOff ? 0 : channel.command[FEEL.rumble];
      this.isPushing ||= forDriver.level > 0;
    }
    this.call('write');
    this.owesZero = !this.isPushing && this.connections.hasDropped;
  }

  private call(method: 'read' | 'write'): void {
    this.connections.beginCall();
    try {
      const result: unknown = this.opened?.[method]();
      if (!(result instanceof Promise)) return;
      result.catch(() => undefined);
      this.fail(
        new InputError(`the driver's ${method} must not be async, since a tick cannot wait`),
      );
    } catch (thrown) {
      this.fail(thrown);
    }
  }

  private fail(thrown: unknown): void {
    this.failure ??= { thrown: this.located(thrown) };
  }

  private createHost(): DriverHost {
    const { connections } = this;
    const { address, clock } = this.surroundings;
    // A report may come from the driver's own callback, where nothing would catch a throw.
    const refuse = (message: string): void => this.fail(new InputError(message));
    const add = (kind: 'button' | 'sensor' | 'rumble', name: string, unit?: string): Channel =>
      this.add(createChannel({ kind, name: readName("a channel's name", name), unit }));
    return {
      address,
      nowMs: () => clock.nowMs(),
      sleep: async (ms) => {
        await clock.sleep(ms);
        // This ends a loop in `open` that was given up.
        if (this.closing && !this.opened) throw new Error('it was closed');
        connections.beginCall();
      },
      openSerial: (baud) => connections.openSerial(baud),
      openSocket: () => connections.openSocket(),
      motion: (options) => {
        const motion = new HostedMotion(options, refuse);
        this.add(motion.channel);
        this.motions.push(motion);
        return motion.forDriver;
      },
      button(name) {
        const { reading } = add('button', name);
        return { report: (isPressed) => void (reading[READING.position] = isPressed ? 1 : 0) };
      },
      sensor(name, unit) {
        const { reading } = add('sensor', name, unit === '' ? '' : readName('a unit', unit));
        return {
          report(value) {
            if (Number.isFinite(value)) reading[READING.position] = value;
            else refuse(`the ${name} was reported as ${quote(value)}, but must be a finite number`);
          },
        };
      },
      rumble: (name) => {
        const forDriver = { level: 0 };
        this.rumbles.push({ channel: add('rumble', name), forDriver });
        return forDriver;
      },
    };
  }

  private add(channel: Channel): Channel {
    const { channels } = this;
    const { name } = channel.spec;
    if (this.opened) throw new InputError(`the ${name} must be declared before open returns`);
    if (channels.some(({ spec }) => looseName(spec.name) === looseName(name))) {
      throw new InputError(`two channels are called ${quote(name)}`);
    }
    if (channels.push(channel) <= MAX_CHANNELS) return channel;
    throw new InputError(`a device can have at most ${MAX_CHANNELS} channels`);
  }
}

function checkOpened(given: OpenDevice | undefined): OpenDevice {
  if (typeof given?.read === 'function' && typeof given.write === 'function') return given;
  throw new InputError("the driver's open must return an object with the functions read and write");
}
