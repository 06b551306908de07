import { FULL_DUTY } from '../driver/protocol.ts';
import { shareOfDuty, type ForceLaw } from '../driver/settings.ts';

/** The PWM on a motor's pin. */
export interface Pwm {
  /** The pin is high for `drive` of this many steps. */
  readonly steps: number;
  /** Hz */
  readonly frequency: number;
}

/** Timer0 in fast PWM with no prescaler. */
export const FAST_PWM: Pwm = { steps: 256, frequency: 62_500 };

/** The H-bridge between a PWM pin and the motor. Forces are shares of the motor's stall force. */
export interface MotorBridge {
  /** @param drive The duty, 0 to 255. */
  share(drive: number, pwm: Pwm): number;
  /** What a perfect calibration finds: share = gain · law(duty) − deadBand. */
  fit(pwm: Pwm): { readonly law: ForceLaw; readonly gain: number; readonly deadBand: number };
}

function following(law: ForceLaw): MotorBridge {
  return { share: (drive) => shareOfDuty(drive, law), fit: () => ({ law, gain: 1, deadBand: 0 }) };
}

// Assumed values. The motor sees 12 V less 2 V of saturation during a pulse. Between pulses its
// current flows back into the supply through two diodes.
const ON_VOLTS = 10;
const OFF_VOLTS = 13.4;
const RESISTANCE_OHMS = 11;
const INDUCTANCE_HENRIES = 0.006;

/** A bridge that lets the motor coast between pulses, and ends each pulse `turnOffS` late. */
function coasting(turnOffS: number): MotorBridge {
  const back = OFF_VOLTS / ON_VOLTS;
  return {
    share(drive, { steps, frequency }) {
      if (drive === 0) return 0;
      const on = Math.min(drive / steps + turnOffS * frequency, 1);
      // While current never stops, it is the mean voltage over R.
      const continuous = on - (1 - on) * back;
      // Otherwise each pulse makes a triangle of current, which falls back to zero.
      const peak = (on * RESISTANCE_OHMS) / (INDUCTANCE_HENRIES * frequency);
      return Math.max(continuous, (peak / 2) * Math.min(on + on / back, 1));
    },
    fit: ({ steps, frequency }) => ({
      law: 'linear',
      gain: ((1 + back) * FULL_DUTY) / steps,
      deadBand: back - (1 + back) * turnOffS * frequency,
    }),
  };
}

/** Which bridge a Hapkit has is not known, so tests run over these. */
export const MOTOR_BRIDGES = {
  /** Follows Stanford's square law exactly. */
  ideal: following('square'),
  l298: coasting(2.3e-6),
  /** It turns off twice as fast, so at 62.5 kHz it is as weak as an L298 at 31 kHz. */
  'quick-l298': coasting(1.15e-6),
  /** Shorts the motor between pulses. */
  braking: following('linear'),
} as const;
