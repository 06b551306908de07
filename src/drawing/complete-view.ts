import { hasOwnView, type Scene } from '../core/scene.ts';
import type { CompleteView } from '../core/view.ts';
import { defaultView } from './default-view.ts';
import { loadOwnView } from './own-view.ts';
import { withRest } from './rest.ts';

/** The scene's own view, or else the default one. */
export async function loadView(scene: Pick<Scene, 'view' | 'controls'>): Promise<CompleteView> {
  if (!hasOwnView(scene)) return defaultView(scene.controls);
  const view = await loadOwnView(scene);
  return { ...view, create: (context) => withRest(view.create(context), context) };
}
