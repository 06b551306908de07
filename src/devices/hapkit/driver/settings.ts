import type { StiffnessLimit } from '../../../core/device.ts';
import { InputError, quote } from '../../../core/errors.ts';
import {
  FULL_DUTY,
  MAX_DEAD_BAND_SHARE,
  MAX_POSITION_COUNTS,
  SOFT_STOP_MARGIN_M,
  VERSION_1_MAX_SHARE,
} from './protocol.ts';

export type Polarity = 1 | -1;

/** Whether the motor's force goes with the square of its duty, or with the duty itself. */
export type ForceLaw = 'square' | 'linear';

const POSITION_SOURCES = ['magnetic', 'encoder'] as const;
const VIBRATION_OUTPUTS = ['none', 'm2', 'd9-d10'] as const;

/** What a board keeps in its EEPROM. */
export interface BoardSettings {
  /** Eight hexadecimal digits. It is `NO_ID` until settings are first written. */
  readonly id: string;
  /** Up to 24 bytes of UTF-8. */
  readonly name: string;
  /** What the board does in a rig, in up to 16 bytes of UTF-8. */
  readonly role: string;
  /** Until this is true the board renders no Feel. */
  readonly calibrated: boolean;
  /** 1 when the raw count rises as the handle moves the positive way. */
  readonly sensorPolarity: Polarity;
  /** 1 when a positive test push moves the handle the positive way. */
  readonly motorPolarity: Polarity;
  /** 1 when the encoder's count rises as the rail moves the positive way. */
  readonly railPolarity: Polarity;
  readonly positionSource: (typeof POSITION_SOURCES)[number];
  readonly vibration: (typeof VIBRATION_OUTPUTS)[number];
  readonly countsPerWrap: number;
  /** The magnetic sensor's reading at the centre. It changes if the cable slips. */
  readonly centreReading: number;
  /** Handle travel for one count, m. */
  readonly metresPerCount: number;
  /** Between the hard stops, m. */
  readonly range: number;
  /** From the negative hard stop to the zero, m. */
  readonly centre: number;
  /** From the pivot to the hand, m. */
  readonly radius: number;
  /** At full duty, before the dead band is lost, N: F = maxForce · law(duty) − deadBand. */
  readonly maxForce: number;
  /** The force that is lost before the motor gives any, N. The board adds it back. */
  readonly deadBand: number;
  readonly railMetresPerCount: number;
  /** The rail's ends, from its zero, m. They are equal when there is no rail. */
  readonly railMin: number;
  readonly railMax: number;
  /** The round trip, s. */
  readonly linkDelay: number;

  // Version 2 of the record adds these. A record of version 1 gets the defaults.
  readonly forceLaw: ForceLaw;
  /** The board never gives the vibration motors more duty than this, from 0 to 1. */
  readonly maxVibration: number;
  /** False when `maxForce` is a nominal figure, so that every force is nominal too. */
  readonly forceMeasured: boolean;
  /** False when the dead band and the law were found at another PWM frequency, or never. */
  readonly motorMeasured: boolean;
  /** Up to four, in rising order of damping, from no damping. Empty until they are measured. */
  readonly stiffnessLimits: readonly StiffnessLimit[];
}

/** The share of the full force that a duty of up to ±255 gives under a law, without its sign. */
export function shareOfDuty(duty: number, law: ForceLaw): number {
  const share = Math.abs(duty) / FULL_DUTY;
  return law === 'linear' ? share : share * share;
}

export const NO_ID = '00000000';

/** What a board with a blank EEPROM reports: today's kit, not yet calibrated. */
export const DEFAULT_SETTINGS: BoardSettings = {
  id: NO_ID,
  name: '',
  role: '',
  calibrated: false,
  sensorPolarity: 1,
  motorPolarity: 1,
  railPolarity: 1,
  positionSource: 'magnetic',
  vibration: 'none',
  countsPerWrap: 920,
  centreReading: 0,
  metresPerCount: 19.5e-6,
  range: 0.14,
  centre: 0.07,
  radius: 0.09,
  maxForce: 3.2,
  deadBand: 0,
  railMetresPerCount: 20e-6,
  railMin: 0,
  railMax: 0,
  linkDelay: 0.004,
  forceLaw: 'square',
  // Common vibration motors are rated for 3 V, and the supply has 12 V.
  maxVibration: 0.25,
  forceMeasured: false,
  motorMeasured: false,
  stiffnessLimits: [],
};

