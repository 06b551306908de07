import { crc32 } from '../driver/frames.ts';
import { SETTINGS_BYTES } from '../driver/settings.ts';

const EEPROM_BYTES = 1024;
export const SLOT_SPACING = 256;

/** A slot is a generation, the settings record, and the CRC of both. */
export const SLOT_BYTES = 1 + SETTINGS_BYTES + 4;

export function blankEeprom(): Uint8Array {
  return new Uint8Array(EEPROM_BYTES).fill(0xff);
}

/** The bytes of a slot, as the firmware writes them. */
export function slotOf(record: Uint8Array, generation: number): Uint8Array {
  const slot = Uint8Array.of(generation, ...record, 0, 0, 0, 0);
  new DataView(slot.buffer).setInt32(SLOT_BYTES - 4, crc32(slot, 0, SLOT_BYTES - 4), true);
  return slot;
}
