/** Each handle's friction and zero, and how they have drifted. */
import { isKnob, READING, type Channel } from '../../core/device.ts';
import type { RigPlan } from '../../core/rig.ts';
import { TICK_S } from '../../core/time.ts';
import { mean } from '../../core/statistics.ts';
import type { MeasuredHandle } from '../../devices/driver.ts';
import { Shaker } from '../../devices/hapkit/setup/shaker.ts';
import { STOP_TOLERANCE_M } from '../../devices/hapkit/setup/stops.ts';
import { SetupError } from '../../devices/setup/setup-error.ts';
import type { Bench } from './bench.ts';
import type { Baseline, Drift, Handle } from './report.ts';

const PRESS_TICKS = 500;
const READ_TICKS = 100;

/** Friction has drifted when it has changed by both this share and this much, N. */
const FRICTION_SHARE = 0.2;
const FRICTION_N = 0.02;

export function toHandle(control: string, fit: MeasuredHandle): Handle {
  return {
    control,
    mass_kg: fit.mass,
    damping_Nspm: fit.damping,
    friction_N: fit.friction,
    zero_m: fit.zero,
  };
}

/** A simulated hand takes the handle to each stop and lets go, and then its motor rocks it. */
export async function measureSimulatedHandle(bench: Bench, control: string): Promise<Handle> {
  const plan = await bench.openPlan({ ...bench.settings, grip: 'firm' }, bench.seed);
  try {
    const channel = plan.bindings[control]?.at(0);
    if (!channel || (channel.spec.travel === Infinity && !isKnob(channel.spec))) {
      throw new SetupError('no-handle', 'This device has no handle to measure.');
    }
    // An endless knob has no stops, and so no zero that could slip.
    const sides = isKnob(channel.spec) ? [] : [-1, 1];
    const stops = sides.map((side) => hold(plan, channel, side * channel.spec.travel));
    hold(plan, channel, 0);
    for (const device of plan.devices) device.letGo?.();
    const shaker = new Shaker(channel);
    for (let tick = 0; !shaker.step(tick * TICK_S); tick++) advance(plan);
    shaker.stop();
    return toHandle(control, { ...shaker.fit(), zero: stops.length > 0 ? mean(stops) : null });
  } finally {
    for (const device of plan.devices) await device.close?.();
  }
}

function advance({ devices }: RigPlan): void {
  for (const device of devices) {
    device.write();
    device.read();
  }
}

/** Where the handle reads that it is, when the hand has pressed toward `aim` for a while, m. */
function hold(plan: RigPlan, channel: Channel, aim: number): number {
  channel.aim[0] = aim;
  const positions = Array.from({ length: PRESS_TICKS }, () => {
    advance(plan);
    return channel.reading[READING.position];
  });
  return mean(positions.slice(-READ_TICKS));
}

/** For each control that both reports measured. */
export function driftOf(handles: readonly Handle[], baseline: Baseline): Drift[] {
  return handles.flatMap(({ control, friction_N, zero_m }) => {
    const earlier = baseline.handles.find((handle) => handle.control === control);
    if (!earlier) return [];
    const friction = friction_N - earlier.friction_N;
    const zero = zero_m === null || earlier.zero_m === null ? null : zero_m - earlier.zero_m;
    const drifted =
      Math.abs(friction) > Math.max(FRICTION_N, FRICTION_SHARE * earlier.friction_N) ||
      Math.abs(zero ?? 0) > STOP_TOLERANCE_M;
    return { control, friction_N: friction, zero_m: zero, drifted };
  });
}
