import { quote } from '../../../core/errors.ts';
import type { Finding, Guide } from '../../setup/guide.ts';
import type { Board } from '../driver/board.ts';
import type { BoardSettings } from '../driver/settings.ts';
import { choose } from './ask.ts';
import { problem } from './errors.ts';
import { nominalForceOf, storedSize } from './kit-size.ts';
import { adviseOnLink, checkLink } from './link-check.ts';
import { measureHandle, type Measured } from './measure-handle.ts';
import { measureMotor } from './measure-motor.ts';
import { Probe, railScale } from './probe.ts';
import { testMotor } from './push.ts';
import { askBuild, askMaxVibration } from './questions.ts';
import { rezero } from './rezero.ts';
import { roleOf } from './roles.ts';
import { zeroedStops } from './stops.ts';
import { polarityOf } from './sweep.ts';
import { keepsLimits, unmeasured } from './unmeasured.ts';
import { handlePrompts, millimetres, RAIL_PROMPTS } from './wording.ts';

const LINK_CHECK_MS = 200;

/** An encoder that counts less than once in this length is not following the carriage, m. */
const COARSEST_RAIL_STEP_M = 0.01;

const WALLS_CLEARED =
  "The kit's size, role or motor has changed, so its limits for walls are cleared.";

const SCOPES = [
  { id: 'changed', label: 'Only what has changed' },
  { id: 'everything', label: 'Everything' },
] as const;

/** What one pass through the questions and measurements found. */
interface Outcome {
  readonly settings: Partial<BoardSettings>;
  readonly zeros: { handle?: number; rail?: number };
  readonly findings: Finding[];
}

/**
 * Asks and measures all that a board stores, and leaves it zeroed. Nothing is stored before the
 * end, so a throw leaves the last calibration. `explain` turns a throw into a finding.
 */
export async function calibrate(board: Board, guide: Guide): Promise<Finding[]> {
  const probe = new Probe(board, guide);
  const link = await checkLink(probe, LINK_CHECK_MS);
  const linkFindings = await adviseOnLink(probe, link.findings);
  const measure = (await askScope(board, guide)) === 'changed' ? measureChanged : measureEverything;
  const { settings, zeros, findings } = await measure(probe);

  const old = board.settings;
  const next = { ...old, ...settings, linkDelay: Math.min(link.delay, 1) };
  const stiffnessLimits = keepsLimits(old, next) ? old.stiffnessLimits : [];
  guide.say('Storing the calibration on the board…');
  guide.signal.throwIfAborted();
  await board.writeSettings({ ...next, stiffnessLimits });
  await board.setZero(zeros);
  return [
    ...findings,
    ...notesOn(board, old),
    ...linkFindings,
    { id: 'calibrated', level: 'good', text: `${quote(next.name)} is calibrated.` },
  ];
}

/** Only a board that was calibrated under older firmware has a choice. */
async function askScope(board: Board, guide: Guide): Promise<(typeof SCOPES)[number]['id']> {
  const { calibrated, motorMeasured } = board.settings;
  if (!calibrated || motorMeasured || board.hasOlderFirmware) return 'everything';
  const text =
    `${quote(board.name)} has kept its calibration, but its motors have not been measured with ` +
    'this firmware. What shall be calibrated?';
  return choose(guide, 'scope', text, SCOPES, 'changed');
}

async function measureEverything(probe: Probe): Promise<Outcome> {
  const build = await askBuild(probe.guide, probe.board);
  const { name, role, positionSource, vibration, maxVibration, railLength } = build;
  const rail = railLength > 0 ? await measureRail(probe, railLength) : undefined;
  const handle = role === 'vibration' ? undefined : await measureHandle(probe, build, role);
  return {
    settings: {
      name,
      role,
      positionSource,
      vibration,
      maxVibration,
      calibrated: true,
      motorMeasured: true,
      railMin: 0,
      railMax: 0,
      ...rail?.settings,
      ...handle?.settings,
    },
    zeros: { handle: handle?.zero, rail: rail?.zero },
    findings: [...(handle?.findings ?? []), ...(rail?.findings ?? [])],
  };
}

/** The motor's law and dead band belong to the firmware's PWM, and the vibration cap is new. */
async function measureChanged(probe: Probe): Promise<Outcome> {
  const { board, guide } = probe;
  const stored = board.settings;
  const role = roleOf(stored);
  const maxVibration = await askMaxVibration(guide, board, stored.vibration);
  if (role === 'vibration') {
    return { settings: { maxVibration, motorMeasured: true }, zeros: {}, findings: [] };
  }
  // The zero says where the stops are, so that the motor keeps clear of them.
  const zeroing = board.readiness === 'unzeroed' ? await rezero(board, guide) : [];
  await probe.rest(stored);
  const stops = zeroedStops(board);
  const size = storedSize(stored);
  const force = { nominal: nominalForceOf(size), measured: size.measuredForce };
  const motor = await testMotor(probe, handlePrompts(role), stored, stops, (test) =>
    measureMotor(probe, stored, stops, test, force),
  );
  const findings = [...zeroing.filter(({ level }) => level !== 'good'), motor.finding];
  return { settings: { maxVibration, ...motor.settings }, zeros: {}, findings };
}

/** Says what the new settings take on trust. */
function notesOn(board: Board, old: BoardSettings): Finding[] {
  const { settings } = board;
  const notes = unmeasured(board).map((note) =>
    note.id === 'walls-unmeasured' && old.stiffnessLimits.length > 0
      ? { ...note, id: 'walls-cleared', text: `${WALLS_CLEARED} ${note.text}` }
      : note,
  );
  if (roleOf(settings) === 'vibration') return notes;
  const fullForce = (settings.maxForce - settings.deadBand).toFixed(1);
  const text = `The handle is ${millimetres(settings.radius)} long, and its full force is ${fullForce} N.`;
  return [{ id: 'size', level: 'good', text }, ...notes];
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
