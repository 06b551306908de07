/**
 * The lab's settings. The map and the scene share one loop, so each setting that the scene can
 * follow is the rig's own. Only the rest are the tool's, as `tool.NAME` in the address.
 */
import type { Dynamics } from '../../../core/device.ts';
import { messageOf } from '../../../core/errors.ts';
import { readParam, resolveParams, type ParamOverrides } from '../../../core/param-values.ts';
import { choice, number, type Params, type ParamValues } from '../../../core/params.ts';
import { RIG_PARAMS } from '../../../core/rig.ts';
import { significant } from '../../../core/significant.ts';
import { TICK_S } from '../../../core/time.ts';
import { dynamicsOf, handleOf, HAPKIT } from '../../../devices/hapkit/simulation/hapkit-model.ts';
import { hostLoop } from '../../../engine/rig/motor-report.ts';
import type { ParamChanges } from '../../client/param-changes.ts';

/** Hz */
const USUAL_RATES = { servo: 1 / HAPKIT.servoPeriod, host: 1 / TICK_S, frame: 60 };

/** What the board adds to the link's round trip, s. */
const BOARD_DELAY = hostLoop(dynamicsOf(HAPKIT.handle), 0).delay;

const device = { group: 'Mapped device' };

const OPTIONS = {
  loop: choice({
    default: 'servo',
    options: ['servo', 'host', 'frame'],
    live: true,
    label: 'Computed in',
    help: 'In the servo on the board, on the host every tick, or once a frame as in a game.',
  }),
  /** From a sample to its force. */
  delay: number({ default: 0, min: 0, max: 0.2, unit: 's' }),
  rate: number({
    default: 1000,
    min: 20,
    max: 5000,
    unit: 'Hz',
    live: true,
    help: 'The scene cannot run at another rate, so only the map and its trials are then shown.',
  }),
  mass: { ...RIG_PARAMS.handleMass, ...device },
  damping: { ...RIG_PARAMS.handleDamping, ...device },
  friction: { ...RIG_PARAMS.handleFriction, ...device },
  /** The wall whose trial is played. */
  stiffness: number({ default: 1, min: 1, max: 1e9, unit: 'N/m' }),
  virtualDamping: number({ default: 0, min: 0, max: 1000, unit: 'N·s/m' }),
};

export type Options = Partial<ParamValues<typeof OPTIONS>>;

/** The rig's setting behind each of the lab's fields. */
const RIG_NAMES = {
  delay: 'linkDelay',
  mass: 'handleMass',
  damping: 'handleDamping',
  friction: 'handleFriction',
} as const;

/** What to change in the rig, and all the options that are then the tool's own. */
export interface LabSettings {
  readonly rig: ParamChanges;
  readonly options: Options;
}

/** An option that is wrong is named in `problems`, and left out. */
export function readOptions(
  texts: Readonly<Record<string, string>> = {},
): LabSettings & { problems: string[] } {
  const problems: string[] = [];
  const entries = Object.entries(texts).flatMap(([name, text]) => {
    try {
      return [readParam(OPTIONS, name, text)];
    } catch (thrown) {
      problems.push(messageOf(thrown));
      return [];
    }
  });
  return { ...shareWithRig(Object.fromEntries(entries)), problems };
}

/** Moves into the rig whatever it can hold. Options for a loop that name no place mean the host. */
function shareWithRig({ stiffness, virtualDamping, ...given }: Options): LabSettings {
  const wall = { stiffness, virtualDamping };
  if (Object.values(given).every((value) => value === undefined)) {
    return { rig: {}, options: withoutGaps(wall) };
  }
  const { loop = 'host', mass, damping, friction } = given;
  const link = wholeTicks((given.delay ?? NaN) - BOARD_DELAY);
  const isLink = loop !== 'servo' && link >= 0 && link <= RIG_PARAMS.linkDelay.max;
  const delay = isLink ? undefined : given.delay;
  const rate = given.rate === USUAL_RATES[loop] ? undefined : given.rate;
  const isOwn = loop === 'frame' || rate !== undefined || delay !== undefined;
  return {
    rig: withoutGaps({
      render: loop === 'servo' ? 'servo' : 'host',
      linkDelay: isLink ? link : undefined,
      handleMass: mass,
      handleDamping: damping,
      handleFriction: friction,
    }),
    options: withoutGaps({ ...wall, loop: isOwn ? loop : undefined, rate, delay }),
  };
}

export interface MappedLoop {
  readonly loop: Dynamics;
  /** Whether the scene runs this very loop. */
  readonly isScenes: boolean;
  /** The lab's fields, and the values that differ from their defaults. */
  readonly params: Params;
  readonly overrides: ParamOverrides;
  /** What follows from a change in those fields. */
  change(changes: ParamChanges): LabSettings;
}

/** @param measuredDelay The round trip to a real kit, s. No setting can change it. */
export function mappedLoop(
  rigOverrides: ParamOverrides,
  options: Options,
  measuredDelay?: number,
): MappedLoop {
  const rig = resolveParams(RIG_PARAMS, rigOverrides);
  const place = options.loop ?? rig.render;
  const servo = dynamicsOf(handleOf(rig));
  const host = hostLoop(servo, measuredDelay ?? wholeTicks(rig.linkDelay));
  const usual = { servo, host, frame: { ...host, velocityCutoff: Infinity } }[place];
  const period = 1 / (options.rate ?? USUAL_RATES[place]);
  const delay = {
    ...RIG_PARAMS.linkDelay,
    label: 'Delay',
    slider: undefined,
    help:
      place === 'servo'
        ? 'The servo does not wait for the link, so a change moves the loop to the host.'
        : `The link's round trip. The board adds ${significant(1000 * BOARD_DELAY)} ms.`,
  };
  const { loop, rate, mass, damping, friction } = OPTIONS;
  const shared = Object.entries(RIG_NAMES);
  return {
    loop: { ...usual, period, delay: options.delay ?? significant(usual.delay) },
    isScenes: options.loop === undefined,
    params: {
      loop,
      ...(measuredDelay === undefined && { delay }),
      rate: { ...rate, default: USUAL_RATES[place] },
      ...{ mass, damping, friction },
    },
    overrides: withoutGaps({
      loop: place === 'servo' ? undefined : place,
      rate: options.rate,
      ...Object.fromEntries(shared.map(([name, inRig]) => [name, rigOverrides[inRig]])),
    }),
    change(changes) {
      const leavesServo = place === 'servo' && changes.delay !== undefined;
      const chosen = 'loop' in changes ? (changes.loop ?? 'servo') : leavesServo && 'host';
      const next = { ...options, loop: chosen || place } as Record<string, unknown>;
      if (chosen || 'rate' in changes) next.rate = changes.rate;
      if (chosen || 'delay' in changes) next.delay = undefined;
      const settings = shareWithRig(next);
      const inRig = shared.flatMap(([name, own]) =>
        name in changes ? [[own, changes[name]] as const] : [],
      );
      return { ...settings, rig: { ...settings.rig, ...Object.fromEntries(inRig) } };
    },
  };
}

/** A simulated link's delay is a whole number of ticks. */
function wholeTicks(time: number): number {
  return significant(Math.round(time / TICK_S) * TICK_S);
}

function withoutGaps<Values extends object>(
  values: Values,
): { [Name in keyof Values]: Exclude<Values[Name], undefined> } {
  return Object.fromEntries(
    Object.entries(values).filter(([, value]) => value !== undefined),
  ) as never;
}
