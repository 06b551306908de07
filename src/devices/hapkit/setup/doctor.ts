import { quote } from '../../../core/errors.ts';
import type { Board } from '../driver/board.ts';
import { SetupError } from '../../setup/setup-error.ts';
import { problem } from './errors.ts';
import type { Finding, Guide } from '../../setup/guide.ts';
import { adviseOnLink, checkLink } from './link-check.ts';
import { noiseProblem, Probe } from './probe.ts';
import { testMotor } from './push.ts';
import { roleOf } from './roles.ts';
import { handleAxis, railAxis, slipFinding, slipOf, STOP_TOLERANCE_M } from './stops.ts';
import { travelOf, zeroBetween, type Axis } from './stops.ts';
import { sweep, type Sweep } from './sweep.ts';
import { unmeasured } from './unmeasured.ts';
import { handlePrompts, RAIL_PROMPTS, type HandlePrompts } from './wording.ts';

const LINK_CHECK_MS = 1000;

/** The share of the heat budget from which a motor is worth a warning. */
const WARM = 0.5;

/**
 * Every check, with a person's help. What is wrong with the kit comes back as findings: it throws
 * only when it is stopped or the board is lost. It stores nothing, and sets no zero.
 */
export async function diagnose(board: Board, guide: Guide): Promise<Finding[]> {
  const probe = new Probe(board, guide);
  const alone = await checkAlone(probe);
  const { settings } = board;
  const role = roleOf(settings);
  if (role === 'vibration') return alone;
  const findings = await adviseOnLink(probe, alone);
  const rail = railAxis(settings);
  if (rail) findings.push(...(await orProblem(() => checkRail(probe, rail))));
  // Nothing that a noisy sensor says about the handle could be believed.
  if (findings.some(({ id }) => id === 'noisy-sensor')) return findings;
  return [...findings, ...(await orProblem(() => checkHandle(probe, handlePrompts(role))))];
}

/** The checks that need no person. It asks nothing, and never drives the motor. */
export async function diagnoseAlone(board: Board, guide: Guide): Promise<Finding[]> {
  const findings = await checkAlone(new Probe(board, guide));
  if (roleOf(board.settings) === 'vibration') return findings;
  const rail = railAxis(board.settings) ? ', the rail' : '';
  const text =
    `These need a person, and were left out: a frozen sensor, a stuck handle, a slipped cable` +
    `${rail} and the motor's power and direction. Run "tactum doctor" in a terminal for them.`;
  return [...findings, { id: 'checks-left-out', level: 'warning', text }];
}

async function checkAlone(probe: Probe): Promise<Finding[]> {
  const { board, guide } = probe;
  const { settings, greeting } = board;
  guide.say('Checking the link…');
  await probe.catchUp();
  const heat = heatFinding(board);
  const link = await checkLink(probe, LINK_CHECK_MS);
  const role = roleOf(settings);
  const noisy = role === 'vibration' ? undefined : noiseProblem(await probe.sample(), settings);
  return [
    good('firmware', `The board runs Tactum's firmware ${greeting.firmwareVersion}.`),
    settings.calibrated
      ? good('calibrated', `${quote(board.name)} is calibrated, with the role "${role}".`)
      : problem('not-calibrated').finding,
    ...unmeasured(board),
    ...link.findings,
    ...(heat ? [heat] : []),
    ...(noisy ? [noisy.finding] : []),
  ];
}

function heatFinding({ status }: Board): Finding | undefined {
  if (!status.hot && status.heat < WARM) return undefined;
  const state = status.hot
    ? 'The motor has spent its heat budget, so its force is halved.'
    : `The motor has spent ${Math.round(100 * status.heat)}% of its heat budget.`;
  const remedy = 'Let it rest for a minute, and lower the force gain if this keeps happening.';
  return { id: 'motor-hot', level: 'warning', text: `${state} ${remedy}` };
}

async function checkHandle(probe: Probe, prompts: HandlePrompts): Promise<Finding[]> {
  const { settings } = probe.board;
  const stops = await sweep(probe, prompts, settings);
  const range = settings.calibrated ? await orProblem(() => checkStops(probe.board, stops)) : [];
  const motor = await orProblem(async () => {
    const polarity = await testMotor(probe, prompts, settings, stops, (test) => test.polarity);
    if (settings.calibrated && polarity !== settings.sensorPolarity * settings.motorPolarity) {
      throw new SetupError(
        'wrong-polarity',
        'The motor pushes the opposite way to when it was calibrated, so a spring would run ' +
          'away. Its leads may have been swapped. Calibrate again before you play.',
      );
    }
    return [good('motor', 'The motor has power, and moves the handle both ways.')];
  });
  return [good('sensor', 'The sensor follows the handle.'), ...range, ...motor];
}

function checkStops({ settings }: Board, { negative, positive }: Sweep): Finding[] {
  const zero = zeroBetween(handleAxis(settings), negative, positive);
  const slip = slipOf(zero, settings) * settings.metresPerCount;
  if (Math.abs(slip) > STOP_TOLERANCE_M) return [slipFinding(slip)];
  return [good('range', 'The stops are where they were at calibration.')];
}

async function checkRail(probe: Probe, axis: Axis): Promise<Finding[]> {
  const left = await probe.hold(RAIL_PROMPTS.negative, axis.scale);
  const right = await probe.hold(RAIL_PROMPTS.positive, axis.scale);
  if (Math.abs(travelOf(axis, left, right)) < STOP_TOLERANCE_M) throw problem('frozen-rail');
  zeroBetween(axis, left, right);
  return [good('rail', 'The rail is as long as it was at calibration.')];
}

/** One failed check does not end the others, unless the person has stopped. */
async function orProblem(check: () => Finding[] | Promise<Finding[]>): Promise<Finding[]> {
  try {
    return await check();
  } catch (error) {
    if (error instanceof SetupError && error.id !== 'cancelled') return [error.finding];
    throw error;
  }
}

function good(id: string, text: string): Finding {
  return { id, level: 'good', text };
}
