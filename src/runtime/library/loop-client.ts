import { ALTERATIONS } from '../../core/alterations.ts';
import type { ControlSpecs } from '../../core/controls.ts';
import { messageOf } from '../../core/errors.ts';
import type { DevicesView } from '../../devices/manager/messages.ts';
import { describeAlteration } from '../../engine/rig/motor-report.ts';
import { readHandTargets } from '../program/hand.ts';
import type { Frame, Opened, OpenRequest } from '../server/messages.ts';
import { plainCopy, type FromLoop, type Link, type StartLoop, type ToLoop } from './link.ts';
import { changeRig, type DeviceSetup } from './options.ts';
import type { HandAims, RealTime } from './types.ts';

/** A warning stands this long, so that a person can read it, ms. */
const WARNING_MS = 1000;

/** A loop that has not closed by then is ended, ms. */
const CLOSING_MS = 5000;

/** What is opened, apart from the rig's settings. */
export type Subject = Pick<OpenRequest, 'scene' | 'overrides' | 'guest' | 'controls'>;

/** A program's end of a link. It opens its subject again whenever other devices become ready. */
export abstract class LoopClient implements RealTime {
  armed = false;
  fault: string | undefined;
  /** The newest view of the real devices. */
  devicesView: DevicesView | undefined;

  protected id = 0;
  protected seed: number;
  /** Undefined while its subject is being opened. */
  protected opened: Opened | undefined;
  protected frame: Frame | undefined;

  private link: Link | undefined;
  private rig: DeviceSetup['rig'];
  private hand: ToLoop = { type: 'hand' };
  /** The loop drops what it gets while it opens something, so that waits here. */
  private waiting: ToLoop[] = [];
  private timer: ReturnType<typeof setInterval> | undefined;
  /** A frame that was asked for before an arm or a stop is `outdated` in what it says of them. */
  private poll: 'none' | 'asked' | 'outdated' = 'none';
  private closing: Promise<void> | undefined;
  private readonly observers = new Set<() => void>();
  private readonly recent = new Map<string, { text: string; untilMs: number }>();

  constructor(
    protected readonly controls: ControlSpecs,
    private readonly setup: DeviceSetup,
    private readonly pollMs: number,
  ) {
    ({ rig: this.rig, seed: this.seed } = setup);
  }

  get real(): boolean {
    return this.opened?.real ?? false;
  }

  get warnings(): string[] {
    const nowMs = performance.now();
    const recent = [...this.recent.values()].filter(({ untilMs }) => untilMs > nowMs);
    return [...(this.opened?.warnings ?? []), ...recent.map(({ text }) => text)];
  }

  /** Until it is closed or lost. */
  get isConnected(): boolean {
    return this.link !== undefined;
  }

  /** False while the devices change. */
  get isOpen(): boolean {
    return this.opened !== undefined;
  }

  /** Whether the program has closed it. One that is only lost still has a fault to show. */
  get isClosed(): boolean {
    return this.closing !== undefined;
  }

  /** Resolves once the first readings have come. */
  async connect(startLoop: StartLoop): Promise<this> {
    const { controls, setup } = this;
    this.link = startLoop(
      { devices: setup.devices, controls: plainCopy(controls) },
      { receive: (message) => this.receive(message), lose: (reason) => this.lose(reason) },
    );
    this.timer = setInterval(() => this.ask(), this.pollMs);
    this.send({ type: 'dock', action: 'scan' });
    await this.until(() => this.fault !== undefined || this.frame?.scene === 'running');
    const { fault } = this;
    if (fault === undefined) return this;
    await this.close();
    throw new Error(fault);
  }

  /** It does nothing while the devices change: nobody has yet chosen to have force on the new ones. */
  arm(): void {
    if (!this.opened || this.closing || this.link?.mayArm?.() === false) return;
    this.fault = undefined;
    this.switchForce(true, { type: 'arm' });
  }

  stop(): void {
    this.switchForce(false, { type: 'disarm' });
  }

  setRig(changes: object): void {
    this.rig = changeRig(this.rig, changes);
    this.sendOnceOpen({ type: 'rig', rig: this.rig });
  }

  moveHand(aims?: HandAims): void {
    this.hand = { type: 'hand', hand: aims && readHandTargets(this.controls, aims) };
    if (this.opened) this.send(this.hand);
  }

  close(): Promise<void> {
    this.closing ??= this.end();
    this.changed();
    return this.closing;
  }

