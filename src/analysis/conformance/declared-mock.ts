/** Wires a mock that was written with `tactum/driver` to its driver, a handle and a hand. */
import { InputError } from '../../core/errors.ts';
import { readNumber } from '../../core/param-values.ts';
import { isRecord } from '../../core/stored-format.ts';
import { TICK_S } from '../../core/time.ts';
import { checkDriver } from '../../devices/hosted/check-driver.ts';
import type { Surroundings } from '../../devices/hosted/connections.ts';
import { hostedDriver } from '../../devices/hosted/index.ts';
import { hostedSource, type Source } from '../../devices/manager/source.ts';
import { Mechanics, type HandModel } from '../../devices/plant/mechanics.ts';
import { RECEIVE_BYTES } from '../../devices/transport/buffered-link.ts';
import { ByteQueue } from '../../devices/transport/byte-queue.ts';
import { portLost } from '../../devices/transport/port-errors.ts';
import type { MockDefinition, MockDevice } from '../../driver/mock.ts';
import type { Mock } from './bench.ts';

const ADDRESS = 'the mock';

const HANDLE_RANGES = {
  mass: { min: 0.001, max: 100, unit: 'kg' },
  damping: { min: 0, max: 1000, unit: 'N·s/m' },
  friction: { min: 0, max: 50, unit: 'N' },
  travel: { min: 0.001, max: Infinity, unit: 'm' },
};

/** A device whose `open` has slept for this long would have been given up in real time, ms. */
const LONGEST_OPENING_MS = 13_000;

export function checkMock(given: unknown): MockDefinition {
  if (!isRecord(given) || typeof given.start !== 'function' || !isRecord(given.handle)) {
    throw new InputError(
      'the default export must be a mock, as made by defineMock({ driver, handle, start })',
    );
  }
  checkDriver(given.driver, "the mock's driver");
  for (const [key, range] of Object.entries(HANDLE_RANGES)) {
    readNumber(`the handle's ${key}`, range, given.handle[key]);
  }
  return given as unknown as MockDefinition;
}

export class DeclaredMock implements Mock {
  readonly source: Source;
  readonly axis: Mechanics;

  private readonly device: MockDevice;
  private readonly bytes = new ByteQueue(RECEIVE_BYTES);
  private readonly texts: string[] = [];
  /** What the mock has sent, and the host has not yet been free to take. */
  private readonly onTheWay: (Uint8Array | string)[] = [];
  private readonly openLinks = new Set<'serial' | 'socket'>();
  private nowMs = 0;
  private isUnplugged = false;
  private isSetUp = false;

  constructor(
    { driver, handle, ...definition }: MockDefinition,
    { hand, reversed }: { hand: HandModel; reversed: boolean },
    locate?: Surroundings['locate'],
  ) {
    const axis = (this.axis = new Mechanics(handle, hand, TICK_S));
    const polarity = reversed ? -1 : 1;
    this.device = definition.start({
      get position() {
        return axis.position;
      },
      get force() {
        return polarity * axis.force;
      },
      set force(force) {
        axis.force = polarity * force;
      },
      send: (data) => void this.onTheWay.push(data.slice()),
    });
    if (typeof this.device?.step !== 'function') {
      throw new InputError("the mock's start must return an object with the function step");
    }
    const listing = { id: 'mock', manual: '', testedAgainst: '' };
    this.source = hostedSource(hostedDriver(driver, listing, { ...this.links(), locate }), ADDRESS);
  }

  setUp(): Promise<void> {
    this.isSetUp = true;
    return Promise.resolve();
  }

  force(): number {
    return this.axis.force;
  }

  moveHand(speed: number): void {
    this.axis.aimVelocity = speed;
    this.axis.aim += speed * TICK_S;
  }

  advance(blocked: boolean): void {
    this.nowMs++;
    this.device.step();
    this.axis.advance();
    if (blocked) return;
    for (const data of this.onTheWay.splice(0)) {
      if (typeof data === 'string' && this.openLinks.has('socket')) this.texts.push(data);
      else if (typeof data === 'string') this.bytes.push(new TextEncoder().encode(data));
      else this.bytes.push(data);
    }
  }

  unplug(): void {
    this.isUnplugged = true;
    this.device.unplug?.();
  }

  isFree(): boolean {
    return this.openLinks.size === 0;
  }

  private links(): Omit<Surroundings, 'address'> {
    const { device, openLinks } = this;
    const whilePlugged =
      <Given extends unknown[], Result>(call: (...given: Given) => Result) =>
      (...given: Given): Result => {
        if (this.isUnplugged) throw portLost(ADDRESS);
        return call(...given);
      };
    const open = (kind: 'serial' | 'socket'): { close(): Promise<void> } => {
      openLinks.add(kind);
      return { close: () => Promise.resolve(void openLinks.delete(kind)) };
    };
    const sleep = (ms: number): Promise<void> => {
      if (!this.isSetUp && this.nowMs > LONGEST_OPENING_MS) {
        return Promise.reject(new Error('the driver did not finish opening'));
      }
      for (let left = Math.max(ms, 1); left > 0; left--) this.advance(false);
      return Promise.resolve();
    };
    return {
      clock: { nowMs: () => this.nowMs, sleep },
      openSerial: () =>
        Promise.resolve({
          ...open('serial'),
          read: whilePlugged((into: Uint8Array) => this.bytes.take(into)),
          write: whilePlugged((bytes: Uint8Array) => (device.receiveBytes?.(bytes.slice()), true)),
        }),
      openSocket: () =>
        Promise.resolve({
          ...open('socket'),
          read: whilePlugged(() => this.texts.shift()),
          write: whilePlugged((text: string) => (device.receiveText?.(text), true)),
        }),
    };
  }
}
