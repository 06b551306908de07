import type { SerialLink } from '../../transport/link.ts';
import { Connection } from './connection.ts';
import { BoardError } from './errors.ts';
import { LIBRARY_PROTOCOL_VERSION, MESSAGE, PROTOCOL_VERSION } from './protocol.ts';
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

/** It is longer than a bootloader's silence after a reset. */
const LISTEN_MS = 4000;

/** A sketch that says it is starting may be aligning a motor, which takes some seconds. */
const STARTING_MS = 30_000;

/** Greets a board, and goes on to `next` with its reply. If anything fails, it closes the link. */
export async function connectOver<Opened>(
  link: SerialLink,
  next: (connection: Connection, reply: Uint8Array) => Promise<Opened>,
  timeoutMs = LISTEN_MS,
): Promise<Opened> {
  try {
    // Some boards with native USB send nothing without these. Set together, they reset no ESP32.
    await link.setSignals({ dtr: true, rts: true });
    const connection = new Connection(link);
    return await next(connection, await greet(connection, timeoutMs));
  } catch (error) {
    await link.close();
    throw error;
  }
}

/** Listens before it speaks: to a bootloader or another sketch, our bytes could mean anything. */
export async function greet(connection: Connection, timeoutMs: number): Promise<Uint8Array> {
  const board = `the board on ${connection.link.name}`;
  if (!(await connection.waitFor(() => connection.framesHeard > 0, timeoutMs))) {
    if (connection.bytesHeard > STRAY_BYTES) throw otherFirmware(connection);
    throw new BoardError('silent', `${board} sends nothing: check the port, or ${FLASH_HINT}`);
  }
  if (!(await connection.waitFor(() => !connection.isStarting, STARTING_MS))) {
    throw new BoardError('stuck-sketch', `the sketch on ${connection.link.name} never got going`);
  }
  const reply = await connection.request(MESSAGE.hello, Uint8Array.of(PROTOCOL_VERSION));
  const [version] = reply;
  const speaks = `${board} speaks protocol ${version}, which this Tactum does not`;
  if (version < PROTOCOL_VERSION) throw new BoardError('old-version', `${speaks}: ${FLASH_HINT}`);
  if (version > LIBRARY_PROTOCOL_VERSION) {
    if (connection.runsLibrary) throw new BoardError('new-version', speaks, true);
    throw new BoardError('new-version', `${speaks}: update Tactum, or ${FLASH_HINT}`);
  }
  connection.greeted = true;
  return reply;
}

function otherFirmware({ link }: Connection): BoardError {
  const message = `the board on ${link.name} runs other firmware: ${FLASH_HINT}`;
  return new BoardError('other-firmware', message);
}

/** Reads the reply of a Hapkit's firmware to a hello. */
export function greetingOf(connection: Connection, data: Uint8Array): Greeting {
  const [protocolVersion] = data;
  if (protocolVersion === LIBRARY_PROTOCOL_VERSION) {
    const board = `the board on ${connection.link.name}`;
    throw new BoardError('own-sketch', `${board} runs a sketch built with the Arduino library`);
  }
  if (data.length < GREETING_BYTES) throw otherFirmware(connection);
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
