/**
 * OpenHaptics HDAPI in virtual time, with a stylus and a hand. It follows the vendor's headers and
 * its Calibration and ErrorHandling examples, as mock-hdapi.c does.
 */
import { PHANTOM } from '../../src/devices/phantom/phantom-model.ts';
import type { Hdapi } from '../../src/devices/phantom/hdapi.ts';
import { HANDS, Mechanics } from '../../src/devices/plant/mechanics.ts';

export const CALIBRATION = { ok: 0x5000, needsUpdate: 0x5001, needsPerson: 0x5002 };
export const STYLE = { encoderReset: 1, auto: 2, inkwell: 4 };

const HANDLE = 7;
const FORCE_OUTPUT = 0x4000;
const [INVALID_ENUM, INVALID_OPERATION, ILLEGAL_BEGIN, ILLEGAL_END] = [0x100, 0x102, 0x400, 0x401];
const SUBSTEPS = 5;

/** In mm and N. The middle of the workspace is at y = 10 mm. */
const CENTRE_MM = [0, 10, 0];
const RATINGS = {
  0x2551: [-80, -50, -35, 80, 70, 35],
  0x2602: [PHANTOM.maxStiffness / 1000],
  0x2603: [PHANTOM.maxForce],
  0x2604: [PHANTOM.continuousForce],
  0x2609: [PHANTOM.maxDamping / 1000],
};

export class VirtualHdapi implements Hdapi {
  readonly axes: Mechanics[];
  /** Each call of note, each refusal, and each call from outside a running scheduler's callback. */
  readonly calls: string[] = [];
  style = STYLE.inkwell;
  calibration = CALIBRATION.ok;
  /** How far off the position is until the next update of the calibration, mm. */
  offsetMm = 0;
  /** Reported in every frame, by the call that `errorAt` names, until it is set to 0. */
  error = 0;
  errorAt: 'begin' | 'end' = 'begin';
  /** The sources leave open whether a force error turns the output off. */
  errorDisablesOutput = true;
  /** The scheduler stops calling back. If it `hangs`, it cannot be stopped either. */
  scheduler: 'works' | 'silent' | 'hangs' = 'works';
  isOpen = false;

  private readonly enabled = new Set<number>();
  private readonly errors: number[] = [];
  private readonly polarity: number;
  private pending = [0, 0, 0];
  private held = [0, 0, 0];
  private callback: (() => boolean) | undefined;
  private onStopped: (() => void) | undefined;
  private running = false;
  private inCallback = false;
  private inFrame = false;

  constructor({ hand = HANDS.firm, reversed = false } = {}) {
    this.axes = CENTRE_MM.map(() => new Mechanics(PHANTOM.axis, hand, 0.001 / SUBSTEPS));
    this.polarity = reversed ? -1 : 1;
  }

  /** One period. The last force stays on until a frame ends with another, and acts a period late. */
  advance() {
    for (const axis of this.axes) {
      for (let substep = 0; substep < SUBSTEPS; substep++) {
        axis.advance();
        axis.aim += (axis.aimVelocity * 0.001) / SUBSTEPS;
      }
    }
    const gain = this.enabled.has(FORCE_OUTPUT) ? this.polarity : 0;
    this.axes.forEach((axis, index) => (axis.force = gain * this.held[index] + 0));
    if (this.running && this.scheduler === 'works') {
      this.inCallback = true;
      if (!this.callback?.()) this.callback = undefined;
      this.inCallback = false;
    }
    if (!this.running || !this.onStopped || this.scheduler === 'hangs') return;
    this.running = false;
    this.calls.push('stop');
    this.onStopped();
  }

  initDevice() {
    this.isOpen = true;
    return HANDLE;
  }

  disableDevice() {
    this.calls.push('release');
    this.isOpen = false;
  }

  beginFrame() {
    this.checkCaller();
    if (this.inFrame) this.refuse(ILLEGAL_BEGIN);
    this.inFrame = true;
    if (this.errorAt === 'begin') this.raiseError();
  }

  endFrame() {
    if (!this.inFrame) this.refuse(ILLEGAL_END);
    this.inFrame = false;
    this.held = this.pending;
    if (this.errorAt === 'end') this.raiseError();
  }

  enable(capability) {
    this.checkCaller();
    this.calls.push(`enable ${capability.toString(16)}`);
    this.enabled.add(capability);
  }

  disable(capability) {
    if (this.running) return this.refuse(INVALID_OPERATION);
    this.calls.push(`disable ${capability.toString(16)}`);
    this.enabled.delete(capability);
  }

  isEnabled(capability) {
    this.checkCaller();
    return Number(this.enabled.has(capability));
  }

  getDoublev(name, into) {
    if (!this.inFrame) this.refuse(INVALID_OPERATION);
    else if (name in RATINGS) into.set(RATINGS[name]);
    else if (name !== 0x2050) this.refuse(INVALID_ENUM);
    else {
      this.axes.forEach(({ position }, axis) => {
        const steps = Math.round(position / PHANTOM.resolution);
        into[axis] = 1000 * steps * PHANTOM.resolution + CENTRE_MM[axis] + this.offsetMm;
      });
    }
  }

  getIntegerv(name, into) {
    if (!this.inFrame) this.refuse(INVALID_OPERATION);
    else if (name === 0x2000) into[0] = 0;
    else if (name === 0x2555) into[0] = this.style;
    else this.refuse(INVALID_ENUM);
  }

  setDoublev(name, values) {
    if (!this.inFrame) this.refuse(INVALID_OPERATION);
    else if (name === 0x2700) this.pending = [values[0], values[1], values[2]];
    else this.refuse(INVALID_ENUM);
  }

  getString() {
    this.checkCaller();
    return 'Virtual Touch';
  }

  getError = () => ({ code: this.errors.pop() ?? 0, internalCode: -42 });
  getErrorString = () => 'mock words';

  checkCalibration() {
    this.checkCaller();
    return this.calibration;
  }

  updateCalibration(style) {
    this.checkCaller();
    this.calls.push(`calibrate ${style}`);
    if (this.calibration !== CALIBRATION.needsUpdate || !(style & this.style)) return;
    this.calibration = CALIBRATION.ok;
    this.offsetMm = 0;
  }

  setSchedulerRate = () => undefined;
  schedule = (callback) => void (this.callback = callback);
  startScheduler = () => void (this.running = true);
  stopScheduler = () => new Promise<void>((resolve) => (this.onStopped = resolve));

  private raiseError() {
    if (this.error === 0) return;
    this.errors.push(this.error);
    if (this.error >> 8 === 2 && this.errorDisablesOutput) this.enabled.delete(FORCE_OUTPUT);
  }

  private checkCaller() {
    if (this.running && !this.inCallback) this.calls.push('outside the callback');
  }

  private refuse(code) {
    this.calls.push(`refused ${code.toString(16)}`);
    this.errors.push(code);
  }
}
