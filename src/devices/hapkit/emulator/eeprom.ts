import { CRC_BYTES, crc32 } from '../driver/frames.ts';
import { asVersion1, SETTINGS_BYTES, VERSION_1_BYTES } from '../driver/settings.ts';

const EEPROM_BYTES = 1024;
export const SLOT_SPACING = 256;

/** A slot is a generation, a record of version 1 and their CRC. The additions follow it. */
export const VERSION_1_SLOT_BYTES = 1 + VERSION_1_BYTES + CRC_BYTES;
export const SLOT_BYTES = 1 + SETTINGS_BYTES + 2 * CRC_BYTES;

export function blankEeprom(): Uint8Array {
  return new Uint8Array(EEPROM_BYTES).fill(0xff);
}

/** The bytes of a slot, as the firmware writes them. */
export function slotOf(record: Uint8Array, generation: number): Uint8Array {
  const slot = new Uint8Array(SLOT_BYTES);
  const seal = (from: number, to: number): void =>
    new DataView(slot.buffer).setInt32(to, crc32(slot, from, to), true);
  slot.set([generation, ...asVersion1(record)]);
  slot.set(record.subarray(VERSION_1_BYTES), VERSION_1_SLOT_BYTES);
  seal(0, VERSION_1_SLOT_BYTES - CRC_BYTES);
  seal(VERSION_1_SLOT_BYTES - CRC_BYTES, SLOT_BYTES - CRC_BYTES);
  return slot;
}
