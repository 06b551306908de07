import { READING, type Channel } from '../../../core/device.ts';
import { FEEL, KICK } from '../../../core/feel.ts';
import { SetupError } from '../../setup/setup-error.ts';
import { problem } from './errors.ts';
import { fitHandle, type HandleFit, type HandleSample } from './handle-fit.ts';
import { TimedStage } from './timed-stage.ts';

/** A soft spring in the servo leads the handle, so no delay of the link is in the loop. */
const LEAD = { stiffness: 100, damping: 2 };

/** It goes to the centre, rocks, and comes to rest, s. */
const GLIDE_S = 0.8;
const SETTLE_S = 0.2;

/**
 * Speeds that differ tell damping from friction, and frequencies that differ tell mass from weight.
 * Each tone is a kick that does not decay: the servo plays it, and so the force has no steps that
 * the readings could miss. In Hz, and as a share of the reach.
 */
const TONES = [
  { frequency: 0.5, cycles: 1, share: 0.8 },
  { frequency: 1, cycles: 1, share: 1 },
  { frequency: 2, cycles: 4, share: 1 },
  { frequency: 3, cycles: 3, share: 0.5 },
  { frequency: 2, cycles: 2, share: 0.4 },
];
const NO_DECAY_S = 1000;
const REACH_M = 0.025;

export const SHAKE_S =
  TONES.reduce((sum, { frequency, cycles }) => sum + cycles / frequency, GLIDE_S) + SETTLE_S;

/** While the rocking is slow, a free handle is never this far from its lead, m, for this long, s. */
const HELD_M = 0.01;
const HELD_S = 0.25;
const SLOW_UNTIL_S = GLIDE_S + 2;

/** With more of the force unexplained, something else was pushing. */
const WORST_MISFIT = 0.25;

/** With fewer states a second, less of the force's noise averages out. */
const FEW_STATES_HZ = 200;
const WORST_MISFIT_OF_FEW = 0.5;

/** Rocks a free handle with its own motor, and works out what it is like from how it follows. */
export class Shaker {
  readonly samples: HandleSample[] = [];

  private readonly output: TimedStage;
  private readonly start: number;
  private followedAt = 0;

  /**
   * The channel has been read.
   *
   * @param deadBand What the board adds back to each force, N, up to `deadBandSlope` times the force.
   */
  constructor(
    private readonly channel: Channel,
    private readonly deadBand = 0,
    private readonly deadBandSlope = 0,
  ) {
    this.start = channel.reading[READING.position];
    this.output = new TimedStage(channel);
    this.output.wanted[FEEL.stiffness] = LEAD.stiffness;
    this.output.wanted[FEEL.damping] = LEAD.damping;
  }

  /**
   * Call it between a read and a write, with the time since the start and the time of the reading
   * by the device's own clock, s. Returns whether it is done. Whatever it throws, call `stop`.
   */
  step(elapsed: number, readAt = elapsed): boolean {
    const { reading } = this.channel;
    const position = reading[READING.position];
    if (readAt !== this.samples.at(-1)?.time) {
      // A board adds its dead band back only by degrees, so the smallest forces come out weaker.
      const asked = Math.abs(reading[READING.force]);
      const size = Math.min(asked, Math.max((1 + this.deadBandSlope) * asked - this.deadBand, 0));
      this.samples.push({
        time: readAt,
        position,
        force: Math.sign(reading[READING.force]) * size,
      });
    }
    this.output.checkTime(1000 * elapsed);
    const lead = this.lead(elapsed);
    if (Math.abs(position - lead) <= HELD_M) this.followedAt = elapsed;
    if (elapsed < SLOW_UNTIL_S && elapsed - this.followedAt > HELD_S) {
      throw new SetupError(
        'handle-not-following',
        'The handle did not follow the motor. Let go of it, check that nothing touches it, and ' +
          'that the 12 V supply is plugged in.',
      );
    }
    this.output.pass(1000 * elapsed);
    const { armed, fault } = this.output.stage;
    if (!armed) throw new SetupError('force-cut', fault ?? 'It was stopped.');
    return elapsed >= SHAKE_S;
  }

  /** Zeroes the command. The device still has to be written. */
  stop(): void {
    this.output.stage.disarm();
  }

  fit(): HandleFit {
    const fit = fitHandle(this.samples);
    const areFew = this.samples.length < FEW_STATES_HZ * SHAKE_S;
    if (!fit || fit.misfit > (areFew ? WORST_MISFIT_OF_FEW : WORST_MISFIT))
      throw problem('handle-disturbed');
    return fit;
  }

  /** Fills `wanted`, and returns where that leads the handle, m. */
  private lead(time: number): number {
    const { wanted } = this.output;
    const glided = Math.min(time / GLIDE_S, 1);
    wanted[FEEL.anchor] = (this.start * (1 + Math.cos(Math.PI * glided))) / 2;
    wanted.fill(0, FEEL.kicks, FEEL.table);
    let into = time - GLIDE_S;
    for (const [index, { frequency, cycles, share }] of TONES.entries()) {
      if (into >= 0 && into < cycles / frequency) {
        const amplitude = share * Math.min(REACH_M, this.channel.spec.travel / 5);
        wanted[FEEL.kicks + KICK.id] = index + 1;
        wanted[FEEL.kicks + KICK.force] = LEAD.stiffness * amplitude;
        wanted[FEEL.kicks + KICK.decayTime] = NO_DECAY_S;
        wanted[FEEL.kicks + KICK.frequency] = frequency;
        return amplitude * Math.sin(2 * Math.PI * frequency * into);
      }
      into -= cycles / frequency;
    }
    return wanted[FEEL.anchor];
  }
}
