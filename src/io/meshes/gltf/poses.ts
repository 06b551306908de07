/** Where the points of a glTF primitive end up, after morph targets, a skin and a node's transform. */
import type { Accessor, OpenAccessor } from './accessors.ts';
import type { Entry } from './entry.ts';
import { addTransformed, compose, IDENTITY, multiply, type Matrix } from './matrices.ts';
import type { PlacedNode } from './nodes.ts';

/** Gives the place of one of a primitive's points. The array is good until the next call. */
export type Pose = (index: number) => Float64Array;

/** One appearance of a mesh in the scene. */
export interface Copy {
  readonly world: Matrix;
  readonly morphWeights: readonly number[];
  /** If it has a skin: what each joint does to a point. These stand in for `world`. */
  readonly joints: readonly Matrix[] | undefined;
}

export function poseOf(primitive: Entry, copy: Copy, open: OpenAccessor): Pose {
  const attributes = primitive.child('attributes');
  const positions = open(attributes, 'POSITION', 'VEC3');
  const { count } = positions;
  const shapes = [{ weight: 1, shape: positions }];
  primitive.list('targets').forEach((target, at) => {
    const weight = copy.morphWeights[at];
    if (!weight || !target.has('POSITION')) return;
    shapes.push({ weight, shape: open(target, 'POSITION', 'VEC3', count) });
  });
  const influences: { joints: Accessor; weights: Accessor }[] = [];
  for (let set = 0; copy.joints && attributes.has(`JOINTS_${set}`); set++) {
    const joints = open(attributes, `JOINTS_${set}`, 'VEC4', count);
    influences.push({ joints, weights: open(attributes, `WEIGHTS_${set}`, 'VEC4', count) });
  }
  const [local, placed] = [new Float64Array(3), new Float64Array(3)];
  return (index) => {
    if (!Number.isInteger(index) || index < 0 || index >= count) {
      throw primitive.error(
        `a triangle uses point ${index}, but there are ${count}, numbered from 0`,
      );
    }
    for (let axis = 0; axis < 3; axis++) {
      local[axis] = placed[axis] = 0;
      for (const { weight, shape } of shapes) local[axis] += weight * shape.at(index, axis);
    }
    let total = 0;
    for (const { joints, weights } of influences) {
      for (let slot = 0; slot < 4; slot++) {
        const weight = weights.at(index, slot);
        if (weight === 0) continue;
        const joint = copy.joints?.[joints.at(index, slot)];
        if (!joint) throw primitive.error(`point ${index} follows a joint that its skin lacks`);
        addTransformed(placed, joint, local, weight);
        total += weight;
      }
    }
    if (total === 0) addTransformed(placed, copy.world, local, 1);
    else for (let axis = 0; axis < 3; axis++) placed[axis] /= total;
    return placed;
  };
}

/** For each joint: its place in the scene, times its inverse bind matrix. */
export function jointsOf(
  skin: Entry,
  worlds: ReadonlyMap<Entry, Matrix>,
  open: OpenAccessor,
): Matrix[] {
  const joints = skin.links('joints', 'nodes');
  const key = 'inverseBindMatrices';
  const binds = skin.has(key) ? open(skin, key, 'MAT4', joints.length) : undefined;
  return joints.map((joint, index) => {
    const world = worlds.get(joint);
    if (!world) throw skin.error(`its joint ${joint.path} is not in the scene`);
    return binds ? multiply(world, rowOf(binds, index, IDENTITY.length)) : world;
  });
}

/** The places of a node's mesh: its own, or those that EXT_mesh_gpu_instancing lists. */
export function instancesOf(
  { node, world }: Pick<PlacedNode, 'node' | 'world'>,
  open: OpenAccessor,
): { count: number; at: (instance: number) => Matrix } {
  const attributes = node.extension('EXT_mesh_gpu_instancing')?.child('attributes');
  const keys = ['TRANSLATION', 'ROTATION', 'SCALE'];
  const first = keys.find((key) => attributes?.has(key));
  if (!attributes || first === undefined) return { count: 1, at: () => world };
  const count = attributes.link(first, 'accessors').whole('count');
  const partOf = (key: string, instance: number): number[] | undefined => {
    const width = key === 'ROTATION' ? 4 : 3;
    if (!attributes.has(key)) return undefined;
    return rowOf(open(attributes, key, `VEC${width}`, count), instance, width);
  };
  return {
    count,
    at: (instance) => multiply(world, compose(...keys.map((key) => partOf(key, instance)))),
  };
}

function rowOf({ at }: Accessor, item: number, width: number): number[] {
  return Array.from({ length: width }, (_, component) => at(item, component));
}
