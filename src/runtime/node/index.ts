/** `tactum/run` in Node. */
import type { ControlSpecs } from '../../core/controls.ts';
import { InputError } from '../../core/errors.ts';
import type { Params } from '../../core/params.ts';
import type { Scene } from '../../core/scene.ts';
import { HapticsClient } from '../library/haptics-client.ts';
import { readDeviceOptions, readSceneOptions } from '../library/options.ts';
import { SceneClient } from '../library/scene-client.ts';
import type { DeviceOptions, Haptics, LiveSimulation, SceneOptions } from '../library/types.ts';
import type { ShowPanel } from '../library/types.ts';
import { startLoop } from './start-loop.ts';

export type { Haptics, LiveSimulation, Row, Simulation } from '../library/types.ts';
export { openSimulation, simulate } from '../library/virtual.ts';

/** Starts a scene, or a built-in one by its name, in real time. */
export async function startSimulation<
  C extends ControlSpecs,
  P extends Params,
  S extends string,
  Loaded,
>(
  scene: Scene<C, P, S, Loaded> | string,
  options: SceneOptions<NoInfer<P>> = {},
): Promise<LiveSimulation<C, P>> {
  return new SceneClient(await readSceneOptions(scene, options)).connect(startLoop);
}

/** Starts a device with these controls in real time, for a program that has a world of its own. */
export async function startHaptics<C extends ControlSpecs>(
  controls: C,
  options: DeviceOptions = {},
): Promise<Haptics<C>> {
  const client = new HapticsClient(controls, readDeviceOptions(options));
  return (await client.connect(startLoop)) as unknown as Haptics<C>;
}

/**
 * Shows a panel that connects devices, sets them up, and switches the force. Without `parent` it
 * floats in the page's corner. It goes at `close`, or when the function that it returns is called.
 */
export const showPanel: ShowPanel = () => {
  throw new InputError('showPanel needs a page. In Node, name a real device in the device option');
};
