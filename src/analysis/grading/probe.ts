import { dimensionsOf } from '../../core/controls.ts';
import { createChannel, READING } from '../../core/device.ts';
import { FEEL } from '../../core/feel.ts';
import type { ParamOverrides } from '../../core/param-values.ts';
import type { Scene } from '../../core/scene.ts';
import { TICK_S } from '../../core/time.ts';
import { askedPart, createReadings, sensedPart } from '../../engine/frames.ts';
import { Mapping } from '../../engine/rig/mapping.ts';
import { SceneRunner } from '../../engine/scene/scene-runner.ts';
import { Servo } from '../../haptics/servo.ts';

/** An answer, the control that is judged, and the parameters that it runs with. */
export interface Answer {
  readonly scene: Scene;
  readonly control: string;
  readonly overrides: ParamOverrides;
}

/** One run of an answer, on a device with no limits whose handle goes wherever it is put. */
export class Probe {
  private readonly servo: Servo;
  private readonly mapping: Mapping;
  private readonly readings: Float64Array;
  private readonly sensed: Float64Array;
  private readonly asked: Float64Array;

  private constructor(
    private readonly runner: SceneRunner,
    name: string,
  ) {
    const { controls } = runner.scene;
    const dimensions = dimensionsOf(controls[name]);
    const index = Object.keys(controls).indexOf(name);
    const channel = createChannel({ name, kind: 'motion', dimensions, maxForce: Infinity });
    this.mapping = new Mapping(controls[name], channel);
    this.servo = new Servo({ dimensions, period: TICK_S, velocityCutoff: Infinity });
    this.readings = createReadings(controls);
    this.sensed = sensedPart(this.readings, index);
    this.asked = askedPart(runner.answer, index);
  }

  /** Starts the answer afresh, and ends it after `use`. */
  static async run<Result>(answer: Answer, use: (probe: Probe) => Result): Promise<Result> {
    const runner = await SceneRunner.load(answer.scene, answer.overrides, 1);
    try {
      return use(new Probe(runner, answer.control));
    } finally {
      runner.dispose();
    }
  }

  /** One tick of the scene, with the handle in this state, m and m/s. Throws what the scene threw. */
  step(position: readonly number[], velocity: readonly number[]): void {
    const { mapping, runner } = this;
    this.servo.position.set(position);
    mapping.channel.reading.set(position, READING.position);
    mapping.channel.reading.set(velocity, READING.velocity);
    mapping.sense(this.sensed);
    runner.step(this.readings, () => true);
    if (runner.error !== undefined) throw new Error(runner.error);
  }

  /** The servo, once it has rendered that tick. It drives no motor, so it needs no safety stage. */
  render(): Servo {
    const { mapping, servo } = this;
    mapping.want(this.asked);
    servo.accept(mapping.wanted);
    servo.feel[FEEL.gain] = 1;
    servo.feel[FEEL.maxForce] = Infinity;
    servo.step();
    return servo;
  }
}
