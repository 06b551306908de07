import type { DriverHost, OpenDevice, SocketConnection } from '../../driver/index.ts';
import { forceMessage, isVector, readFrame, type Arm, type Vector } from './messages.ts';

/** Cautious estimates: nobody has measured an Inverse3 for this project. */
const HANDLE = {
  name: 'Inverse3 handle',
  dimensions: 3,
  travel: 0.16,
  resolution: 0.00003,
  maxForce: 3.3,
  maxStiffness: 200,
  maxDamping: 3,
  delay: 0.004,
} as const;

/** The service answers each message once. More than this many in flight would queue old force. */
const MAX_UNANSWERED = 3;

/** No hand moves the handle further than this, m, plus this speed, m/s, between two frames. */
const JUMP = { distance: 0.03, speed: 5 };

/** A force of at least this size, N, must show in the service's state within this time, ms. */
const ECHO = { force: 0.5, withinMs: 1000 };

const STATUS_PROBLEMS = [
  ['power_supply', 'the Inverse3 has no power. Plug in its power supply'],
  ['calibrated', 'the Inverse3 is not calibrated. Calibrate it as Haply Hub shows'],
  ['ready', "Haply's service says that the Inverse3 is not ready. Look at it in Haply Hub"],
] as const;

const GRIP_BUTTONS = ['a', 'b', 'c'];

/** One arm, once the service has been greeted. Tactum's (x, y, z) is the service's (x, z, −y). */
export class Session implements OpenDevice {
  /** The service idles the arm when commands stop, but Haply does not say how soon. */
  readonly hasWatchdog = false;

  private readonly handle: ReturnType<DriverHost['motion']>;
  private readonly buttons: ReturnType<DriverHost['button']>[];
  private isLive = false;
  private lastPosition: Vector | undefined;
  /** The last position is no older than the message that it answered. */
  private movingSinceMs = 0;
  /** Of each message that has not been answered. */
  private readonly sentAtMs: number[] = [];
  private unechoedSinceMs = Infinity;

  constructor(
    private readonly host: DriverHost,
    private readonly socket: SocketConnection,
    private readonly id: string,
  ) {
    this.handle = host.motion(HANDLE);
    this.buttons = GRIP_BUTTONS.map((name) => host.button(`grip button ${name}`));
  }

  read(): void {
    let newest: string | undefined;
    let askedAtMs = 0;
    for (let text; (text = this.socket.read()) !== undefined; newest = text) {
      askedAtMs = this.sentAtMs.shift() ?? askedAtMs;
    }
    if (newest === undefined) return;
    const { arms, grips } = readFrame(newest);
    const arm = arms.find(({ device_id }) => device_id === this.id);
    if (!arm) throw new Error("Haply's service no longer lists it. Check its USB cable");
    checkStatus(arm);
    const position = arm.state?.cursor_position;
    if (!isVector(position)) throw new Error("Haply's service sent no position for it");
    this.checkJump(position);
    this.movingSinceMs = askedAtMs;
    this.checkEcho(arm.state?.current_cursor_force);
    this.handle.report(position.x, position.z, -position.y);
    const grip = grips.at(0)?.state;
    for (let index = 0; index < GRIP_BUTTONS.length; index++) {
      const isWiredPress = index === 0 && grip?.button === true;
      this.buttons[index].report(isWiredPress || grip?.buttons?.[GRIP_BUTTONS[index]] === true);
    }
  }

  write(): void {
    const { x, y, z } = this.handle.force;
    const pushes = x !== 0 || y !== 0 || z !== 0;
    // A stop does not wait its turn: it may be the last write there is.
    if (this.sentAtMs.length >= MAX_UNANSWERED && (pushes || !this.isLive)) return;
    if (!this.socket.write(forceMessage(this.id, { x, y: -z, z: y }))) return;
    this.isLive = pushes;
    this.sentAtMs.push(this.host.nowMs());
  }

  /** Haply Hub can change a running session's axes and origin, and a spring would then throw the arm. */
  private checkJump(position: Vector): void {
    const last = this.lastPosition ?? position;
    this.lastPosition = position;
    const distance = Math.hypot(position.x - last.x, position.y - last.y, position.z - last.z);
    const seconds = (this.host.nowMs() - this.movingSinceMs) / 1000;
    if (!(distance > JUMP.distance + JUMP.speed * seconds)) return;
    throw new Error(
      `its position jumped by ${Math.round(1000 * distance)} mm. Leave its axes and its mount ` +
        'alone in Haply Hub while you play',
    );
  }

  /** The service ignores a command that it does not take, and says nothing. */
  private checkEcho(echo: Vector | undefined): void {
    const { x, y, z } = this.handle.force;
    const isIgnored =
      Math.hypot(x, y, z) >= ECHO.force && echo?.x === 0 && echo.y === 0 && echo.z === 0;
    const nowMs = this.host.nowMs();
    this.unechoedSinceMs = isIgnored ? Math.min(this.unechoedSinceMs, nowMs) : Infinity;
    if (nowMs - this.unechoedSinceMs <= ECHO.withinMs) return;
    throw new Error(
      "Haply's service does not apply the forces. Close other programs that use the device",
    );
  }
}

function checkStatus({ status }: Arm): void {
  for (const [flag, problem] of STATUS_PROBLEMS) {
    if (status?.[flag] === false) throw new Error(problem);
  }
}
