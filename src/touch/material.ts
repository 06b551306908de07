import type { Vector } from '../core/live-controls.ts';
import { maths } from '../core/maths/index.ts';
import { Settings } from './settings.ts';

/** The height of a surface's fine relief, m. Both arguments are in the shape's own frame. */
export type Texture = (
  at: Readonly<Required<Vector>>,
  normal: Readonly<Required<Vector>>,
) => number;

/** How a surface feels. It is read in every tick, so it may change at any time. */
export interface Material {
  /** N/m. Without it, the surface is as stiff as `hardness` says. */
  stiffness?: number;
  /** The share of the device's greatest stiffness, or of 1000 N/m if it has no limit. The default is 1. */
  hardness?: number;
  /** Along the normal, N·s/m. It never pulls. */
  damping?: number;
  /** The coefficient while the proxy slides. The default is 0. */
  friction?: number;
  /** The coefficient while it sticks. It is never less than `friction`. */
  staticFriction?: number;
  /** The surface pushes sideways with the normal force times the slope of this relief. */
  texture?: Texture;
  /** An impact rings with `tap` · speed · e^(−t/`decayTime`) · sin(2π · `frequency` · t). N·s/m. */
  tap?: number;
  /** Of the tap, s. The default is 0.0125. */
  decayTime?: number;
  /** Of the tap, Hz. The default is 100. */
  frequency?: number;
  /** Turns the force smoothly across the facets of a mesh or a polygon. Edges of 45° or more stay sharp. */
  smooth?: boolean;
  /** The normal force at which the proxy breaks through, N. */
  puncture?: number;
}

/**
 * The taps' frequencies, decay times and ratios are those that users tuned in Okamura, Cutkosky and
 * Dennerlein, IEEE/ASME Trans. Mechatronics 6(3), 2001. The other figures are estimates.
 */
const rubber = { hardness: 0.4, tap: 4, frequency: 30, decayTime: 1 / 60 };
const wood = { hardness: 0.75, tap: 2.5, frequency: 100, decayTime: 1 / 80 };
const metal = { hardness: 1, tap: 5, frequency: 300, decayTime: 1 / 90 };

/** A grain of 3 mm that is 0.03 mm high, with a slope along any surface. */
const grain: Texture = ({ x, y, z }) =>
  1e-5 * (maths.sin(2100 * x) + maths.sin(2100 * y + 1) + maths.sin(2100 * z + 2));

type Tapping = Record<'rubber' | 'wood' | 'metal' | 'stone', Material & typeof wood>;
type Silent = Record<'ice' | 'skin', Material>;

/** Materials to use or to start from, as in `{ ...MATERIALS.wood, friction: 0.1 }`. */
export const MATERIALS: Readonly<Tapping & Silent> = {
  rubber: { ...rubber, damping: 1, friction: 0.8, staticFriction: 1 },
  wood: { ...wood, damping: 0.5, friction: 0.35, staticFriction: 0.5 },
  metal: { ...metal, damping: 0.5, friction: 0.15, staticFriction: 0.2 },
  ice: { hardness: 1, damping: 0.5, friction: 0.02, staticFriction: 0.05 },
  stone: {
    ...wood,
    hardness: 0.9,
    damping: 0.5,
    friction: 0.5,
    staticFriction: 0.6,
    texture: grain,
  },
  skin: { hardness: 0.3, damping: 1, friction: 0.4, staticFriction: 0.5, puncture: 0.8 },
};

const NUMBERS = [
  'stiffness',
  'hardness',
  'damping',
  'friction',
  'staticFriction',
  'tap',
  'decayTime',
  'frequency',
  'puncture',
] as const;

export const MATERIAL_KEYS = [...NUMBERS, 'texture', 'smooth'];

export function checkMaterial(material: Material): Material {
  const settings = new Settings('a material', material, MATERIAL_KEYS);
  for (const key of NUMBERS) {
    const value = material[key] ?? 0;
    if (!(typeof value === 'number' && value >= 0)) settings.refuse(key, value, '0 or more');
  }
  if (material.texture !== undefined && typeof material.texture !== 'function') {
    settings.refuse('texture', material.texture, 'a function, or what imageTexture gives');
  }
  return material;
}
