/** Tries walls on a kit itself, to find the stiffest that a scene may have. */
import { READING, type Dynamics, type StiffnessLimit } from '../../../core/device.ts';
import { FEEL, WALL } from '../../../core/feel.ts';
import { mean } from '../../../core/statistics.ts';
import { SetupError } from '../../setup/setup-error.ts';
import { DEAD_BAND_SLOPE } from '../driver/protocol.ts';
import { MAX_STORED_LIMIT } from '../driver/settings.ts';
import { dynamicsOf, HAPKIT } from '../simulation/hapkit-model.ts';
import { SENSOR_HOLD_S, SLOWEST_SENSOR_LAG_S } from '../simulation/magnetic-sensor.ts';
import {
  dampingsFor,
  hissingStiffness,
  LIMIT_SHARE,
  ringingStiffness,
  WORST_PRESS_SHARE,
} from '../../../haptics/wall-theory.ts';
import { problem } from './errors.ts';
import type { HandleFit } from './handle-fit.ts';
import type { Probe } from './probe.ts';
import { sendZero } from './test-push.ts';
import { TimedStage } from './timed-stage.ts';

/** The motor presses the handle into each wall with this, N, or this share of a weak motor's force. */
const PRESS_N = 1.2;
const PRESS_SHARE = 0.4;
/** A soft wall gets a lighter press, which sinks no deeper than this, m. */
const DEEPEST_M = 0.008;

/**
 * A ring starts with a force that swings by the press, and a stable one only shrinks. At this many
 * times the press, the wall is taken away. The motor never gives more.
 */
const GROWN = 1.5;

/** The walls that are tried, as shares of what theory allows with the quickest sensor. */
const SHARES = [0.1, 0.25, 0.4, 0.5, 0.6, 0.68, 0.75, 0.81, 0.87, 0.93, 1];

/** The margin: a limit is this share of the stiffest wall that held. */
const HELD_SHARE = 0.7;

/** A ring is watched in windows of this many cycles and at least this long, for a few of them. */
const WINDOW_CYCLES = 1.5;
const WINDOW_MS = 100;
const WINDOW_STATES = 6;
const MOST_WINDOWS = 5;
/** It has died when its force, rms, is this share of the press beside this many times the noise. */
const QUIET_SHARE = 0.15;
const QUIET_NOISE = 1.5;

/** A handle that rests further out of balance than this share of the press is being held. */
const DISTURBED_SHARE = 0.25;

/** Between walls a soft spring brings the handle back, in N/m and N·s/m, for this long. */
const CALMING = { stiffness: 100, damping: 2, ms: 400 };

/** The sensor's noise is measured from this many states, and over at least this long. */
const NOISE_STATES = 300;
const NOISE_MS = 400;
const ROUNDING_VARIANCE = 1 / 12;
const MIDDLE_READING = 510;

/** Nobody holds the handle, and it is at rest. It ends at zero force, however it ends. */
export async function tryWalls(probe: Probe, handle: HandleFit): Promise<StiffnessLimit[]> {
  const noise = await measureNoise(probe);
  const delay = HAPKIT.outputLag + SENSOR_HOLD_S / 2;
  const loop = { ...dynamicsOf({ ...handle, travel: Infinity }), delay };
  const dampings = dampingsFor(loop, noise);
  const tester = new WallTester(probe, loop, noise);
  const limits: StiffnessLimit[] = [];
  try {
    for (const [index, damping] of dampings.entries()) {
      probe.guide.say(`Hands off: trying walls with ${damping} N·s/m…`, index / dampings.length);
      const stiffness = await tester.limitWith(damping);
      // If not even the softest wall holds, the kit gets less damping than this.
      if (stiffness === 0 && damping > 0) break;
      limits.push({ damping, stiffness });
    }
  } finally {
    tester.stop();
    await sendZero(probe);
  }
  return limits;
}

/** In m rms, with the motor off. A count that flickers between two values makes half a count. */
async function measureNoise(probe: Probe): Promise<number> {
  const { status, settings } = probe.board;
  const counts: number[] = [];
  let { samples } = status;
  await probe.rest(settings);
  await probe.run((elapsedMs) => {
    if (status.samples !== samples) counts.push(status.position);
    samples = status.samples;
    return elapsedMs >= NOISE_MS && counts.length >= NOISE_STATES;
  });
  return Math.max(Math.sqrt(varianceOf(counts) + ROUNDING_VARIANCE), 0.5) * settings.metresPerCount;
}

function varianceOf(values: readonly number[]): number {
  const middle = mean(values);
  return mean(values.map((value) => (value - middle) ** 2));
}

class WallTester {
  private readonly output: TimedStage;
  private readonly startMs: number;
  private readonly press: number;
  /** A handle at rest may be out of balance by this much, N. */
  private readonly slack: number;
  /** Where the walls stand, m. It is midway between two wraps of a magnetic sensor. */
  private readonly home: number;
  /** Where the handle has come to rest, m. */
  private rest = 0;