export const SETTINGS_VERSION = 2;
export const SETTINGS_BYTES = 110;
export const VERSION_1_BYTES = 88;
export const MAX_STIFFNESS_LIMITS = 4;

const ID_AT = 1;
const TEXTS = [
  { key: 'name', at: 5, bytes: 24 },
  { key: 'role', at: 29, bytes: 16 },
] as const;
const FLAGS_AT = 45;
const CALIBRATED_FLAG = 1;
/** Their flags, from bit 1 on, are set for −1. */
const POLARITIES = ['sensorPolarity', 'motorPolarity', 'railPolarity'] as const;
const CHOICES = [
  { key: 'positionSource', at: 46, options: POSITION_SOURCES },
  { key: 'vibration', at: 47, options: VIBRATION_OUTPUTS },
] as const;
/** Each is stored as a whole number of 1/`per` of its unit. */
const NUMBERS = [
  { key: 'countsPerWrap', at: 48, bytes: 2, per: 1, min: 256, max: 1024, unit: 'counts' },
  { key: 'centreReading', at: 50, bytes: 2, per: 1, min: 0, max: 1023, unit: 'counts' },
  { key: 'metresPerCount', at: 52, bytes: 4, per: 1e9, min: 5e-6, max: 400e-6, unit: 'm' },
  { key: 'range', at: 56, bytes: 4, per: 1e6, min: 0.01, max: 1, unit: 'm' },
  { key: 'centre', at: 60, bytes: 4, per: 1e6, min: 0, max: 1, unit: 'm' },
  { key: 'radius', at: 64, bytes: 4, per: 1e6, min: 0.005, max: 1, unit: 'm' },
  { key: 'maxForce', at: 68, bytes: 2, per: 1e3, min: 0.1, max: 30, unit: 'N' },
  { key: 'deadBand', at: 70, bytes: 2, per: 1e3, min: 0, max: 18, unit: 'N' },
  { key: 'railMetresPerCount', at: 72, bytes: 4, per: 1e9, min: 1e-7, max: 0.1, unit: 'm' },
  { key: 'railMin', at: 76, bytes: 4, per: 1e6, min: -10, max: 10, unit: 'm' },
  { key: 'railMax', at: 80, bytes: 4, per: 1e6, min: -10, max: 10, unit: 'm' },
  { key: 'linkDelay', at: 84, bytes: 4, per: 1e6, min: 0, max: 1, unit: 's' },
] as const;

const DEAD_BAND_AT = 70;

const MOTOR_FLAGS_AT = 88;
const MOTOR_FLAG = { linear: 1, forceMeasured: 2, motorMeasured: 4 } as const;
const MAX_VIBRATION_AT = 89;
const MORE_DEAD_BAND_AT = 91;
const LIMIT_COUNT_AT = 93;
/** Each limit is a damping in mN·s/m and then a stiffness in N/m, of two bytes each. */
const LIMITS_AT = 94;
const LIMIT_BYTES = 4;
export const MAX_STORED_LIMIT: StiffnessLimit = { damping: 65, stiffness: 65_000 };

function refusal(settings: BoardSettings, key: keyof BoardSettings, rule: string): InputError {
  return new InputError(`the board's ${key} is ${quote(settings[key])}, but must be ${rule}`);
}

