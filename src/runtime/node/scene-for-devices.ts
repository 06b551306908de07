import { createHook } from 'node:async_hooks';
import type { Scene } from '../../core/scene.ts';
import { readDeviceFlags } from './device-names.ts';
import { findScene, isSceneFile } from './scene-file.ts';

/**
 * Finds a scene for the devices that `--device` names. On real ones a user's scene runs on its own
 * thread, and this copy only supplies its declarations. So the timers that the file starts here are
 * cancelled, since they would run on the thread that owns the motors.
 */
export async function findSceneFor(name: string, devices: readonly string[] = []): Promise<Scene> {
  if (!isSceneFile(name) || !(await readDeviceFlags(devices)).find) return findScene(name);
  const cancels: (() => void)[] = [];
  const hook = createHook({
    init(_id, type, _trigger, timer) {
      if (type === 'Timeout') cancels.push(() => clearTimeout(timer as NodeJS.Timeout));
      if (type === 'Immediate') cancels.push(() => clearImmediate(timer as NodeJS.Immediate));
    },
  }).enable();
  try {
    return await findScene(name);
  } finally {
    hook.disable();
    for (const cancel of cancels) cancel();
  }
}
