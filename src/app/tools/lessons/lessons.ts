/** Four lessons on the stack scene. lessons.test.ts holds every statement to the simulation. */
import { resolveParams } from '../../../core/param-values.ts';
import { significant } from '../../../core/significant.ts';
import { BLOCK_SIZE, PARAMS, type StackParams } from '../../../scenes/stack/declarations.ts';

export type Environment = StackParams['environment'];

/** One row of a worksheet. Its name is the key of the stored note. */
export interface Case {
  readonly name: string;
  readonly environment: Environment;
}

export interface Lesson {
  readonly name: string;
  readonly title: string;
  /** The stack's parameters, in every environment. */
  readonly setup: Partial<StackParams>;
  /** Multiplies each environment's damping. */
  readonly dampingGain?: number;
  readonly question: string;
  readonly choices: readonly string[];
  /** The index of the right choice. */
  readonly answer: number;
  readonly task: string;
  /** The question compares the first two. The rest are for the curious. */
  readonly cases: readonly Case[];
  /** When a reading counts: with the platform level, in a swing, or once a block has given way. */
  readonly moment: 'level' | 'swing' | 'givingWay';
  /** The size of one of the scene's columns, times `scale`. In a swing, times the speed too. */
  readonly reading: { label: string; unit: string; column: string; scale: number };
  /** What the reading should be. In a swing, this is for each rad/s. */
  readonly theory: (params: StackParams) => number;
  readonly explanation: string;
}

const DEGREES = 180 / Math.PI;
const TILT = { label: 'Tilt', unit: '°', column: 'platform_rad', scale: DEGREES };

const PLACES = PARAMS.environment.options.map((name) => ({ name, environment: name }));

/** A block on the platform, or on `below` others. */
const block = (x: number, below = 0): { x: number; y: number } => ({
  x,
  y: Number(((below + 0.5) * BLOCK_SIZE).toFixed(3)),
});

export const LESSONS: readonly Lesson[] = [
  {
    name: 'gravity',
    title: 'Gravity',
    setup: { blocks: [block(0.5)], blockMass: 2, tiltTable: true },
    question:
      'A 2 kg block sits 0.5 m from the pivot. On the Moon, how hard is it to hold the platform ' +
      'level?',
    choices: ['As hard as on Earth', 'It takes no effort at all', 'About a sixth as hard'],
    answer: 2,
    task: 'Hold the platform level, and feel which way it pulls. Then note the torque.',
    cases: PLACES,
    moment: 'level',
    reading: { label: 'Torque', unit: ' N·m', column: 'weight_Nm', scale: 1 },
    theory: ({ blockMass, gravity, buoyancy, blocks }) =>
      blockMass * gravity * (1 - buoyancy) * blocks[0].x,
    explanation:
      'The torque is weight times lever: m · g · x. The mass is the same everywhere, but the ' +
      "Moon's g is a sixth of Earth's. Under water g is Earth's, and buoyancy carries 60% of " +
      "this block's weight. Space here keeps a faint g of 0.6 m/s², so that blocks stay down.",
  },
  {
    name: 'damping',
    title: 'Damping',
    // Blocks would add their weight to the torque, and fly off in a quick swing.
    setup: { blocks: [] },
    dampingGain: 3,
    question: 'You swing the empty platform twice as fast. What does the damping torque do?',
    choices: ['It stays the same', 'It doubles', 'It becomes four times as large'],
    answer: 1,
    task:
      'Swing the platform slowly, and note the torque. Then choose Quickly, and swing about twice ' +
      'as fast. The meter keeps the peak of your last swing.',
    cases: [
      { name: 'slowly', environment: 'earth' },
      { name: 'quickly', environment: 'earth' },
      { name: 'underwater', environment: 'underwater' },
    ],
    moment: 'swing',
    reading: { label: 'Damping torque', unit: ' N·m', column: 'damping_Nms', scale: 1 },
    // The platform itself counts as 5/3 of a block.
    theory: ({ damping, blocks }) => damping * (5 / 3 + blocks.length),
    explanation:
      'Viscous damping is b · ω, against the motion: twice the speed gives twice the torque, and ' +
      'at rest there is none. In this simulation water damps about three times as much as air.',
  },
  {
    name: 'friction',
    title: 'Friction',
    setup: { blocks: [block(0)], friction: 0.4, tiltTable: true },
    question:
      'On Earth this block starts to slide at a tilt of 22°. At what tilt does it start on the ' +
      'Moon?',
    choices: ['At a smaller tilt', 'At the same tilt', 'At a larger tilt'],
    answer: 1,
    task: 'Tilt until the block slides. The platform turns gently, and stops at that tilt.',
    cases: PLACES,
    moment: 'givingWay',
    reading: TILT,
    theory: ({ friction }) => Math.atan(friction) * DEGREES,
    explanation:
      'Weight pulls the block down the slope with m · g · sin θ, and friction holds up to ' +
      'μ · m · g · cos θ. Mass and gravity cancel, so it slides when tan θ passes μ, here 0.4. ' +
      'On the Moon it only gathers speed more slowly.',
  },
  {
    name: 'toppling',
    title: 'Toppling',
    setup: {
      blocks: [block(0), block(0, 1), block(0, 2)],
      friction: 1,
      blockMass: 0.3,
      tiltTable: true,
    },
    question: 'You slowly tilt a tower of three blocks. When does it topple on the Moon?',
    choices: [
      'At the same tilt as on Earth',
      'At a larger tilt, since it weighs less',
      'At a smaller tilt, since less holds it down',
    ],
    answer: 0,
    task:
      'Tilt until the tower falls, and feel it lean on your hand. The platform turns gently, ' +
      'and stops at the tilt where the fall starts.',
    cases: PLACES,
    moment: 'givingWay',
    reading: TILT,
    theory: ({ blocks }) => Math.atan(1 / blocks.length) * DEGREES,
    explanation:
      'A tower topples when its centre of mass passes over the edge of its base: when tan θ ' +
      'passes width / height, here 1/3. Gravity sets only the pace. On the Moon the fall takes ' +
      'about 2.5 times as long, the square root of 6.',
  },
];

/** Nothing falls from above, losing a block ends nothing, and weights are felt in proportion. */
export function settingsOf(lesson: Lesson, environment: Environment): Partial<StackParams> {
  const settings = { environment, dropInterval: 0, lives: 0, weightFloor: false, ...lesson.setup };
  if (lesson.dampingGain === undefined) return settings;
  const { damping } = resolveParams(PARAMS, { environment });
  return { ...settings, damping: significant(lesson.dampingGain * damping) };
}

export function theoryOf(lesson: Lesson, environment: Environment): number {
  return lesson.theory(resolveParams(PARAMS, settingsOf(lesson, environment)));
}
