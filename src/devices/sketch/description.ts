/** What a board says that it is made of, as its sketch states it. */
import type { Connection } from '../hapkit/driver/connection.ts';
import { MESSAGE } from '../hapkit/driver/protocol.ts';
import { SetupError } from '../setup/setup-error.ts';
import { PayloadReader } from './payload.ts';

/** By their numbers on the wire. */
const KINDS = [
  'unshaped',
  'linear',
  'rotary',
  'endless',
  'point',
  'button',
  'sensor',
  'vibration',
] as const;

const JOINT = { hasMotor: 1, hasSensor: 2 } as const;

export interface JointDescription {
  readonly hasMotor: boolean;
  readonly hasSensor: boolean;
  /** In a metre, or in a turn. A negative number reverses the sensor. */
  readonly counts: number;
  /** At the hand, at home: m with the sensor's sign, and N. */
  readonly metresPerCount: number;
  readonly maxForce: number;
}

/** On an axis that turns, the units are N·m, kg·m² and rad. Otherwise they are N, kg and m. */
export interface HandleDescription {
  readonly kind: 'unshaped' | 'linear' | 'rotary' | 'endless' | 'point';
  readonly name: string;
  readonly travel: number;
  /** m, or 1 if it does not turn. */
  readonly radius: number;
  readonly maxForce: number;
  readonly continuousForce: number;
  readonly mass: number;
  readonly damping: number;
  /** These two are 0 unless the sketch states them. */
  readonly maxStiffness: number;
  readonly maxSpeed: number;
  readonly joints: readonly JointDescription[];
}

export interface PlainDescription {
  readonly kind: 'button' | 'sensor' | 'vibration';
  readonly name: string;
  readonly unit?: string;
}

export type PartDescription = HandleDescription | PlainDescription;

export interface Description {
  readonly name: string;
  /** The servo's, Hz. */
  readonly rate: number;
  /** The time that the board needs for each byte that it is sent, µs. */
  readonly microsPerByte: number;
  /** The number of a mistake that the library itself found, or 0. */
  readonly mistake: number;
  readonly parts: readonly PartDescription[];
}

export function isHandle(part: PartDescription): part is HandleDescription {
  return 'joints' in part;
}

export function hasMotor({ joints }: HandleDescription): boolean {
  return joints.some((joint) => joint.hasMotor);
}

const SLIDING_UNITS = {
  length: 'm',
  force: 'N',
  massName: 'mass',
  mass: 'kg',
  damping: 'N·s/m',
  stiffness: 'N/m',
  speed: 'm/s',
};

const TURNING_UNITS: typeof SLIDING_UNITS = {
  length: 'rad',
  force: 'N·m',
  massName: 'inertia',
  mass: 'kg·m²',
  damping: 'N·m·s/rad',
  stiffness: 'N·m/rad',
  speed: 'rad/s',
};

/** Those in which its sketch states it. */
export function unitsOf({ kind }: HandleDescription): typeof SLIDING_UNITS {
  return kind === 'rotary' || kind === 'endless' ? TURNING_UNITS : SLIDING_UNITS;
}

/** Asks for the board's own entry, and then for each part's. */
export async function askDescription(connection: Connection): Promise<Description> {
  const ask = async (index: number): Promise<PayloadReader> => {
    const data = await connection.request(MESSAGE.describe, Uint8Array.of(index));
    return new PayloadReader(new DataView(data.buffer, data.byteOffset, data.length));
  };
  try {
    const own = await ask(0);
    const [count, mistake, microsPerByte, rate] = [own.u8(), own.u8(), own.u8(), own.f32()];
    const name = own.text();
    const parts: PartDescription[] = [];
    for (let index = 1; index <= count; index++) parts.push(readPart(await ask(index)));
    return { name, rate, microsPerByte, mistake, parts };
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new SetupError(
      'bad-sketch',
      `The board on ${connection.link.name} describes itself in a way that this Tactum cannot ` +
        'read. Update Tactum, or build the sketch with the library that comes with this one.',
    );
  }
}

/** Throws a `RangeError` for an entry that is cut short, or of an unknown kind. */
function readPart(from: PayloadReader): PartDescription {
  const kind = KINDS.at(from.u8());
  const name = from.text();
  if (kind === 'button' || kind === 'vibration') return { kind, name };
  if (kind === 'sensor') return { kind, name, unit: from.text() };
  const length = from.u8();
  const isPossible = kind === 'point' ? length === 2 || length === 3 : length === 1;
  if (!kind || !isPossible) throw new RangeError('unknown part');
  // A float cannot hold 0.02, and seven digits give back what the sketch says.
  const stated = (): number => Number(from.f32().toPrecision(7));
  return {
    kind,
    name,
    travel: stated(),
    radius: stated(),
    maxForce: stated(),
    continuousForce: stated(),
    mass: stated(),
    damping: stated(),
    maxStiffness: stated(),
    maxSpeed: stated(),
    joints: Array.from({ length }, () => {
      const flags = from.u8();
      return {
        hasMotor: (flags & JOINT.hasMotor) !== 0,
        hasSensor: (flags & JOINT.hasSensor) !== 0,
        counts: from.f32(),
        metresPerCount: from.f24(),
        maxForce: from.f24(),
      };
    }),
  };
}