  /** @param noise Of the sensor, m rms. */
  constructor(
    private readonly probe: Probe,
    private readonly loop: Dynamics,
    private readonly noise: number,
  ) {
    const { handle, settings, clock } = probe.board;
    this.press = Math.min(PRESS_N, PRESS_SHARE * handle.spec.maxForce);
    this.slack = loop.friction + settings.deadBand / (1 + DEAD_BAND_SLOPE);
    // The same motor, with less force, and without the limits that are being measured.
    const open = { maxStiffness: Infinity, dampedLimits: [], maxDamping: MAX_STORED_LIMIT.damping };
    const spec = { ...handle.spec, ...open, maxForce: GROWN * this.press };
    this.output = new TimedStage({ ...handle, spec });
    // The guard would damp a ring, and its wall would seem to hold. `holds` cuts a ring sooner.
    this.output.stage.settings = { ...this.output.stage.settings, guard: false };
    this.startMs = clock.nowMs();
    const { positionSource, sensorPolarity, centreReading, metresPerCount } = settings;
    const counts = positionSource === 'magnetic' ? MIDDLE_READING - centreReading : 0;
    const furthest = handle.spec.travel / 8;
    this.home = Math.min(Math.max(sensorPolarity * counts * metresPerCount, -furthest), furthest);
  }

  /** Tries stiffer walls until one rings, and returns the limit, N/m. It is 0 if the first rings. */
  async limitWith(damping: number): Promise<number> {
    const { loop, press } = this;
    const ringing = ringingStiffness(loop, damping, press);
    // Friction helps less under a scene's harder press, so what held counts for less.
    const worstPress = WORST_PRESS_SHARE * this.probe.board.handle.spec.maxForce;
    const worth = Math.min(ringingStiffness(loop, damping, worstPress) / ringing, 1);
    const most = Math.min(hissingStiffness(loop, damping, this.noise), MAX_STORED_LIMIT.stiffness);
    let held = 0;
    await this.calm();
    for (const share of SHARES) {
      const stiffness = Math.min(share * ringing, most);
      if (!(stiffness > 0 && (await this.holds({ stiffness, damping })))) break;
      held = stiffness;
      if (held === most) break;
    }
    await this.calm();
    // Where the hiss came first, nothing rang, and theory for a slow sensor says where it would.
    const slow = { ...loop, delay: loop.delay + SLOWEST_SENSOR_LAG_S };
    const unrung = held === most ? Math.min(ringingStiffness(slow, damping, worstPress), held) : 0;
    return Math.floor(Math.max(HELD_SHARE * worth * held, LIMIT_SHARE * unrung));
  }

  stop(): void {
    this.output.stage.disarm();
  }

  /** Stands a wall against the handle, on the side toward home, and presses the handle into it. */
  private async holds({ stiffness, damping }: StiffnessLimit): Promise<boolean> {
    const { wanted } = this.output;
    const side = this.rest > this.home ? -1 : 1;
    const press = Math.min(this.press, stiffness * DEEPEST_M);
    const balance = this.rest + (side * press) / stiffness;
    wanted.fill(0);
    wanted[FEEL.bias] = side * press;
    wanted[FEEL.wallCount] = 1;
    wanted[FEEL.walls + WALL.normal] = -side;
    wanted[FEEL.walls + WALL.offset] = -side * this.rest;
    wanted[FEEL.walls + WALL.stiffness] = stiffness;
    wanted[FEEL.walls + WALL.damping] = damping;

    const cycleMs = 2000 * Math.PI * Math.sqrt(this.loop.mass / stiffness);
    const hiss = QUIET_NOISE * this.noise;
    const hasGrown = (position: number): boolean =>
      Math.abs(position - balance) > (GROWN * press) / stiffness + 2 * hiss;
    let wasOffBalance = false;
    for (let window = 0; window < MOST_WINDOWS; window++) {
      const positions = await this.watch(Math.max(WINDOW_MS, WINDOW_CYCLES * cycleMs), hasGrown);
      if (!positions) return false;
      this.rest = mean(positions);
      const quiet = ((QUIET_SHARE * press) / stiffness) ** 2 + hiss ** 2;
      if (window === 0 || varianceOf(positions) > quiet) continue;
      // A hand, or a motor without power, would make any wall seem to hold.
      const unexplained = stiffness * Math.abs(this.rest - balance) - this.slack;
      if (unexplained <= DISTURBED_SHARE * this.press) return true;
      // A slow link's few states can catch a ring on one side only, so once proves nothing.
      if (wasOffBalance) throw problem('handle-disturbed');
      wasOffBalance = true;
    }
    return false;
  }

  private async calm(): Promise<void> {
    const { wanted } = this.output;
    wanted.fill(0);
    wanted[FEEL.anchor] = this.home;
    wanted[FEEL.stiffness] = CALMING.stiffness;
    wanted[FEEL.damping] = CALMING.damping;
    await this.watch(CALMING.ms);
    this.rest = mean((await this.watch(WINDOW_MS)) ?? []);
  }

  /** Renders what is wanted, and returns the positions, m, or nothing as soon as one is `isTooFar`. */
  private async watch(
    forMs: number,
    isTooFar?: (position: number) => boolean,
  ): Promise<number[] | undefined> {
    const { status, handle, clock } = this.probe.board;
    const { stage } = this.output;
    let positions: number[] | undefined = [];
    let { samples } = status;
    await this.probe.run((elapsedMs) => {
      const position = handle.reading[READING.position];
      if (status.samples !== samples) positions?.push(position);
      samples = status.samples;
      if (isTooFar?.(position)) positions = undefined;
      if (!positions || (elapsedMs >= forMs && positions.length >= WINDOW_STATES)) return true;
      this.output.pass(clock.nowMs() - this.startMs);
      if (!stage.armed) throw new SetupError('force-cut', stage.fault ?? 'It was stopped.');
      return false;
    });
    return positions;
  }
}
