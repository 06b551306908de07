/** A correction of a built-in scene's physics must not change what an older recording replays. */
import type { ParamOverrides } from '../core/param-values.ts';
import type { RunInfo } from './format.ts';

/** For each correction of a scene, oldest first, the parameters that undo it. */
const CORRECTIONS = new Map<string, readonly ParamOverrides[]>([
  ['spheres', [{ rigidHits: false }]],
]);

/** How many corrections the scene has had, if any. */
export function revisionOf(scene: string): number | undefined {
  return CORRECTIONS.get(scene)?.length;
}

/** The parameters that undo every correction since this run. */
export function physicsAsRecorded({ scene, revision = 0 }: RunInfo): ParamOverrides {
  const since = CORRECTIONS.get(scene)?.slice(revision) ?? [];
  return since.reduce((all, undoing) => ({ ...all, ...undoing }), {});
}
