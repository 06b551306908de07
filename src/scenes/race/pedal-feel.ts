import { maths } from '../../index.ts';
import type { Car } from './car/car.ts';
import { GRAVITY } from './car/chassis.ts';
import { NEUTRAL, type Gearbox } from './car/gearbox.ts';
import type { RaceControls, RaceParams } from './declarations.ts';

/** Forces are shares of the device's full force. A ridge on each side parts neutral from a gear. */
const RIDGE = 0.2;
const NEUTRAL_NOTCH = {
  from: -2 * NEUTRAL,
  spacing: NEUTRAL / 2,
  forces: [0, -0.3, 0, 1, 0, -1, 0, 0.3, 0].map((share) => share * RIDGE),
};
const DAMPER = { damping: 0.04 };
const SHIFT_UP = { force: -0.45, decayTime: 0.035, frequency: 28 };
const SHIFT_DOWN = { ...SHIFT_UP, force: 0.3 };

/** The cue at full strength, when the car accelerates with all of its grip. */
const CUE = 0.4;

/** The cue follows the car with this time constant, s: pedal, car and cue make a loop. */
const CUE_LAG_S = 0.15;

/** A sprung hand pedal, with a notch at neutral and a knock at each change of gear. */
export class PedalFeel {
  // These have the same form as the wheel's, or V8 would make garbage of their numbers.
  private readonly spring = { term: undefined, at: 0, stiffness: 0 };
  private readonly cue = { term: undefined, force: 0 };

  constructor(
    private readonly car: Car,
    private readonly gearbox: Gearbox,
    private readonly params: RaceParams,
    private readonly dt: number,
  ) {}

  answer(pedal: RaceControls['pedal']): void {
    const { car, params, spring, cue } = this;
    spring.stiffness = params.pedalSpring;
    pedal.spring(spring);
    pedal.damper(DAMPER);
    pedal.table(NEUTRAL_NOTCH);
    const { shifted } = this.gearbox;
    if (shifted !== 0) pedal.kick(shifted > 0 ? SHIFT_UP : SHIFT_DOWN);
    if (params.pedalCue === 0) return;
    const felt = maths.tanh(car.acceleration / (car.chassis.spec.grip * GRAVITY));
    cue.force += ((params.pedalCue * CUE * felt - cue.force) * this.dt) / CUE_LAG_S;
    pedal.push(cue);
  }
}
