/** The tasks for a point in space: what a student is asked for, and the laws that judge it. */
import type { NumberParam } from '../../../core/params.ts';
import { value, type Assignment, type Values } from '../tasks.ts';
import { FACE_OF_ENTRY, NEAREST_FACE, PROXY, SPHERE, type Law, type Solid } from './laws.ts';

export interface SolidTask extends Assignment {
  readonly solid: 'sphere' | 'box';
  /** An answer must follow one of them along the whole path. */
  readonly laws: readonly Law[];
  readonly hasProxy?: boolean;
}

/** How far above the origin the handle starts, m. No solid of a task reaches it. */
export const START_HEIGHT = 0.045;

/** How far a proxy may stay off the surface, so that rounding cannot put it inside, m. */
export const PROXY_GAP = 0.0001;

const stiffness = value('N/m', 500, 50, 5000);
const side = (usual: number): NumberParam => value('m', usual, 0.002, 0.06);

/** Off the origin along every axis, so that an answer which leaves it out is seen. */
const CENTRE = {
  centreX: value('m', 0.005, -0.01, 0.01),
  centreY: value('m', -0.007, -0.01, 0.01),
  centreZ: value('m', 0.003, -0.01, 0.01),
};

const SIDES = 'Its whole sides are width along x, height along y and depth along z.';

export const SOLID_TASKS: readonly SolidTask[] = [
  {
    name: 'sphere',
    brief:
      'Build a solid sphere. Inside it, push the handle straight away from the centre with ' +
      'F = stiffness · (radius − s), where s is its distance from the centre. Give no force ' +
      'outside. At the very centre, any finite force will do.',
    params: { stiffness, radius: value('m', 0.025, 0.005, 0.03), ...CENTRE },
    solid: 'sphere',
    laws: [SPHERE],
  },
  {
    name: 'box',
    brief:
      `Build a solid box. ${SIDES} Inside it, push the handle out through the nearest face with ` +
      'F = stiffness · d, where d is its distance from that face. Give no force outside. You may ' +
      'instead remember the face through which the handle came in, and always use that one.',
    params: { stiffness, width: side(0.05), height: side(0.03), depth: side(0.04), ...CENTRE },
    solid: 'box',
    laws: [NEAREST_FACE, FACE_OF_ENTRY, PROXY],
  },
  {
    name: 'proxy',
    brief:
      `Build a thin box that the handle cannot pop through. ${SIDES} Keep a proxy: a point that ` +
      'follows the handle, but stops at the face where the handle went in. It slides over that ' +
      'face without friction, comes round an edge, and rejoins the handle once the way is clear. ' +
      `F = stiffness · (proxy − handle). The proxy may stay up to ${1000 * PROXY_GAP} mm off the face.`,
    params: { stiffness, width: side(0.05), height: side(0.004), depth: side(0.04), ...CENTRE },
    solid: 'box',
    laws: [PROXY],
    hasProxy: true,
  },
];

export function solidOf({ solid }: SolidTask, values: Values): Solid {
  const { radius, width, height, depth } = values;
  return {
    centre: [values.centreX, values.centreY, values.centreZ],
    half: solid === 'sphere' ? [radius, radius, radius] : [width / 2, height / 2, depth / 2],
    stiffness: values.stiffness,
  };
}
