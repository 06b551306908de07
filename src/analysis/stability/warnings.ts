/** Says when a setting takes a motor's loop near or past its stability limit. */
import type { Dynamics } from '../../core/device.ts';
import type { Param, ParamValue } from '../../core/params.ts';
import type { RigSettings } from '../../core/rig.ts';
import { significant } from '../../core/significant.ts';
import type { MotorReport, Spring } from '../../engine/rig/motor-report.ts';
import { stableStiffness } from '../../haptics/bounds.ts';
import { hostLoop } from '../../haptics/host-rendering.ts';
import { stiffnessLimit } from '../../haptics/softening.ts';

/** The warning begins at this share of the limit. */
const NEAR = 0.8;

/** A push is a spring when it follows the position this closely over this many frames. */
const PUSH_FRAMES = 20;
const PUSH_CORRELATION = 0.99;

export interface Warning {
  readonly level: 'near' | 'unstable';
  readonly text: string;
}

export interface Setting {
  readonly name: string;
  readonly param: Param;
  /** What is in force, and what the slider shows. They differ until it is let go. */
  readonly value: ParamValue;
  readonly shown: ParamValue;
}

/**
 * It goes by what the scene asks of each motor, so it needs to know nothing of the scene, and
 * works before the force is on.
 */
export class StabilityWarnings {
  private motors: readonly MotorReport[] = [];
  private recent: (readonly MotorReport[])[] = [];

  add(motors: readonly MotorReport[]): void {
    if (motors.length !== this.motors.length) this.recent = [];
    this.motors = motors;
    this.recent = [...this.recent.slice(1 - PUSH_FRAMES), motors];
  }

  /** @param handle What is known of a real handle, in place of its estimates. */
  about(setting: Setting, rig: RigSettings, handle?: Partial<Dynamics>): Warning | undefined {
    const role = roleOf(setting);
    if (!role) return undefined;
    const { value, shown } = setting;
    // Whatever stiffness there is then comes from somewhere else.
    if (role === 'stiffness' && value === 0) return undefined;
    const ratio = typeof shown === 'number' && Number(value) > 0 ? shown / Number(value) : 1;
    const warnings = this.motors.flatMap((motor, index) => {
      if (!motor.dynamics) return [];
      const servo = { ...motor.dynamics, ...handle };
      const host = hostLoop(
        servo,
        role === 'delay' && !motor.real ? Number(shown) : motor.linkDelay,
      );
      const scaled = ({ stiffness, damping }: Spring): Spring => ({
        stiffness: stiffness * (role === 'stiffness' || role === 'gain' ? ratio : 1),
        damping: damping * (role === 'damping' || role === 'gain' ? ratio : 1),
      });
      const springs = motor.springs.map(scaled);
      const pushed = scaled({ stiffness: this.pushedStiffness(index), damping: 0 });
      const held = springs.map((spring) => {
        const damping = Math.min(spring.damping, motor.maxDamping);
        return { stiffness: Math.min(spring.stiffness, stiffnessLimit(motor, damping)), damping };
      });
      if (rig.render === 'host') {
        return held.map((spring) =>
          judge(host, { ...spring, stiffness: spring.stiffness + pushed.stiffness }),
        );
      }
      // The link is not in the servo's loop, and the servo's damping is not late for a push.
      return [
        judge({ ...host, damping: host.damping + held[0].damping }, pushed),
        ...(role === 'delay' ? [] : held.map((spring) => judge(servo, spring))),
      ];
    });
    return warnings.find((each) => each?.level === 'unstable') ?? warnings.find(Boolean);
  }

  /** The K of a scene that pushes with −K·x, N/m. */
  private pushedStiffness(motor: number): number {
    const points = this.recent.map((motors) => motors[motor]);
    if (points.length < PUSH_FRAMES) return 0;
    const [{ position, push }] = points;
    let [x, f, xx, ff, xf] = [0, 0, 0, 0, 0];
    for (const point of points) {
      const [moved, changed] = [point.position - position, point.push - push];
      [x, f] = [x + moved, f + changed];
      [xx, ff, xf] = [xx + moved ** 2, ff + changed ** 2, xf + moved * changed];
    }
    const count = points.length;
    [xx, ff, xf] = [xx - (x * x) / count, ff - (f * f) / count, xf - (x * f) / count];
    return -xf > PUSH_CORRELATION * Math.sqrt(xx * ff) ? -xf / xx : 0;
  }
}

/** By its unit or its name. */
function roleOf({ name, param }: Setting): 'stiffness' | 'damping' | 'gain' | 'delay' | undefined {
  if (param.kind !== 'number' || /^handle(Damping|Mass|Friction)$/.test(name)) return undefined;
  if (name === 'gain') return 'gain';
  if (name === 'linkDelay') return 'delay';
  const unit = param.unit ?? '';
  if (/^N(\/m|·m\/rad)$/.test(unit) || /stiffness|spring$/i.test(name)) return 'stiffness';
  return /^N·(s\/m|m·s)/.test(unit) || /damp(ing|er)/i.test(name) ? 'damping' : undefined;
}

function judge(loop: Dynamics, { stiffness, damping }: Spring): Warning | undefined {
  if (stiffness <= 0 && damping <= 0) return undefined;
  const limit = stableStiffness(loop, damping);
  if (limit === 0 && damping > 0) {
    const text = `Unstable: ${significant(damping)} N·s/m is too much damping for this delay.`;
    return { level: 'unstable', text };
  }
  const figures = `${significant(stiffness)} N/m at the device, which holds ${significant(limit)}.`;
  if (stiffness > limit) return { level: 'unstable', text: `Unstable when let go: ${figures}` };
  if (stiffness > NEAR * limit) return { level: 'near', text: `Near the limit: ${figures}` };
  if (damping > 0 && stableStiffness(loop, damping / NEAR) <= Math.max(stiffness, 0)) {
    return { level: 'near', text: 'Near the limit: a little more damping is too much.' };
  }
  return undefined;
}