/** The record that a board stores. It throws an `InputError` for settings that cannot work. */
export function encodeSettings(settings: BoardSettings): Uint8Array {
  const refuse = (key: keyof BoardSettings, rule: string): never => {
    throw refusal(settings, key, rule);
  };
  const record = new Uint8Array(SETTINGS_BYTES);
  const view = new DataView(record.buffer);
  record[0] = SETTINGS_VERSION;
  if (!/^[0-9a-f]{8}$/i.test(settings.id)) refuse('id', 'eight hexadecimal digits');
  view.setUint32(ID_AT, parseInt(settings.id, 16), true);
  for (const { key, at, bytes } of TEXTS) {
    const text = new TextEncoder().encode(settings[key]);
    if (text.length > bytes) refuse(key, `at most ${bytes} bytes long`);
    if (/\p{Cc}/u.test(settings[key])) refuse(key, 'free of control characters');
    record.set(text, at);
  }
  if (settings.calibrated) record[FLAGS_AT] = CALIBRATED_FLAG;
  POLARITIES.forEach((key, index) => {
    if (Math.abs(settings[key]) !== 1) refuse(key, '1 or -1');
    if (settings[key] < 0) record[FLAGS_AT] |= 2 << index;
  });
  for (const { key, at, options } of CHOICES) {
    const index = options.findIndex((option) => option === settings[key]);
    record[at] = index >= 0 ? index : refuse(key, `one of ${options.join(', ')}`);
  }
  for (const { key, at, bytes, per, min, max, unit } of NUMBERS) {
    const value = settings[key];
    if (!(value >= min && value <= max)) refuse(key, `from ${min} to ${max} ${unit}`);
    if (bytes === 2) view.setInt16(at, Math.round(value * per), true);
    else view.setInt32(at, Math.round(value * per), true);
  }

  const { range, centre, metresPerCount, deadBand, maxForce, railMin, railMax } = settings;
  if (Math.min(centre, range - centre) <= SOFT_STOP_MARGIN_M) {
    refuse('centre', `more than ${SOFT_STOP_MARGIN_M} m inside each end of the range`);
  }
  if (Math.max(centre, range - centre) / metresPerCount > MAX_POSITION_COUNTS) {
    refuse('range', `at most ${MAX_POSITION_COUNTS} counts either side of the centre`);
  }
  if (deadBand > MAX_DEAD_BAND_SHARE * maxForce) {
    refuse('deadBand', `at most ${100 * MAX_DEAD_BAND_SHARE}% of maxForce`);
  }
  if (railMax < railMin) refuse('railMax', 'at least railMin');
  if (railMax > railMin && settings.positionSource === 'encoder') {
    refuse('positionSource', 'magnetic, since the rail uses the encoder');
  }
  encodeAdditions(settings, view);
  return record;
}

function encodeAdditions(settings: BoardSettings, view: DataView): void {
  const { forceLaw, maxVibration, stiffnessLimits } = settings;
  if (!['square', 'linear'].includes(forceLaw)) {
    throw refusal(settings, 'forceLaw', 'square or linear');
  }
  if (!(maxVibration >= 0 && maxVibration <= 1)) {
    throw refusal(settings, 'maxVibration', 'from 0 to 1');
  }
  view.setUint8(
    MOTOR_FLAGS_AT,
    (forceLaw === 'linear' ? MOTOR_FLAG.linear : 0) |
      (settings.forceMeasured ? MOTOR_FLAG.forceMeasured : 0) |
      (settings.motorMeasured ? MOTOR_FLAG.motorMeasured : 0),
  );
  view.setUint16(MAX_VIBRATION_AT, Math.round(maxVibration * 1e3), true);

  // The first part stays a valid record of version 1, whose dead band is smaller.
  const fullMn = Math.round(settings.maxForce * 1e3);
  const wholeMn = Math.min(
    view.getUint16(DEAD_BAND_AT, true),
    Math.floor(MAX_DEAD_BAND_SHARE * fullMn),
  );
  const firstMn = Math.min(wholeMn, Math.floor(VERSION_1_MAX_SHARE * fullMn));
  view.setUint16(DEAD_BAND_AT, firstMn, true);
  view.setUint16(MORE_DEAD_BAND_AT, wholeMn - firstMn, true);

  if (stiffnessLimits.length > MAX_STIFFNESS_LIMITS || !stiffnessLimits.every(isStorable)) {
    const { damping, stiffness } = MAX_STORED_LIMIT;
    const points = `at most ${MAX_STIFFNESS_LIMITS} points of up to ${stiffness} N/m`;
    const rule = `${points}, with dampings that rise from 0 to at most ${damping} N·s/m`;
    throw refusal(settings, 'stiffnessLimits', rule);
  }
  view.setUint8(LIMIT_COUNT_AT, stiffnessLimits.length);
  stiffnessLimits.forEach(({ damping, stiffness }, index) => {
    view.setUint16(LIMITS_AT + index * LIMIT_BYTES, Math.round(damping * 1e3), true);
    view.setUint16(LIMITS_AT + index * LIMIT_BYTES + 2, Math.round(stiffness), true);
  });
}

