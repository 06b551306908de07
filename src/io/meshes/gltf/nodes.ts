/** Walks the nodes of a glTF scene, to find where each one is. */
import type { MeshBuilder } from '../mesh-builder.ts';
import type { Entry } from './entry.ts';
import { compose, IDENTITY, multiply, type Matrix } from './matrices.ts';

export interface PlacedNode {
  readonly node: Entry;
  readonly world: Matrix;
  readonly isVisible: boolean;
}

/** Nodes that share their children can stand for more places than could ever be visited. */
const MAX_PLACES = 250_000;

/** A node with several parents is against the standard, but is plainly meant to appear under each. */
export function placeNodes(root: Entry, mesh: MeshBuilder): PlacedNode[] {
  const places = topNodes(root, mesh).map((node) => placed(node, IDENTITY, true, 1));
  for (const { node, world, isVisible, depth } of places) {
    if (depth > root.list('nodes').length) throw node.error('its children lead back to it');
    for (const child of node.links('children', 'nodes')) {
      if (places.push(placed(child, world, isVisible, depth + 1)) > MAX_PLACES) {
        throw mesh.error(`it has more than ${MAX_PLACES} nodes; join its parts into fewer`);
      }
    }
  }
  return places;
}

function placed(
  node: Entry,
  parent: Matrix,
  isParentVisible: boolean,
  depth: number,
): PlacedNode & { depth: number } {
  const local =
    node.numbers('matrix', 16) ??
    compose(node.numbers('translation', 3), node.numbers('rotation', 4), node.numbers('scale', 3));
  const isHidden = node.extension('KHR_node_visibility')?.get('visible') === false;
  return { node, world: multiply(parent, local), isVisible: isParentVisible && !isHidden, depth };
}

function topNodes(root: Entry, mesh: MeshBuilder): Entry[] {
  const [scenes, nodes] = [root.list('scenes'), root.list('nodes')];
  if (scenes.length === 0) {
    const children = new Set(nodes.flatMap((node) => node.links('children', 'nodes')));
    return nodes.filter((node) => !children.has(node));
  }
  const scene = root.has('scene') ? root.link('scene', 'scenes') : scenes[0];
  if (scenes.length > 1)
    mesh.warn(`it has ${scenes.length} scenes, and only ${scene.path} is read`);
  return scene.links('nodes', 'nodes');
}
