import { quote } from '../../core/errors.ts';
import { warnOnce } from '../../core/misspelling.ts';
import type { Coloured, Pen } from '../../core/pen.ts';
import { by, type Vector3 } from '../../effects/vector.ts';
import { checkMaterial, MATERIAL_KEYS, MATERIALS, type Material } from '../material.ts';
import { Settings } from '../settings.ts';
import { PLACING_KEYS, Pose, type Placing } from './pose.ts';
import type { Pieces, Probe, Sweep } from './sweep.ts';

/** What every shape takes. */
export interface ShapeSettings extends Placing, Coloured {
  /** The default is as stiff as the device allows, with no friction. */
  readonly material?: Material;
}

/** Something that a proxy can touch. */
export interface Shape {
  material: Material;
  /** Moves it. Call it in each tick of a motion, before the proxy's `apply`. */
  place(placing: Placing): void;
}

const USUAL_COLOUR = '#4f8fd6';

export function shapeSettings<Given extends ShapeSettings>(
  name: string,
  given: Given,
  own: readonly string[],
): Settings<Given> {
  const known = [...own, ...PLACING_KEYS, 'material', 'colour', 'color'];
  const settings = new Settings(name, given, known);
  // The pen's mesh has a `smooth` of its own.
  for (const key of MATERIAL_KEYS.filter((key) => key in given && key !== 'smooth')) {
    warnOnce(`in ${name}, ${key} is ignored: write it as material: { ${key} }`);
  }
  if ('mass' in given) {
    warnOnce(`in ${name}, mass is ignored: bodies that move by themselves are in tactum/world2d`);
  }
  if ('material' in given && given.material === undefined) {
    warnOnce(
      `in ${name}, material is undefined. MATERIALS has ${Object.keys(MATERIALS).join(', ')}`,
    );
  }
  return settings;
}

/** The side of a shape that the proxy sees. Points and lengths are in the shape's own frame. */
export abstract class Geometry implements Shape, Pieces {
  material: Material;
  readonly pose = new Pose();
  /** It counts the calls of `place`. */
  placings = 0;
  protected readonly look: Coloured;

  constructor(given: ShapeSettings) {
    this.material = checkMaterial(given.material ?? {});
    this.look = { colour: given.colour ?? given.color ?? USUAL_COLOUR, opacity: given.opacity };
    this.pose.set(given);
  }

  place(placing: Placing): void {
    if (typeof placing !== 'object') {
      throw new TypeError(
        `a shape's place needs an object such as { x, y }, not ${quote(placing)}`,
      );
    }
    this.pose.set(placing);
    this.placings = (this.placings + 1) & 0xfffffff;
  }

  abstract measure(piece: number, probe: Probe): void;

  /** @param size Of the picture, m, for a shape that has no end. */
  abstract draw(pen: Pen, inPlane: boolean, size: number): void;

  /** Tests every piece that the sweep could meet. */
  search(sweep: Sweep): void {
    sweep.test(this, 0);
  }

  /** For a solid whose pieces are only its skin: moves a point that is inside to `radius` outside. */
  leave?(point: Vector3, radius: number): boolean;

  /** Turns the normal that `measure` gave into that of the curved surface which the facets stand for. */
  shade?(piece: number, probe: Probe): void;

  /** Does a tenth of a millisecond of the work before it can be touched. False means that none is left. */
  prepare?(): boolean;
}

for (const key of PLACING_KEYS) {
  Object.defineProperty(Geometry.prototype, key, {
    set() {
      throw new TypeError(`a shape's ${key} cannot be assigned: call its place({ ${key} })`);
    },
  });
}

/** Facets that meet at less than 45° stand for a curve. This is the cosine, with room for rounding. */
export const CREASE = 0.71;

/** Past a sharp edge the true normal turns away from the smooth one, and takes over from it. */
export function blendNormal(normal: Vector3, smooth: Vector3): void {
  if (!(smooth.norm().value > 0)) return;
  const cosine = smooth.normalise().dot(normal).value;
  const weight = Math.min(Math.max((Math.abs(cosine) - 0.65) / 0.2, 0), 1);
  normal.scale(by(1 - weight)).addScaled(smooth, by(Math.sign(cosine) * weight));
  normal.normalise();
}
