/** The chosen model, sized and placed. The scene and its view each make their own. */
import { maths, type Vector } from '../../index.ts';
import { mesh, MATERIALS, type Material } from '../../touch/index.ts';
import type { TouchParams } from './declarations.ts';
import { generate, MODEL_SIDE_M } from './models.ts';

export interface Model {
  readonly shape: ReturnType<typeof mesh>;
  /** Its place along z, m, and its turns about x and then y, rad. */
  readonly placing: { readonly z: number; readonly rotation: { x: number; y: number } };
  /** The middle of its box, and that box's longest side, m. */
  readonly centre: Readonly<Required<Vector>>;
  readonly side: number;
}

export function modelOf({ model, size, zUp, turn, setback }: TouchParams): Model {
  const placing = { z: -setback, rotation: { x: zUp ? -Math.PI / 2 : 0, y: turn } };
  const data = typeof model === 'string' ? undefined : model.data;
  const surface = typeof model === 'string' ? generate(model) : { data };
  const shape = mesh({ ...surface, ...placing, size: size || undefined });
  const [x, up, front] = size === 0 && data ? data.centre : [0, 0, 0];
  const [y, z] = zUp ? [front, -up] : [up, front];
  const [cosine, sine] = [maths.cos(turn), maths.sin(turn)];
  return {
    shape,
    placing,
    centre: { x: x * cosine + z * sine, y, z: z * cosine - x * sine - setback },
    side: size || Math.max(0, ...(data?.size ?? [])) || MODEL_SIDE_M,
  };
}

/** Static friction keeps the material's own ratio to sliding friction. */
export function materialOf({ material, stiffness, friction, smooth }: TouchParams): Material {
  const own: Material = material === 'plain' ? {} : MATERIALS[material];
  const staticFriction = (friction * (own.staticFriction ?? 1)) / (own.friction ?? 1);
  return { ...own, stiffness: stiffness || undefined, friction, staticFriction, smooth };
}
