import { readFileSync } from 'node:fs';
import { emulatedPort } from '../../src/devices/hapkit/emulator/index.ts';
import { readIntelHex } from '../../src/devices/hapkit/flash/intel-hex.ts';

const HEX = new URL('../fixtures/firmware-1.0.0.hex', import.meta.url);

export const RELEASED_IMAGE = readIntelHex(readFileSync(HEX, 'utf8'), 'firmware-1.0.0.hex');

/** Like `emulatedPort`, with firmware 1.0.0. */
export function releasedPort(options = {}) {
  return emulatedPort({ ...options, image: RELEASED_IMAGE });
}
