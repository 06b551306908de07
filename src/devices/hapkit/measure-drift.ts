import type { MeasuredHandle } from '../driver.ts';
import type { Guide } from '../setup/guide.ts';
import type { Board } from './driver/board.ts';
import { rockHandle } from './setup/identify.ts';
import { Probe } from './setup/probe.ts';
import { roleOf } from './setup/roles.ts';
import { handleAxis, slipOf, zeroBetween } from './setup/stops.ts';
import { handlePrompts } from './setup/wording.ts';

/** A person shows the stops and lets go. An encoder keeps no zero from one day to the next. */
export async function measureDrift(board: Board, guide: Guide): Promise<MeasuredHandle> {
  const { settings } = board;
  const probe = new Probe(board, guide);
  const role = roleOf(settings);
  const prompts = handlePrompts(role === 'vibration' ? 'handle' : role);
  let zero: number | null = null;
  if (settings.positionSource === 'magnetic') {
    const negative = await probe.hold(prompts.negative, settings);
    const positive = await probe.hold(prompts.positive, settings);
    const counts = slipOf(zeroBetween(handleAxis(settings), negative, positive), settings);
    zero = settings.sensorPolarity * counts * settings.metresPerCount;
  }
  await probe.ask(prompts.letGo);
  return { ...(await rockHandle(probe)), zero };
}
