/** What turns a kit's counts into metres, and its duty into newtons. */
import type { Guide } from '../../setup/guide.ts';
import type { BoardSettings } from '../driver/settings.ts';
import { askNumber, askText, choose, MILLIMETRES, readNumber } from './ask.ts';
import { degrees, millimetres } from './wording.ts';

export interface KitSize {
  /** From the pivot to the hand, m. */
  readonly radius: number;
  /** The hand's travel in half a turn of the motor, m. Without it, the swing gives the scale. */
  readonly wrapLength?: number;
  /** What the motor is said to give at full duty, N. Without it, the wrap's length gives that. */
  readonly nominalForce?: number;
  /** What a scale read at full force, N. */
  readonly measuredForce?: number;
}

/** From the kits' own sketches: radii in m, and the torque of their force law in N·m. */
const PRESETS = [
  preset('racing-2024', 'The 2024 racing rig', [0.09, 0.0047625, 0.075], 0.0183),
  preset('hapkit-3', 'Hapkit 3.0, printed', [0.065659, 0.004191, 0.073152], 0.03),
];

const HANDLE_MM = { least: 20, most: 500, ...MILLIMETRES };
const SWING_DEGREES = { least: 20, most: 360, unit: 'degrees', spellings: /(°|deg|degrees?)$/i };
/** With the largest dead band on top, the most still fits the board's record. */
const FULL_FORCE_N = { least: 0.3, most: 12, unit: 'N', spellings: /(N|newtons?)$/i };
const UNKNOWN = 'unknown';

function preset(
  id: string,
  name: string,
  [radius, pulley, sector]: readonly number[],
  torque: number,
): Required<Omit<KitSize, 'measuredForce'>> & { id: string; label: string } {
  const wrapLength = (Math.PI * radius * pulley) / sector;
  const nominalForce = Number(((Math.PI * torque) / wrapLength).toFixed(1));
  const label = `${name} (a handle of ${millimetres(radius)})`;
  return { id, label, radius, wrapLength, nominalForce };
}

/** The size that a board's settings imply. */
export function storedSize(stored: BoardSettings): KitSize {
  const { radius, maxForce, forceLaw, metresPerCount, countsPerWrap } = stored;
  const fullForce = maxForce - stored.deadBand;
  return {
    radius,
    wrapLength: stored.positionSource === 'magnetic' ? metresPerCount * countsPerWrap : undefined,
    nominalForce: forceLaw === 'square' ? maxForce : fullForce,
    measuredForce: stored.forceMeasured ? fullForce : undefined,
  };
}

/** A kit that is not a preset is taken to have the racing rig's motor, N. */
export function nominalForceOf({ nominalForce, radius }: KitSize, wrapLength?: number): number {
  const [usual] = PRESETS;
  const leverage = wrapLength ? usual.wrapLength / wrapLength : usual.radius / radius;
  const force = nominalForce ?? usual.nominalForce * leverage;
  return Math.min(Math.max(force, FULL_FORCE_N.least), FULL_FORCE_N.most);
}

/** In rad. */
export async function askSwing(guide: Guide, offered: number): Promise<number> {
  const text = 'How many degrees does it turn from stop to stop?';
  return ((await askNumber(guide, 'swing', text, degrees(offered), SWING_DEGREES)) * Math.PI) / 180;
}

/** Offers the stored size, if a person ever chose it. A size without a `wrapLength` still needs its swing. */
export async function askSize(guide: Guide, stored: BoardSettings): Promise<KitSize> {
  const before = storedSize(stored);
  const isLike = (one: number, other: number): boolean => Math.abs(one / other - 1) < 0.005;
  const known = PRESETS.find(
    ({ radius, wrapLength }) =>
      isLike(radius, before.radius) && isLike(wrapLength, before.wrapLength ?? wrapLength),
  );
  const choices = [
    ...PRESETS.map(({ id, label }) => ({ id, label })),
    { id: 'measured', label: 'Another size, which I will measure' },
    ...(known ? [] : [{ id: 'stored', label: `As before (${millimetres(before.radius)})` }]),
  ];
  const usualId = known?.id ?? 'stored';
  const as = stored.calibrated && stored.role !== 'vibration' ? 'offered' : 'assumed';
  const id = await choose(guide, 'kit', 'Which kit is it?', choices, usualId, as);
  if (id === usualId) return { ...before, ...known };
  const chosen = PRESETS.find((each) => each.id === id);
  if (chosen) return chosen;
  const text = 'How many millimetres is it from the pivot to where the hand holds it?';
  const usual = Number((1000 * before.radius).toFixed(1));
  return { radius: (await askNumber(guide, 'handle-length', text, usual, HANDLE_MM)) / 1000 };
}

/** In N, or undefined if nobody has measured it. */
export function askFullForce(guide: Guide, offered?: number): Promise<number | undefined> {
  const text =
    "If you have measured the motor's full force at the handle with a scale, how many newtons " +
    'is it? If not, forces will be nominal.';
  return askText(guide, 'full-force', text, offered?.toFixed(2) ?? UNKNOWN, (answer) =>
    /^(unknown|no|none)$/i.test(answer) ? undefined : readNumber(answer, FULL_FORCE_N),
  );
}
