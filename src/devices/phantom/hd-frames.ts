import { READING } from '../../core/device.ts';
import { createFeel, FEEL } from '../../core/feel.ts';
import { scalar } from '../../core/scalar.ts';
import { HostServo } from '../../haptics/host-servo.ts';
import { checkErrors, describeError } from './hd-errors.ts';
import { createRatedChannels, MM_PER_M, readRatings, type Ratings } from './hd-ratings.ts';
import { HD, type Hdapi } from './hdapi.ts';
import { Homing } from './homing.ts';
import { COMMAND, STATE, type ServoListener } from './servo-link.ts';
import { VELOCITY_CUTOFF_HZ } from './stylus.ts';

/** What the servo does in each of HDAPI's frames. Its axes are ours: right, up, toward the user. */
export class HdFrames {
  private readonly ratings: Ratings;
  private readonly servo: HostServo;
  private readonly homing: Homing;
  private readonly feel = createFeel();
  private readonly state = new Float64Array(STATE.size);
  private readonly millimetres = new Float64Array(3);
  private readonly buttons = new Int32Array(1);
  private forceErrors = 0;
  private outputMayBeOff = true;
  private hasToldRatings = false;

  /** Make it inside a frame, since it asks the device for its ratings. */
  constructor(
    private readonly hd: Hdapi,
    dimensions: 2 | 3,
    private readonly engine: ServoListener,
  ) {
    const ratings = (this.ratings = readRatings(hd));
    const [{ spec }] = createRatedChannels(dimensions, ratings);
    const { continuousForce, calibrationStyle } = ratings;
    this.servo = new HostServo(spec, { velocityCutoff: VELOCITY_CUTOFF_HZ, continuousForce });
    this.homing = new Homing(hd, calibrationStyle);
    hd.enable(HD.MAX_FORCE_CLAMPING);
  }

  accept(command: Float64Array): void {
    if (!this.homing.isHomed || command[COMMAND.forceErrors] !== this.forceErrors) return;
    for (let slot = 0; slot < FEEL.size; slot++) this.feel[slot] = command[slot];
    this.servo.accept(this.feel);
  }

  /** Call it inside a frame. It throws any error that the device does not recover from. */
  render(nowMs: number): void {
    const { hd, servo, homing } = this;
    hd.getDoublev(HD.CURRENT_POSITION, this.millimetres);
    hd.getIntegerv(HD.CURRENT_BUTTONS, this.buttons);
    if (!homing.isHomed) {
      homing.advance();
      // Each update makes the position jump.
      servo.cut();
    }
    // No force is worked out from a position that could not be read.
    this.handleErrors();
    if (this.outputMayBeOff && this.isArmed) {
      if (!hd.isEnabled(HD.FORCE_OUTPUT)) hd.enable(HD.FORCE_OUTPUT);
      this.outputMayBeOff = false;
    }
    for (let axis = 0; axis < 3; axis++) {
      servo.position[axis] = this.millimetres[axis] / MM_PER_M - this.ratings.centre[axis];
    }
    servo.step(scalar(nowMs));
    hd.setDoublev(HD.CURRENT_FORCE, servo.force);
  }

  /** Call it after the frame has ended. It throws as `render` does. */
  report(): void {
    const { state, servo, homing, engine } = this;
    this.handleErrors();
    if (!homing.isDecided) return;
    if (!this.hasToldRatings) engine.onMessage({ ratings: this.ratings });
    this.hasToldRatings = true;
    state.set(servo.position, READING.position);
    servo.report(state);
    state[STATE.buttons] = this.buttons[0];
    state[STATE.homed] = homing.isHomed ? 1 : 0;
    engine.onState(state);
  }

  private get isArmed(): boolean {
    return this.feel[FEEL.gain] > 0;
  }

  /** A force error ends the force until the engine has disarmed, and has been armed again. */
  private handleErrors(): void {
    const error = checkErrors(this.hd);
    if (!error) return;
    this.outputMayBeOff = true;
    if (!this.isArmed) return;
    this.servo.accept(this.feel.fill(0));
    this.forceErrors++;
    this.engine.onMessage({ forceError: describeError(this.hd, error) });
  }
}
