import { InputError, messageOf, quote } from '../../../core/errors.ts';
import { parseTypedNumber } from '../../../core/number-text.ts';
import { DEFAULT_SETTINGS, encodeSettings, type BoardSettings } from '../driver/settings.ts';
import type { Guide } from '../../setup/guide.ts';
import { roleOf, ROLES, type Role } from './roles.ts';
import { degrees, millimetres } from './wording.ts';

/** What cannot be measured. */
export interface Build extends Pick<BoardSettings, 'name' | 'positionSource' | 'vibration'> {
  readonly role: Role;
  /** The carriage's travel, m. Zero for no rail. */
  readonly railLength: number;
  /** From stop to stop, rad. Only an encoder needs it, since its counts have no known size. */
  readonly swing: number;
}

const SENSORS = [
  { id: 'magnetic', label: "The kit's magnetic sensor" },
  { id: 'encoder', label: 'An encoder on D2 and D3' },
] as const;

const VIBRATION = [
  { id: 'none', label: 'There are none' },
  { id: 'm2', label: 'On the M2 terminals' },
  { id: 'd9-d10', label: 'On D9 and D10' },
] as const;

const YES_NO = [
  { id: 'yes', label: 'Yes' },
  { id: 'no', label: 'No' },
] as const;

const USUAL_RAIL_M = 0.3;
const TRIES = 3;

/** Each question offers what the board already stores. */
export async function askBuild(guide: Guide, stored: BoardSettings): Promise<Build> {
  const role = await choose(guide, 'role', 'What is this board for?', ROLES, roleOf(stored));
  const offeredName = stored.name || `Hapkit ${role}`;
  const name = await askText(guide, 'name', 'What shall it be called?', offeredName, readName);
  const { positionSource, vibration } = stored;
  const known: Build = {
    name,
    role,
    positionSource,
    vibration,
    railLength: stored.railMax - stored.railMin,
    swing: stored.calibrated ? stored.range / stored.radius : Math.PI / 2,
  };
  const where = 'Where are the vibration motors wired?';
  if (role === 'vibration') {
    const offered = vibration === 'none' ? 'd9-d10' : vibration;
    const output = await choose(guide, 'vibration', where, VIBRATION.slice(1), offered);
    return { ...known, vibration: output, railLength: 0 };
  }

  // A new balancing rig is never a plain kit, so asking whether it is would waste a step.
  const isNewRig = role === 'balance' && stored.role !== role;
  const same = `Does it have ${partsOf(known)}?`;
  if (!isNewRig && (await choose(guide, 'parts', same, YES_NO, 'yes')) === 'yes') return known;
  return {
    ...known,
    ...(await askSensors(guide, known, isNewRig)),
    vibration: await choose(guide, 'vibration', where, VIBRATION, vibration),
  };
}

/** The board has one encoder input, so a rail and an encoder on the handle exclude each other. */
async function askSensors(
  guide: Guide,
  known: Build,
  expectRail: boolean,
): Promise<Partial<Build>> {
  const what = 'What measures the angle?';
  const positionSource = await choose(guide, 'sensor', what, SENSORS, known.positionSource);
  if (positionSource === 'encoder') {
    const text = 'How many degrees does it turn from stop to stop?';
    const swing = await askNumber(guide, 'swing', text, degrees(known.swing), [20, 360]);
    return { positionSource, railLength: 0, swing: (swing * Math.PI) / 180 };
  }
  const offered = expectRail || known.railLength > 0 ? 'yes' : 'no';
  const rail = await choose(guide, 'rail', 'Does it slide on a rail?', YES_NO, offered);
  if (rail === 'no') return { positionSource, railLength: 0 };
  const text = 'How many millimetres does the carriage travel from end to end?';
  const usual = Math.round(1000 * (known.railLength || USUAL_RAIL_M));
  const length = await askNumber(guide, 'rail-length', text, usual, [50, 5000]);
  return { positionSource, railLength: length / 1000 };
}

function partsOf({ positionSource, swing, railLength, vibration }: Build): string {
  const sensor =
    positionSource === 'magnetic'
      ? "the kit's magnetic sensor"
      : `an encoder, ${degrees(swing)}° of travel`;
  const rail = railLength > 0 ? `a rail of ${millimetres(railLength)}` : 'no rail';
  const output = vibration === 'm2' ? 'M2' : 'D9 and D10';
  const motors = vibration === 'none' ? 'no vibration motors' : `vibration motors on ${output}`;
  return `${sensor}, ${rail} and ${motors}`;
}

async function choose<Id extends string>(
  guide: Guide,
  id: string,
  text: string,
  choices: readonly { readonly id: Id; readonly label: string }[],
  offered: Id,
): Promise<Id> {
  const answer = await guide.ask({ id, text, choices, offered });
  const choice = choices.find((each) => each.id === answer);
  if (!choice) throw new InputError(`${quote(answer)} is no answer to "${text}"`);
  return choice.id;
}

/** An empty answer takes what is offered. If `read` throws, it asks again and says why. */
async function askText<Value>(
  guide: Guide,
  id: string,
  text: string,
  typed: string,
  read: (answer: string) => Value,
): Promise<Value> {
  for (let tries = 1, why = ''; ; tries++) {
    const answer = await guide.ask({ id, text: why + text, typed });
    try {
      return read(answer.trim() || typed);
    } catch (error) {
      if (tries === TRIES) throw error;
      why = `That will not do: ${messageOf(error)}. `;
    }
  }
}

function askNumber(
  guide: Guide,
  id: string,
  text: string,
  offered: number,
  [least, most]: readonly [number, number],
): Promise<number> {
  return askText(guide, id, text, String(offered), (answer) => {
    const value = parseTypedNumber(answer.replace(id === 'swing' ? /°$/ : /mm$/i, '').trim());
    if (value >= least && value <= most) return value;
    throw new InputError(`${quote(answer)} is not a number from ${least} to ${most}`);
  });
}

/** A name that cannot be stored is refused now, and not after all the measuring. */
function readName(name: string): string {
  encodeSettings({ ...DEFAULT_SETTINGS, name });
  return name;
}
