/** A Phantom or Touch, as the engine sees it. Node only. */
import { spawn, type ChildProcess } from 'node:child_process';
import type { Duplex } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { READING, type Channel } from '../../core/device.ts';
import { InputError, messageOf } from '../../core/errors.ts';
import { FEEL } from '../../core/feel.ts';
import { TICK_S } from '../../core/time.ts';
import type { RealDevice } from '../real-device.ts';
import { FramePipe, STATE } from './frame-pipe.ts';
import type { Ratings } from './hd-ratings.ts';
import { PHANTOM } from './phantom-model.ts';
import type { ServoMessage } from './servo-process.ts';
import { createStylusChannels } from './stylus.ts';

const SERVO_PROGRAM = fileURLToPath(new URL('servo-process.js', import.meta.url));

const OPENING_MS = 20_000;
const CLOSING_MS = 5000;

/** The engine's end of the servo's process. */
class ServoLink {
  readonly state = new Float64Array(STATE.size);
  readonly pipe: FramePipe;
  /** Resolves once the servo is running and has sent a position. */
  readonly ready: Promise<Ratings>;
  /** Engine ticks since `state` arrived. A stall of the engine itself does not age it. */
  ageTicks = 0;
  problem: Error | undefined;

  private readonly child: ChildProcess;
  private readonly stream: Duplex;
  private readonly exited: Promise<void>;

  constructor(dimensions: number) {
    // Detached, it is out of reach of Ctrl+C and Ctrl+Z, and Windows does not kill it with us.
    // Whatever the library prints stays out of our standard output.
    const child = spawn(process.execPath, [SERVO_PROGRAM, String(dimensions)], {
      stdio: ['ignore', 'ignore', 'inherit', 'overlapped', 'ipc'],
      detached: true,
      windowsHide: true,
    });
    this.child = child;
    this.stream = child.stdio[3] as Duplex;
    this.pipe = new FramePipe(this.stream, { sent: FEEL.size, received: STATE.size }, (state) => {
      this.state.set(state);
      this.ageTicks = 0;
    });
    this.exited = new Promise((resolve) => {
      child.on('error', (error) => (this.problem ??= error));
      child.on('close', (code, signal) => {
        this.problem ??= new Error(`its servo's process ended (${signal ?? `code ${code}`})`);
        resolve();
      });
    });
    const rated = new Promise<Ratings>((resolve) => {
      child.on('message', (message: ServoMessage) => {
        if ('ratings' in message) resolve(message.ratings);
        else this.problem ??= new Error(message.problem);
      });
    });
    const running = new Promise((resolve) => this.stream.once('data', resolve));
    const failed = this.exited.then(() => Promise.reject(this.problem as Error));
    this.ready = Promise.race([running.then(() => rated), failed]);
  }

  /** The servo takes the end of its commands as the order to let go. */
  async close(): Promise<void> {
    this.stream.end();
    await this.killUnless(this.exited, CLOSING_MS);
  }

  async killUnless<T>(done: Promise<T>, milliseconds: number): Promise<T> {
    const timer = setTimeout(() => {
      this.problem ??= new Error(`OpenHaptics did not answer in ${milliseconds / 1000} s`);
      this.child.kill('SIGKILL');
    }, milliseconds);
    return done.finally(() => clearTimeout(timer));
  }
}

class Phantom implements RealDevice {
  /** The servo's own process fades the force. */
  readonly hasWatchdog = true;
  readonly readiness = 'ready';
  readonly name: string;
  readonly channels: readonly Channel[];

  constructor(
    private readonly link: ServoLink,
    dimensions: 2 | 3,
    { model, travel, maxForce, maxStiffness, maxDamping }: Ratings,
  ) {
    this.name = model;
    this.channels = createStylusChannels(dimensions, {
      travel,
      // HDAPI does not give it. This is the coarsest of the family's.
      resolution: PHANTOM.resolution,
      maxForce,
      maxStiffness,
      maxDamping,
      // Each way, a frame waits for the other loop's next period.
      delay: 2 * TICK_S,
    });
  }

  read(): void {
    const { link, channels } = this;
    const { reading } = channels[0];
    if (link.problem) {
      reading.fill(0, READING.velocity, READING.age);
      throw link.problem;
    }
    for (let slot = 0; slot < READING.size; slot++) reading[slot] = link.state[slot];
    reading[READING.age] = link.ageTicks++ * TICK_S;
    for (let button = 1; button < channels.length; button++) {
      channels[button].reading[READING.position] = (link.state[STATE.buttons] >> (button - 1)) & 1;
    }
  }

  write(): void {
    this.link.pipe.send(this.channels[0].command);
  }

  close(): Promise<void> {
    return this.link.close();
  }
}

/** The stylus, for a point in a plane or in space, and its two buttons. */
export async function openPhantom(dimensions: 2 | 3): Promise<RealDevice> {
  const link = new ServoLink(dimensions);
  try {
    const ratings = await link.killUnless(link.ready, OPENING_MS);
    return new Phantom(link, dimensions, ratings);
  } catch (error) {
    throw new InputError(`cannot open the Phantom: ${messageOf(error)}`);
  }
}
