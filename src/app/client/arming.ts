import type { ToHost } from '../../runtime/server/messages.ts';

/** Turns the force on and off. Only the host knows whether it is on, and its frames say so. */
export class Arming {
  private reported: boolean | undefined;
  private expected = false;

  constructor(
    private readonly send: (message: ToHost) => void,
    private readonly beforeArming: () => void,
  ) {}

  get armed(): boolean {
    return this.reported ?? this.expected;
  }

  arm(): void {
    this.beforeArming();
    this.send({ type: 'arm' });
  }

  stop({ fade = false } = {}): void {
    this.expected = false;
    this.send({ type: 'disarm', fade });
  }

  /** What the newest frame says. */
  report(armed: boolean): void {
    this.reported = armed;
  }

  /** What holds until the next frame. The host brings the force back after an edit of a scene. */
  expect(armed: boolean): void {
    this.reported = undefined;
    this.expected = armed;
  }
}
