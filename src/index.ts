/** What a scene imports as `tactum`. The built-in scenes reach the core only by such entry points. */
export { readAsset } from './core/assets.ts';
export { button, linearAxis, point, rotaryAxis, rumble } from './core/controls.ts';
export { CoupledMass } from './effects/coupled-mass.ts';
export { HardSurface } from './effects/hard-surface.ts';
export { bump, detents, magnet, texture } from './effects/profiles.ts';
export { StickSlip } from './effects/stick-slip.ts';
export { Vibration } from './effects/vibration.ts';
export type { AxisControl, PointControl, Vector } from './core/live-controls.ts';
export { maths } from './core/maths/index.ts';
export { choice, file, list, number, toggle, type ParamValues } from './core/params.ts';
export { defineScene, type Scene, type SceneContext, type SceneRun } from './core/scene.ts';
export type { UserFiles } from './core/user-files.ts';
