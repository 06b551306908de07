import type { Finding } from './guide.ts';

/** Why a device could not be opened, or a set-up task could not go on. Its message has the remedy. */
export class SetupError extends Error {
  override name = 'SetupError';

  constructor(
    readonly id: string,
    message: string,
  ) {
    super(message);
  }

  get finding(): Finding {
    return { id: this.id, level: 'problem', text: this.message };
  }
}

export function cancelled(): SetupError {
  return new SetupError(
    'cancelled',
    'Stopped before the end. The motor is off, and the device keeps what it had stored.',
  );
}
