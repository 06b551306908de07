/** What the labs share. Each keeps its effect's settings and refills them, so as not to allocate. */
import { linearAxis, maths, number, type AxisControl, type SceneRun } from '../../index.ts';

type NumberParam = ReturnType<typeof number>;

/** The labs' handle is 1:1, so a newton in the scene is a newton at the hand. */
export const LAB_CONTROLS = { handle: linearAxis({ travel: 0.1, terms: { force: {} } }) };

/** A live parameter. Its slider covers the whole range, unless `more` says otherwise. */
export function setting(
  usual: number,
  unit: string,
  [min, max]: readonly [number, number],
  more: Pick<NumberParam, 'slider' | 'help'> = {},
): NumberParam {
  return number({ default: usual, min, max, unit, live: true, ...more });
}

/** The parameters that the labs share, with one lab's defaults. */
export function labParams(defaults: {
  stiffness: number;
  damping: number;
  position: number;
}): Record<keyof typeof defaults, NumberParam> {
  const slider = [0, defaults.stiffness > 200 ? 2000 : 500] as const;
  const help = 'The device softens it to what it can hold.';
  return {
    stiffness: setting(defaults.stiffness, 'N/m', [0, 100_000], { slider, help }),
    damping: setting(defaults.damping, 'N·s/m', [0, 1000], { slider: [0, 10] }),
    position: setting(defaults.position, 'm', [-0.05, 0.05]),
  };
}

/** Each is left out where the device sets no limit. */
export interface LabSnapshot {
  /** The most that the motor gives, N. */
  readonly maxForce?: number;
  /** The largest force that is left of a shape too steep for the device, N. */
  readonly weakenedTo?: number;
}

export function limitsOf({ limits }: AxisControl): LabSnapshot {
  return { maxForce: limits.maxForce < Infinity ? limits.maxForce : undefined };
}

/** For a sine of this force and period, which is weakened if 2π · force / period is too stiff. */
export function limitsOfSine(handle: AxisControl, force: number, period: number): LabSnapshot {
  const most = (handle.limits.maxStiffness * period) / (2 * Math.PI);
  return { ...limitsOf(handle), weakenedTo: force > most ? most : undefined };
}

/** What every lab does besides its `step`. The autopilot sweeps ±`reach` m at `frequency` Hz. */
export function labBench(
  { controls, dt }: { readonly controls: { readonly handle: AxisControl }; readonly dt: number },
  { reach = 0.02, frequency = 0.5 } = {},
): Required<Pick<SceneRun<typeof LAB_CONTROLS>, 'autopilot' | 'snapshot'>> {
  let ticks = 0;
  return {
    autopilot(aims) {
      aims.handle = reach * maths.sin(2 * Math.PI * frequency * ++ticks * dt);
    },
    snapshot: () => limitsOf(controls.handle),
  };
}
