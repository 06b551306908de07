import { createFeel, FEEL, type Feel } from '../../core/feel.ts';
import { TICK_S } from '../../core/time.ts';
import { FADE_TICKS, FRESH_FEEL_TICKS, RAMP_TICKS } from '../../haptics/ramp.ts';
import { Servo } from '../../haptics/servo.ts';
import { MotorHeat, type MotorRating } from '../../haptics/motor-heat.ts';
import { VELOCITY_CUTOFF_HZ } from './stylus.ts';

/** A servo that can only weaken its commands: when they stop coming, and when the motors warm. */
export class GuardedServo {
  readonly servo: Servo;

  private readonly command = createFeel();
  private readonly heat: MotorHeat;
  private commandAgeTicks = 0;
  private rampTicks = 0;

  constructor(dimensions: number, rating: MotorRating) {
    this.servo = new Servo({ dimensions, period: TICK_S, velocityCutoff: VELOCITY_CUTOFF_HZ });
    this.heat = new MotorHeat(rating);
  }

  accept(command: Feel): void {
    this.command.set(command);
    this.servo.accept(command);
    this.commandAgeTicks = 0;
  }

  /** The next step gives no force, and it ramps in again from there. */
  cut(): void {
    this.rampTicks = 0;
  }

  step(): void {
    const { servo, command, heat } = this;
    const fresh = this.commandAgeTicks <= FRESH_FEEL_TICKS;
    if (!fresh) this.rampTicks = Math.max(0, this.rampTicks - Math.ceil(RAMP_TICKS / FADE_TICKS));
    servo.feel[FEEL.gain] = Math.min(command[FEEL.gain], this.rampTicks / RAMP_TICKS);
    servo.feel[FEEL.maxForce] = Math.min(command[FEEL.maxForce], heat.allowedForce);
    servo.step();
    heat.advance(servo.force, TICK_S);
    if (!fresh) return;
    this.commandAgeTicks++;
    if (this.rampTicks < RAMP_TICKS) this.rampTicks++;
  }
}
