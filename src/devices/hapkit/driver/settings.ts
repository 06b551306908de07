import { InputError, quote } from '../../../core/errors.ts';
import { MAX_POSITION_COUNTS, SOFT_STOP_MARGIN_M } from './protocol.ts';

export type Polarity = 1 | -1;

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
  /** At full duty, N. */
  readonly maxForce: number;
  /** The force that is lost before the motor gives any, N. The board adds it back. */
  readonly deadBand: number;
  readonly railMetresPerCount: number;
  /** The rail's ends, from its zero, m. They are equal when there is no rail. */
  readonly railMin: number;
  readonly railMax: number;
  /** The round trip, s. */
  readonly linkDelay: number;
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
};

const SETTINGS_VERSION = 1;
export const SETTINGS_BYTES = 88;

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
  { key: 'deadBand', at: 70, bytes: 2, per: 1e3, min: 0, max: 7.5, unit: 'N' },
  { key: 'railMetresPerCount', at: 72, bytes: 4, per: 1e9, min: 1e-7, max: 0.1, unit: 'm' },
  { key: 'railMin', at: 76, bytes: 4, per: 1e6, min: -10, max: 10, unit: 'm' },
  { key: 'railMax', at: 80, bytes: 4, per: 1e6, min: -10, max: 10, unit: 'm' },
  { key: 'linkDelay', at: 84, bytes: 4, per: 1e6, min: 0, max: 1, unit: 's' },
] as const;

/** The record that a board stores. It throws an `InputError` for settings that cannot work. */
export function encodeSettings(settings: BoardSettings): Uint8Array {
  const refuse = (key: keyof BoardSettings, rule: string): never => {
    throw new InputError(`the board's ${key} is ${quote(settings[key])}, but must be ${rule}`);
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
  if (4 * Math.round(deadBand * 1e3) > Math.round(maxForce * 1e3)) {
    refuse('deadBand', 'at most a quarter of maxForce');
  }
  if (railMax < railMin) refuse('railMax', 'at least railMin');
  if (railMax > railMin && settings.positionSource === 'encoder') {
    refuse('positionSource', 'magnetic, since the rail uses the encoder');
  }
  return record;
}

/** Later versions only add to the record, so this reads those too. */
export function decodeSettings(record: Uint8Array): BoardSettings {
  const view = new DataView(record.buffer, record.byteOffset, SETTINGS_BYTES);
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
  return { ...DEFAULT_SETTINGS, ...settings };
}

export function formatId(id: number): string {
  return id.toString(16).padStart(NO_ID.length, '0');
}

export function randomId(): string {
  return formatId(crypto.getRandomValues(new Uint32Array(1))[0] || 1);
}