function isStorable(
  { damping, stiffness }: StiffnessLimit,
  index: number,
  all: readonly StiffnessLimit[],
): boolean {
  const rises =
    index === 0
      ? damping === 0
      : Math.round(damping * 1e3) > Math.round(all[index - 1].damping * 1e3);
  return (
    rises &&
    damping <= MAX_STORED_LIMIT.damping &&
    stiffness >= 0 &&
    stiffness <= MAX_STORED_LIMIT.stiffness
  );
}

/** The part of a record that firmware 1.0.0 knows. */
export function asVersion1(record: Uint8Array): Uint8Array {
  return record.slice(0, VERSION_1_BYTES).fill(1, 0, 1);
}

/** Later versions only add to the record, so this reads those too. */
export function decodeSettings(record: Uint8Array): BoardSettings {
  const view = new DataView(record.buffer, record.byteOffset, record.length);
  const settings: Record<string, unknown> = {
    id: formatId(view.getUint32(ID_AT, true)),
    calibrated: (record[FLAGS_AT] & CALIBRATED_FLAG) !== 0,
  };
  for (const { key, at, bytes } of TEXTS) {
    const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
    settings[key] = decoder.decode(record.subarray(at, at + bytes)).split('\0')[0];
  }
  POLARITIES.forEach((key, index) => (settings[key] = record[FLAGS_AT] & (2 << index) ? -1 : 1));
  for (const { key, at, options } of CHOICES) settings[key] = options.at(record[at]) ?? options[0];
  for (const { key, at, bytes, per } of NUMBERS) {
    settings[key] = (bytes === 2 ? view.getInt16(at, true) : view.getInt32(at, true)) / per;
  }
  const first = { ...DEFAULT_SETTINGS, ...settings };
  const hasAdditions = record[0] >= SETTINGS_VERSION && record.length >= SETTINGS_BYTES;
  const all = Object.entries(hasAdditions ? { ...first, ...decodeAdditions(view) } : first);
  // Each spread has a shape of its own in V8, which boxes numbers that it reads from several shapes.
  return Object.fromEntries(all) as unknown as BoardSettings;
}

function decodeAdditions(view: DataView): Partial<BoardSettings> {
  const word = (at: number): number => view.getUint16(at, true);
  const flags = view.getUint8(MOTOR_FLAGS_AT);
  const length = Math.min(view.getUint8(LIMIT_COUNT_AT), MAX_STIFFNESS_LIMITS);
  return {
    forceLaw: flags & MOTOR_FLAG.linear ? 'linear' : 'square',
    forceMeasured: (flags & MOTOR_FLAG.forceMeasured) !== 0,
    motorMeasured: (flags & MOTOR_FLAG.motorMeasured) !== 0,
    maxVibration: word(MAX_VIBRATION_AT) / 1e3,
    deadBand: (word(DEAD_BAND_AT) + word(MORE_DEAD_BAND_AT)) / 1e3,
    stiffnessLimits: Array.from({ length }, (_, index) => ({
      damping: word(LIMITS_AT + index * LIMIT_BYTES) / 1e3,
      stiffness: word(LIMITS_AT + index * LIMIT_BYTES + 2),
    })),
  };
}

export function formatId(id: number): string {
  return id.toString(16).padStart(NO_ID.length, '0');
}

export function randomId(): string {
  return formatId(crypto.getRandomValues(new Uint32Array(1))[0] || 1);
}
