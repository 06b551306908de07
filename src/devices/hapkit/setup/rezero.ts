import type { Board } from '../driver/board.ts';
import { problem } from './errors.ts';
import type { Finding, Guide } from '../../setup/guide.ts';
import { Probe } from './probe.ts';
import { roleOf } from './roles.ts';
import { handleAxis, railAxis, slipFinding, slipOf, STOP_TOLERANCE_M } from './stops.ts';
import { travelOf, zeroBetween, zeroFrom, type Axis } from './stops.ts';
import { requireMovement } from './sweep.ts';
import { handlePrompts, RAIL_PROMPTS, type HandlePrompts } from './wording.ts';

/** Moving this far the right way shows that the person took part and that the sensor works, m. */
const CONVINCING_M = 0.01;

/**
 * Sets the zeros from one stop each, and asks for the other stop only when in doubt. It never
 * drives the motor, and a throw leaves the zeros as they were.
 */
export async function rezero(board: Board, guide: Guide): Promise<Finding[]> {
  const role = roleOf(board.settings);
  if (role === 'vibration') return [];
  if (!board.settings.calibrated) throw problem('not-calibrated');
  const probe = new Probe(board, guide);
  const axis = railAxis(board.settings);
  const rail = axis && (await zeroRail(probe, axis));
  const { zero, slip } = await zeroHandle(probe, handlePrompts(role));
  await board.setZero({ handle: zero, rail });
  const zeroed: Finding = { id: 'zeroed', level: 'good', text: 'The zero is set. You can let go.' };
  return slip === undefined ? [zeroed] : [slipFinding(slip), zeroed];
}

/** `slip` is in m, and only there if the cable has slipped. */
async function zeroHandle(
  probe: Probe,
  prompts: HandlePrompts,
): Promise<{ zero: number; slip?: number }> {
  const { settings, status } = probe.board;
  const axis = handleAxis(settings);
  await probe.catchUp();
  const oldZero = status.counts - settings.sensorPolarity * status.position;
  const slipAt = (zero: number): number => {
    // A zero that is still set also shows whole wraps, and an encoder's slip.
    const sinceZeroed = status.zeroed ? zero - oldZero : 0;
    const counts = Math.max(Math.abs(slipOf(zero, settings)), Math.abs(sinceZeroed));
    return counts * settings.metresPerCount;
  };

  const start = await probe.sample();
  const negative = await probe.hold(prompts.negative, settings);
  let zero = zeroFrom(axis, negative, axis.negativeStop);
  if (travelOf(axis, negative, start) < CONVINCING_M || slipAt(zero) > STOP_TOLERANCE_M) {
    const positive = await probe.hold(prompts.positive, settings);
    await requireMovement(probe, prompts, settings, [negative, positive]);
    zero = zeroBetween(axis, negative, positive);
  }
  if (slipAt(zero) > STOP_TOLERANCE_M) return { zero, slip: slipAt(zero) };
  // The stop says which wrap, and the sensor says where in it, however hard the hand presses.
  return { zero: zero - slipOf(zero, settings) };
}

async function zeroRail(probe: Probe, axis: Axis): Promise<number> {
  await probe.catchUp();
  const start = await probe.sample();
  const left = await probe.hold(RAIL_PROMPTS.negative, axis.scale);
  if (travelOf(axis, left, start) >= CONVINCING_M) return zeroFrom(axis, left, axis.negativeStop);
  const right = await probe.hold(RAIL_PROMPTS.positive, axis.scale);
  if (Math.abs(travelOf(axis, left, right)) < CONVINCING_M) throw problem('frozen-rail');
  return zeroBetween(axis, left, right);
}
