import {
  SLOT_BYTES,
  SLOT_SPACING,
  slotOf,
  VERSION_1_SLOT_BYTES,
} from '../../../src/devices/hapkit/emulator/eeprom.ts';
import {
  decodeSettings,
  DEFAULT_SETTINGS,
  encodeSettings,
  SETTINGS_BYTES,
  SETTINGS_VERSION,
  VERSION_1_BYTES,
} from '../../../src/devices/hapkit/driver/settings.ts';

export const same = (a, b) => a.length === b.length && a.every((byte, at) => byte === b[at]);

const additionsOf = (settings) => encodeSettings(settings).subarray(VERSION_1_BYTES);
const joined = (first, additions) =>
  Uint8Array.of(SETTINGS_VERSION, ...first.subarray(1, VERSION_1_BYTES), ...additions);

/** What firmware/settings.c does. */
export class TwinSettings {
  record = encodeSettings(DEFAULT_SETTINGS);

  private newest = undefined;
  private staged = undefined;
  private bytesLeft = 0;

  constructor(private eeprom) {
    this.load();
  }

  /** A host's record in this version, or undefined if it is refused. */
  accept(payload) {
    if (payload[0] === SETTINGS_VERSION && payload.length >= SETTINGS_BYTES) {
      return payload.subarray(0, SETTINGS_BYTES);
    }
    if (payload[0] !== 1 || payload.length < VERSION_1_BYTES) return undefined;
    const kept = joined(payload, this.record.subarray(VERSION_1_BYTES));
    const [before, after] = [this.record, kept].map(decodeSettings);
    const keys = ['metresPerCount', 'maxForce', 'deadBand'];
    if (keys.every((key) => before[key] === after[key])) return kept;
    const { forceLaw, maxVibration } = before;
    return joined(payload, additionsOf({ ...DEFAULT_SETTINGS, forceLaw, maxVibration }));
  }

  beginSave(record) {
    this.staged = slotOf(record, (this.newest?.generation ?? 0) + 1);
    this.bytesLeft = SLOT_BYTES;
  }

  /** Writes one byte. Returns true once the new record is in use. */
  continueSave() {
    const at = --this.bytesLeft;
    this.eeprom[(this.newest?.slot === 0 ? SLOT_SPACING : 0) + at] = this.staged[at];
    if (at === 0) this.load();
    return at === 0;
  }

  private load() {
    for (const slot of [0, 1]) {
      const bytes = this.eeprom.slice(slot * SLOT_SPACING).subarray(0, SLOT_BYTES);
      const [generation, first] = [bytes[0], bytes.subarray(1)];
      const record = joined(first, bytes.subarray(VERSION_1_SLOT_BYTES, -4));
      const sealed = slotOf(record, generation);
      const matches = (end) => same(bytes.subarray(0, end), sealed.subarray(0, end));
      if (!matches(VERSION_1_SLOT_BYTES)) continue;
      if (this.newest && (generation - this.newest.generation) << 24 <= 0) continue;
      this.newest = { slot, generation };
      this.record = matches(SLOT_BYTES) ? record : joined(first, additionsOf(DEFAULT_SETTINGS));
    }
  }
}
