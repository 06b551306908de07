/** What a user should hear before a run, about how the rig fits the scene and the settings. */
import { isEndless, isMotion, type ControlSpecs } from '../../core/controls.ts';
import { RIG_PARAMS, type RigPlan, type RigSettings } from '../../core/rig.ts';

type Setting = keyof RigSettings;

/** A device with this share of a control's travel is near enough. */
const ENOUGH_TRAVEL = 0.9;

/** The settings that change nothing on this rig. */
export function idleSettings({ settings = [], real, bindings }: RigPlan): Setting[] {
  const hasMotor = Object.values(bindings).some((channels = []) =>
    channels.some(({ spec }) => spec.maxForce > 0 && spec.maxForce < Infinity),
  );
  const active = ['gain', 'render', ...(hasMotor && !real ? ['guard'] : []), ...settings];
  return (Object.keys(RIG_PARAMS) as Setting[]).filter((name) => !active.includes(name));
}

/** For each control that is 1:1 and reaches further than its device, what that means. */
export function travelWarnings(controls: ControlSpecs, { bindings }: RigPlan): string[] {
  return Object.entries(controls).flatMap(([name, control]) => {
    const spec = bindings[name]?.at(0)?.spec;
    if (!spec || !isMotion(control) || control.fullScale !== undefined || control.inputOnly) {
      return [];
    }
    const isRotary = control.kind === 'rotary';
    const available = isRotary ? spec.travel / (spec.radius ?? 1) : spec.travel;
    if (available >= ENOUGH_TRAVEL * control.travel) return [];
    const shown = (travel: number): string =>
      isRotary ? `${Math.round((180 * travel) / Math.PI)}°` : `${Math.round(1000 * travel)} mm`;
    return (
      `You can play, but you will not reach the ends of the scene: the control "${name}" has ` +
      `${isEndless(control) ? 'endless' : `${shown(control.travel)} of`} travel, and its device only ${shown(available)}. ` +
      "For the scene's author: a fullScale would fit the control to the device."
    );
  });
}
