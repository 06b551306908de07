import type { Connection } from './connection.ts';
import { BoardError } from './errors.ts';
import { MESSAGE, PROTOCOL_VERSION } from './protocol.ts';
import { formatId } from './settings.ts';

/** What a board says about itself on connecting. */
export interface Greeting {
  readonly protocolVersion: number;
  /** Such as `1.0.0`. */
  readonly firmwareVersion: string;
  readonly id: string;
  /** Since it booted, s. */
  readonly uptime: number;
  /** The raw counts at the handle's and the rail's zero, if the status says that they are set. */
  readonly handleZero: number;
  readonly railZero: number;
}

const GREETING_BYTES = 20;

/** A reset or a plug can put a few stray bytes on the line. More than this is a program talking. */
const STRAY_BYTES = 8;

const FLASH_HINT = 'run "tactum flash"';

/** Listens before it speaks: to a bootloader or another sketch, our bytes could mean anything. */
export async function greet(connection: Connection, timeoutMs: number): Promise<Greeting> {
  const board = `the board on ${connection.link.name}`;
  const otherFirmware = new BoardError(
    'other-firmware',
    `${board} runs other firmware: ${FLASH_HINT}`,
  );
  if (!(await connection.waitFor(() => connection.framesHeard > 0, timeoutMs))) {
    if (connection.bytesHeard > STRAY_BYTES) throw otherFirmware;
    throw new BoardError('silent', `${board} sends nothing: check the port, or ${FLASH_HINT}`);
  }
  const data = await connection.request(MESSAGE.hello, Uint8Array.of(PROTOCOL_VERSION));
  const protocolVersion = data[0];
  const speaks = `${board} speaks protocol ${protocolVersion}, and this Tactum ${PROTOCOL_VERSION}`;
  if (protocolVersion < PROTOCOL_VERSION) {
    throw new BoardError('old-version', `${speaks}: ${FLASH_HINT}`);
  }
  if (protocolVersion > PROTOCOL_VERSION) {
    throw new BoardError('new-version', `${speaks}: update Tactum, or ${FLASH_HINT}`);
  }
  if (data.length < GREETING_BYTES) throw otherFirmware;
  connection.greeted = true;
  const view = new DataView(data.buffer, data.byteOffset);
  return {
    protocolVersion,
    firmwareVersion: data.subarray(1, 4).join('.'),
    id: formatId(view.getUint32(4, true)),
    uptime: view.getUint32(8, true) / 1000,
    handleZero: view.getInt32(12, true),
    railZero: view.getInt32(16, true),
  };
}
