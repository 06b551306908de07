import type { Guide } from '../../setup/guide.ts';
import type { Board } from '../driver/board.ts';
import { DEFAULT_SETTINGS, encodeSettings, type BoardSettings } from '../driver/settings.ts';
import { askNumber, askText, choose, MILLIMETRES, YES_NO } from './ask.ts';
import { askFullForce, askSize, askSwing, storedSize, type KitSize } from './kit-size.ts';
import { roleOf, ROLES, type Role } from './roles.ts';
import { degrees, millimetres } from './wording.ts';

interface Parts extends Pick<BoardSettings, 'name' | 'positionSource' | 'vibration'> {
  readonly role: Role;
  /** The carriage's travel, m. Zero for no rail. */
  readonly railLength: number;
  /** From stop to stop, rad. It gives the scale where a count has no known size. */
  readonly swing: number;
}

/** What the board cannot measure. */
export interface Build extends Parts, Pick<BoardSettings, 'maxVibration'> {
  readonly size: KitSize;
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

const USUAL_RAIL_M = 0.3;
const RAIL_MM = { least: 50, most: 5000, ...MILLIMETRES };

const SUPPLY_VOLTS = 12;
const RATED_VOLTS = { least: 1, most: 48, unit: 'V', spellings: /(V|volts?)$/i };

/** Each question offers what the board already stores. */
export async function askBuild(guide: Guide, board: Board): Promise<Build> {
  const { settings: stored } = board;
  const parts = await askParts(guide, stored);
  const maxVibration = await askMaxVibration(guide, board, parts.vibration);
  if (parts.role === 'vibration') return { ...parts, maxVibration, size: storedSize(stored) };
  const size = await askSize(guide, stored);
  const needsSwing = parts.positionSource === 'magnetic' && size.wrapLength === undefined;
  const swing = needsSwing ? await askSwing(guide, parts.swing) : parts.swing;
  const measuredForce = board.hasOlderFirmware
    ? undefined
    : await askFullForce(guide, size.measuredForce);
  return { ...parts, maxVibration, swing, size: { ...size, measuredForce } };
}

/** The duty at which the vibration motors get their rated voltage on average, 0 to 1. */
export async function askMaxVibration(
  guide: Guide,
  { settings, hasOlderFirmware }: Board,
  output: BoardSettings['vibration'],
): Promise<number> {
  if (output === 'none' || hasOlderFirmware) return settings.maxVibration;
  const text =
    `How many volts are the vibration motors rated for? They will get no more than that from a ` +
    `${SUPPLY_VOLTS} V supply. If they have a supply of their own voltage, answer ${SUPPLY_VOLTS}.`;
  const offered = Math.max(Number((settings.maxVibration * SUPPLY_VOLTS).toFixed(1)), 1);
  const volts = await askNumber(guide, 'vibration-volts', text, offered, RATED_VOLTS);
  return Math.min(volts / SUPPLY_VOLTS, 1);
}

async function askParts(guide: Guide, stored: BoardSettings): Promise<Parts> {
  const role = await choose(guide, 'role', 'What is this board for?', ROLES, roleOf(stored));
  const offeredName = stored.name || `Hapkit ${role}`;
  const name = await askText(guide, 'name', 'What shall it be called?', offeredName, readName);
  const { positionSource, vibration } = stored;
  const known: Parts = {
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
  known: Parts,
  expectRail: boolean,
): Promise<Partial<Parts>> {
  const what = 'What measures the angle?';
  const positionSource = await choose(guide, 'sensor', what, SENSORS, known.positionSource);
  if (positionSource === 'encoder') {
    return { positionSource, railLength: 0, swing: await askSwing(guide, known.swing) };
  }
  const offered = expectRail || known.railLength > 0 ? 'yes' : 'no';
  const rail = await choose(guide, 'rail', 'Does it slide on a rail?', YES_NO, offered);
  if (rail === 'no') return { positionSource, railLength: 0 };
  const text = 'How many millimetres does the carriage travel from end to end?';
  const usual = Math.round(1000 * (known.railLength || USUAL_RAIL_M));
  const length = await askNumber(guide, 'rail-length', text, usual, RAIL_MM);
  return { positionSource, railLength: length / 1000 };
}

function partsOf({ positionSource, swing, railLength, vibration }: Parts): string {
  const sensor =
    positionSource === 'magnetic'
      ? "the kit's magnetic sensor"
      : `an encoder, ${degrees(swing)}° of travel`;
  const rail = railLength > 0 ? `a rail of ${millimetres(railLength)}` : 'no rail';
  const output = vibration === 'm2' ? 'M2' : 'D9 and D10';
  const motors = vibration === 'none' ? 'no vibration motors' : `vibration motors on ${output}`;
  return `${sensor}, ${rail} and ${motors}`;
}

/** A name that cannot be stored is refused now, and not after all the measuring. */
function readName(name: string): string {
  encodeSettings({ ...DEFAULT_SETTINGS, name });
  return name;
}
