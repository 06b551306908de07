import { quote } from '../../../core/errors.ts';
import type { Board } from '../driver/board.ts';
import { problem } from './errors.ts';
import type { Finding, Guide } from '../../setup/guide.ts';
import { checkLink } from './link-check.ts';
import { measureHandle, type Measured } from './measure-handle.ts';
import { Probe, railScale } from './probe.ts';
import { askBuild } from './questions.ts';
import { polarityOf } from './sweep.ts';
import { millimetres, RAIL_PROMPTS } from './wording.ts';

const LINK_CHECK_MS = 200;

/** An encoder that counts less than once in this length is not following the carriage, m. */
const COARSEST_RAIL_STEP_M = 0.01;

/**
 * Asks and measures all that a board stores, and leaves it zeroed. Nothing is stored before the
 * end, so a throw leaves the last calibration and its zero. `explain` turns a throw into a finding.
 */
export async function calibrate(board: Board, guide: Guide): Promise<Finding[]> {
  const probe = new Probe(board, guide);
  const build = await askBuild(guide, board.settings);
  const { name, role, positionSource, vibration, railLength } = build;
  const link = await checkLink(probe, LINK_CHECK_MS);
  const rail = railLength > 0 ? await measureRail(probe, railLength) : undefined;
  const handle = role === 'vibration' ? undefined : await measureHandle(probe, build, role);

  guide.say('Storing the calibration on the board…');
  guide.signal.throwIfAborted();
  await board.writeSettings({
    name,
    role,
    positionSource,
    vibration,
    calibrated: true,
    linkDelay: Math.min(link.delay, 1),
    railMin: 0,
    railMax: 0,
    ...rail?.settings,
    ...handle?.settings,
  });
  await board.setZero({ handle: handle?.zero, rail: rail?.zero });
  return [
    ...(handle?.findings ?? []),
    ...(rail?.findings ?? []),
    ...link.findings,
    { id: 'calibrated', level: 'good', text: `${quote(name)} is calibrated.` },
  ];
}

/** The rail's zero is its middle. */
async function measureRail(probe: Probe, length: number): Promise<Measured> {
  const guess = railScale(probe.board.settings.railMetresPerCount);
  const left = await probe.hold(RAIL_PROMPTS.negative, guess);
  const right = await probe.hold(RAIL_PROMPTS.positive, guess);
  const span = right.encoder - left.encoder;
  const railMetresPerCount = length / Math.abs(span);
  if (railMetresPerCount > COARSEST_RAIL_STEP_M) throw problem('frozen-rail');
  const counted = `counts ${span > 0 ? 'up' : 'down'} to the right, by ${Math.round(Math.abs(span))}`;
  return {
    settings: {
      railPolarity: polarityOf(span),
      railMetresPerCount,
      railMin: -length / 2,
      railMax: length / 2,
    },
    zero: left.encoder + span / 2,
    findings: [
      { id: 'rail', level: 'good', text: `The rail ${counted} in ${millimetres(length)}.` },
    ],
  };
}
