import * as THREE from 'three';
import { PLACE_RANGE, SPIN_RANGE, unpack } from '../snapshot.ts';
import type { SpheresFrame } from './frame.ts';
import { colourOf, PALETTES } from './palette.ts';

/** `mirror` is how much of the sky a ball reflects. */
export const FINISHES = {
  rubber: { shininess: 8, specular: 0.04, mirror: 0 },
  wood: { shininess: 60, specular: 0.3, mirror: 0.08 },
  metal: { shininess: 160, specular: 0.9, mirror: 0.75 },
} as const;

/** A band round each ball shows its spin: its half width, in radii. */
export const BAND = 0.085;

/** Where each sphere is, and how it is turned and coloured. */
export class Balls {
  /** Triples, m. */
  places: Float32Array = new Float32Array();
  /** m */
  radii = new Float32Array();
  turns: THREE.Quaternion[] = [];
  /** Triples of linear red, green and blue. */
  colours = new Float32Array();

  private looks: Float32Array = new Float32Array();
  private shown = { packed: '', colours: '', lit: -1, time: 0 };

  get count(): number {
    return this.turns.length;
  }

  /** kg */
  massOf(sphere: number, { snapshot: { looks } }: SpheresFrame): number {
    return looks.minMass + this.looks[3 * sphere + 1] * (looks.maxMass - looks.minMass);
  }

  follow({ snapshot, params }: SpheresFrame): void {
    const { packed, maxRadius } = snapshot.looks;
    const { shown } = this;
    if (packed !== shown.packed) this.rebuild(packed);
    const lit = snapshot.cursor.held >= 0 ? snapshot.cursor.held : snapshot.cursor.pressed;
    const anew = packed !== shown.packed || params.colours !== shown.colours;
    const colour = new THREE.Color();
    for (const sphere of anew ? this.turns.keys() : [shown.lit, lit].filter((at) => at >= 0)) {
      colourOf(PALETTES[params.colours], this.looks[3 * sphere + 1], colour);
      if (sphere === lit) colour.addScalar(0.05).multiplyScalar(1.5);
      colour.toArray(this.colours, 3 * sphere);
    }
    for (let at = 0; at < this.count; at++) this.radii[at] = this.looks[3 * at] * maxRadius;
    this.places = unpack(snapshot.places, PLACE_RANGE * snapshot.boxSize);
    this.turn(unpack(snapshot.spins, SPIN_RANGE), Math.max(0, snapshot.time - shown.time));
    this.shown = { packed, colours: params.colours, lit, time: snapshot.time };
  }

  private rebuild(packed: string): void {
    this.looks = unpack(packed, 1);
    const count = this.looks.length / 3;
    this.turns = Array.from({ length: count }, () => new THREE.Quaternion().random());
    this.radii = new Float32Array(count);
    this.colours = new Float32Array(3 * count);
  }

  /** The physics needs no orientations, so they are summed here from the spins. */
  private turn(spins: Float32Array, elapsed: number): void {
    const [axis, step] = [new THREE.Vector3(), new THREE.Quaternion()];
    for (let sphere = 0; sphere < spins.length / 3; sphere++) {
      const radius = this.radii[sphere];
      if (!(radius > 0)) continue;
      const angle = (axis.fromArray(spins, 3 * sphere).length() * elapsed) / radius;
      this.turns[sphere].premultiply(step.setFromAxisAngle(axis.normalize(), angle)).normalize();
    }
  }
}
