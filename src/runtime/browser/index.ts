/** `tactum/run` in a page. The entry for Node declares the types of both. */
import { HapticsClient } from '../library/haptics-client.ts';
import { readDeviceOptions, readSceneOptions } from '../library/options.ts';
import { SceneClient } from '../library/scene-client.ts';
import type { Haptics } from '../library/types.ts';
import type * as declared from '../node/index.ts';
import { connectToWorker } from './start-loop.ts';

export { openSimulation, simulate } from '../library/virtual.ts';
export { showPanel } from './panel/panel.ts';

export const startSimulation: typeof declared.startSimulation = async (scene, options = {}) => {
  const setup = await readSceneOptions(scene, options);
  const client = new SceneClient(setup);
  await connectToWorker(client, setup.isBuiltIn ? setup.name : undefined);
  return client;
};

export const startHaptics: typeof declared.startHaptics = async (controls, options = {}) => {
  const client = new HapticsClient(controls, readDeviceOptions(options));
  await connectToWorker(client);
  return client as unknown as Haptics<typeof controls>;
};
