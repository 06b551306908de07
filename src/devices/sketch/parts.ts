/** The host's side of a board's buttons, sensors and vibration motors. */
import { createChannel, READING, type Channel } from '../../core/device.ts';
import { FEEL } from '../../core/feel.ts';
import type { FrameWriter } from '../hapkit/driver/frames.ts';
import { FULL_DUTY, MESSAGE } from '../hapkit/driver/protocol.ts';
import type { PlainDescription } from './description.ts';
import type { PayloadReader } from './payload.ts';

export interface Part {
  readonly channel: Channel;
  /** Its share of a report. */
  readonly reportBytes: number;
  readonly motor?: Motor;
  readReport(from: PayloadReader): void;
}

/** A part that is sent commands. */
export interface Motor {
  /** Call it once a tick. Returns the type of the message that it needs. */
  prepare(): number;
  /** Whether that message asks for any force or vibration. */
  readonly isOn: boolean;
  /** Writes what follows the message's first two bytes. */
  write(out: FrameWriter): void;
}

export function plainPart({ kind, name, unit }: PlainDescription): Part {
  const channel = createChannel({ name, unit, kind: kind === 'vibration' ? 'rumble' : kind });
  const { reading, command } = channel;
  if (kind === 'sensor') {
    return { channel, reportBytes: 3, readReport: (from) => from.f24Into(reading, 0) };
  }
  if (kind === 'button') {
    return { channel, reportBytes: 1, readReport: (from) => void (reading[0] = from.u8()) };
  }
  const motor: Motor = {
    prepare: () => MESSAGE.command,
    get isOn() {
      return command[FEEL.rumble] > 0;
    },
    write: (out) => out.put(Math.round(Math.min(command[FEEL.rumble], 1) * FULL_DUTY) | 0, 1),
  };
  const readReport = (from: PayloadReader): void => {
    reading[READING.force] = from.u8() / FULL_DUTY;
  };
  return { channel, reportBytes: 1, motor, readReport };
}
