import { defineScene, linearAxis, type AxisControl } from '../../index.ts';
import { LAB_CONTROLS, labBench, setting } from './lab.ts';

/** s */
const MAX_DELAY = 0.5;

/** The autopilot's second hand goes along with the follower, and stops it here, m. */
const OBSTACLE = 0.012;

/** The last `MAX_DELAY` of a position. */
class Past {
  /** The position as the other end has it, m. */
  heard = NaN;

  private readonly values: Float64Array;
  private newest = 0;

  constructor(start: number, dt: number) {
    this.values = new Float64Array(Math.round(MAX_DELAY / dt) + 1).fill(start);
  }

  /** Takes this tick's position, and finds the one from `ticks` ago. */
  follow(control: AxisControl, ticks: number): void {
    const { length } = this.values;
    this.newest = (this.newest + 1) % length;
    this.values[this.newest] = control.position;
    this.heard = this.values[(this.newest + length - ticks) % length];
  }
}

export default defineScene({
  title: 'Teleoperation',
  summary:
    'Two kits are joined by a spring that is only data, so each feels what holds the other. ' +
    'Add delay, and the link turns to treacle, then swings.',
  controls: {
    ...LAB_CONTROLS,
    follower: linearAxis({ travel: 0.1, terms: { follower: {} } }),
  },
  params: {
    stiffness: setting(150, 'N/m', [0, 100_000], { slider: [0, 1000] }),
    damping: setting(1.5, 'N·s/m', [0, 1000], { slider: [0, 10], help: 'At each kit.' }),
    delay: setting(0, 's', [0, MAX_DELAY], { slider: [0, 0.2], help: 'Added in each direction.' }),
    positionScale: setting(1, '', [0.1, 4], { help: "The follower's motion over the leader's." }),
    forceScale: setting(1, '', [0, 10], {
      slider: [0, 4],
      help: "The leader's force over the follower's.",
    }),
  },
  signals: {
    handle_goal_m: { label: "Leader's goal", unit: 'm', plot: false },
    follower_goal_m: { label: "Follower's goal", unit: 'm', plot: false },
  },
  view: () => import('./view/teleoperation.ts'),
  start({ params, signals, controls, dt }) {
    const leaderPast = new Past(controls.handle.position, dt);
    const followerPast = new Past(controls.follower.position, dt);
    const toFollower = { term: 'force' as const, at: NaN, stiffness: NaN, damping: NaN };
    const toLeader = { term: 'follower' as const, at: NaN, stiffness: NaN, damping: NaN };
    const bench = labBench({ controls, dt }, { reach: 0.028 });
    return {
      ...bench,
      // Position exchange: each kit is pulled to where it last heard that the other was.
      step({ handle, follower }) {
        const { stiffness, damping, positionScale, forceScale } = params;
        const ticks = Math.round(params.delay / dt);
        leaderPast.follow(handle, ticks);
        followerPast.follow(follower, ticks);
        signals.follower_goal_m = leaderPast.heard * positionScale;
        signals.handle_goal_m = followerPast.heard / positionScale;
        toFollower.at = signals.handle_goal_m;
        toFollower.stiffness = forceScale * positionScale * stiffness;
        toLeader.at = signals.follower_goal_m;
        toLeader.stiffness = stiffness;
        toFollower.damping = toLeader.damping = damping;
        handle.spring(toFollower);
        handle.damper(toFollower);
        follower.spring(toLeader);
        follower.damper(toLeader);
      },
      autopilot(aims) {
        bench.autopilot(aims);
        aims.follower = Math.min(signals.follower_goal_m, OBSTACLE);
      },
    };
  },
});