  send(message: ToLoop): void {
    this.link?.send(message);
  }

  /** Calls `observer` whenever anything may have changed, until the returned function is called. */
  observe(observer: () => void): () => void {
    this.observers.add(observer);
    return () => void this.observers.delete(observer);
  }

  until(holds: () => boolean): Promise<void> {
    return new Promise((resolve) => {
      const check = (): void => {
        if (!holds()) return;
        forget();
        resolve();
      };
      const forget = this.observe(check);
      check();
    });
  }

  protected abstract subject(): Subject;

  /** Hears each frame and failure of what is open now, and every message that is not handled here. */
  protected abstract hear(message: FromLoop): void;

  protected open(): void {
    [this.opened, this.frame, this.armed] = [undefined, undefined, false];
    this.send({ type: 'open', id: ++this.id, seed: this.seed, rig: this.rig, ...this.subject() });
  }

  protected sendOnceOpen(message: ToLoop): void {
    if (this.opened) this.send(message);
    else if (this.link) this.waiting.push(message);
  }

  /** Runs the program's own code. What that throws stops the force, and is thrown on. */
  protected guarded(work: () => void): void {
    try {
      work();
    } catch (thrown) {
      this.fault ??= `The program failed: ${messageOf(thrown)}`;
      this.stop();
      throw thrown;
    }
  }

  protected warn(kind: string, text: string): void {
    this.recent.set(kind, { text, untilMs: performance.now() + WARNING_MS });
  }

  /** The poll also shows the loop that the program, and with it the stop key, is alive. */
  protected ask(): void {
    if (!this.opened || this.poll !== 'none') return;
    this.poll = 'asked';
    this.send({ type: 'poll', withoutSnapshot: true });
  }

  private switchForce(armed: boolean, message: ToLoop): void {
    this.armed = armed;
    if (this.poll === 'asked') this.poll = 'outdated';
    this.send(message);
    this.changed();
  }

  private receive(message: FromLoop): void {
    try {
      if (message.type === 'dock') this.takeDevices(message);
      else if (message.type === 'ended') this.lose(undefined);
      else if ('id' in message && message.id !== this.id && message.type !== 'scene') return;
      else if (message.type === 'opened') this.takeOpened(message);
      else if (message.type === 'failed') this.takeFailure(message);
      else if (message.type === 'frame') this.takeFrame(message);
      else this.guarded(() => this.hear(message));
    } finally {
      if (message.type !== 'scene') this.changed();
    }
  }

  private takeDevices(view: DevicesView): void {
    const areOthers = view.lineUp !== this.devicesView?.lineUp;
    this.devicesView = view;
    if (areOthers && !this.closing) this.open();
  }

  private takeFailure(failure: FromLoop & { type: 'failed' }): void {
    [this.armed, this.fault] = [false, failure.message];
    this.guarded(() => this.hear(failure));
  }

  private takeOpened(opened: Opened): void {
    [this.opened, this.poll] = [opened, 'none'];
    for (const message of [this.hand, ...this.waiting.splice(0)]) this.send(message);
  }

  private takeFrame(frame: Frame): void {
    if (this.poll === 'asked' && !this.closing) {
      this.armed = frame.armed;
      this.fault ??= frame.fault;
    }
    [this.frame, this.poll] = [frame, 'none'];
    const width = this.opened?.columns.length ?? 0;
    ALTERATIONS.forEach((alteration, index) => {
      const column = width - ALTERATIONS.length + index;
      if (!frame.rows.some((value, at) => at % width === column && value !== 0)) return;
      this.warn(alteration, describeAlteration(alteration, frame.motors ?? []));
    });
    this.guarded(() => this.hear(frame));
  }

  private async end(): Promise<void> {
    this.switchForce(false, { type: 'end' });
    const timer = setTimeout(() => this.lose('The force loop did not close.'), CLOSING_MS);
    await this.until(() => !this.link);
    clearTimeout(timer);
  }

  private lose(reason: string | undefined): void {
    const { link } = this;
    if (!link) return;
    [this.link, this.opened, this.armed] = [undefined, undefined, false];
    this.fault ??= reason;
    clearInterval(this.timer);
    link.end();
    try {
      this.hear({ type: 'ended' });
    } finally {
      this.changed();
    }
  }

  private changed(): void {
    for (const observer of [...this.observers]) observer();
  }
}
