/** What a run says on standard error about its rig, and about forces that it had to alter. */
import { ALTERATION, type Alteration } from '../../core/alterations.ts';
import type { ControlSpecs } from '../../core/controls.ts';
import type { ParamOverrides } from '../../core/param-values.ts';
import type { RigPlan } from '../../core/rig.ts';
import { TICKS_PER_SECOND } from '../../core/time.ts';
import type { Engine } from '../../engine/engine.ts';
import { describeAlteration } from '../../engine/rig/motor-report.ts';
import { idleSettings, travelWarnings } from '../../engine/rig/rig-warnings.ts';
import { warn } from './output.ts';

/** @param given What `--rig` set. */
export function warnAboutRig(controls: ControlSpecs, plan: RigPlan, given: ParamOverrides): void {
  const devices = [...new Set(plan.devices.map(({ name }) => name))].join(', ');
  for (const name of idleSettings(plan)) {
    if (!(name in given)) continue;
    if (name === 'guard' && plan.real)
      warn('--rig guard is ignored: the guard is always on for a real device');
    else warn(`--rig ${name} does nothing for this device (${devices})`);
  }
  for (const text of travelWarnings(controls, plan)) warn(text);
}

/** A hard push clips in ordinary play, so that is only counted. */
const TOLD: readonly Alteration[] = ['softened', 'guarded', 'hot'];

/** Returns a function to call after each tick. It tells each kind of alteration once. */
export function watchAlterations(engine: Engine): () => void {
  const { rig } = engine;
  let told: number = ALTERATION.clipped;
  /** The guard's first step is damping. That it weakens the force is news again. */
  let toldStrength = 1;
  const tell = (alteration: Alteration): void => {
    const time = (engine.ticks - 1) / TICKS_PER_SECOND;
    warn(`at ${time} s: ${describeAlteration(alteration, rig.motors())}`);
    told |= ALTERATION[alteration];
  };
  return () => {
    const { alterations, outputs } = rig.safety;
    const news = alterations & ~told;
    if (news !== 0) TOLD.filter((each) => news & ALTERATION[each]).forEach(tell);
    if (toldStrength < 1 || !(alterations & ALTERATION.guarded)) return;
    for (let index = 0; index < outputs.length; index++) {
      toldStrength = Math.min(toldStrength, outputs[index].guard.strength);
    }
    if (toldStrength < 1 && !(news & ALTERATION.guarded)) tell('guarded');
  };
}
