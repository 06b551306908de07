/** The bridge's messages and limits. docs/reference/bridge.md describes them for a client's author. */
import { InputError, messageOf, quote, unknownName } from '../../core/errors.ts';

export const BRIDGE_VERSION = 1;

/** Without its line break. */
export const MAX_LINE_BYTES = 16 * 1024;

/** A client at 1 kHz may send five lines in each frame, with 2.5 KiB in all. */
export const RATE = { windowMs: 100, lines: 500, bytes: 256 * 1024 };

/** A client gets this long for any line, and may be silent this long while it is armed. */
export const PATIENCE_MS = 1500;

/** Thousands of levels would overflow the stack when a value is quoted in an error. */
const MAX_DEPTH = 200;

export type ErrorCode =
  | 'bad-token'
  | 'bad-version'
  | 'busy'
  | 'no-device'
  | 'not-json'
  | 'bad-message'
  | 'too-long'
  | 'too-fast'
  | 'too-slow'
  | 'not-reading'
  | 'silent'
  | 'ended'
  | 'failed';

/** What a client is told. Programs rely on the codes, so they never change. */
export class BridgeError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }

  static from(thrown: unknown): BridgeError {
    if (thrown instanceof BridgeError) return thrown;
    if (thrown instanceof InputError) return new BridgeError('bad-message', thrown.message);
    return new BridgeError('failed', `the bridge failed: ${messageOf(thrown)}`);
  }
}

export type Fields = Record<string, unknown>;

const MESSAGE_FIELDS = {
  open: ['type', 'version', 'token', 'controls', 'rig'],
  arm: ['type'],
  stop: ['type'],
  update: ['type', 'seen', 'forces'],
  hand: ['type', 'hand'],
  rig: ['type', 'rig'],
  close: ['type'],
};

type MessageType = keyof typeof MESSAGE_FIELDS;

export function parseLine(line: string): Fields {
  let message: unknown;
  try {
    message = JSON.parse(line);
  } catch {
    throw new BridgeError('not-json', `the line ${quote(line)} is not JSON`);
  }
  if (typeof message !== 'object' || message === null || Array.isArray(message)) {
    throw new BridgeError('not-json', `the line ${quote(line)} is not a JSON object`);
  }
  // Each level takes two brackets, so a short line needs no check.
  if (line.length > 2 * MAX_DEPTH && isDeeperThan(MAX_DEPTH, message)) {
    throw new BridgeError('too-long', `a message may be nested at most ${MAX_DEPTH} levels deep`);
  }
  return message as Fields;
}

/** Checks the names of a message's fields. Their values are checked where they are used. */
export function typeOf(message: Fields): MessageType {
  const type = readName('message type', message.type, MESSAGE_FIELDS);
  refuseUnknownFields(type, message, MESSAGE_FIELDS[type]);
  return type;
}

/** One of the keys of `known`. */
export function readName<Known extends object>(
  what: string,
  given: unknown,
  known: Known,
): keyof Known {
  if (typeof given === 'string' && Object.hasOwn(known, given)) return given as keyof Known;
  const named = typeof given === 'string' ? given : quote(given);
  throw new InputError(unknownName(what, named, Object.keys(known)));
}

export function refuseUnknownFields(where: string, given: Fields, known: readonly string[]): void {
  for (const name in given) {
    if (!known.includes(name)) {
      throw new InputError(`${where}: ${unknownName('field', name, known)}`);
    }
  }
}

function isDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => isDeeperThan(levels - 1, inner));
}
