/** The triangles of a glTF 2.0 scene, as it stands before any animation. */
import { quote } from '../../../core/errors.ts';
import type { UserFiles } from '../../../core/user-files.ts';
import type { MeshBuilder } from '../mesh-builder.ts';
import { accessorsIn, type OpenAccessor } from './accessors.ts';
import { MESHOPT_EXTENSIONS, openBuffers, remembering } from './buffers.ts';
import type { Container } from './container.ts';
import type { Entry } from './entry.ts';
import { IDENTITY, mirrors } from './matrices.ts';
import { placeNodes } from './nodes.ts';
import { instancesOf, jointsOf, poseOf, type Copy } from './poses.ts';

/** A primitive's modes. Those below these are points and lines. */
const [TRIANGLES, STRIP, FAN] = [4, 5, 6];

const DRACO = 'KHR_draco_mesh_compression';
const UNDERSTOOD = [
  ...MESHOPT_EXTENSIONS,
  'KHR_mesh_quantization',
  'KHR_node_visibility',
  'EXT_mesh_gpu_instancing',
];

/** Extensions with such a name change how a model looks or moves, and not its shape. */
const NOT_ABOUT_SHAPE = /material|texture|technique|light|image|animation|audio|xmp/i;

export async function readGltf(
  container: Container,
  beside: UserFiles['beside'],
  mesh: MeshBuilder,
): Promise<void> {
  const { root } = container;
  checkExtensions(root, mesh);
  const open = accessorsIn(await openBuffers(container, beside, mesh));
  const places = placeNodes(root, mesh);
  const worlds = new Map(places.map(({ node, world }) => [node, world]));
  const skinJoints = remembering((skin) => jointsOf(skin, worlds, open));
  const surfacesOf = remembering((model) => model.list('primitives').filter(countTriangles));
  // A file with no nodes is a library of meshes, each of which stands at the origin.
  const shown = root.list('nodes').length
    ? places
        .filter(({ node, isVisible }) => isVisible && node.has('mesh'))
        .map((place) => ({ ...place, model: place.node.link('mesh', 'meshes') }))
    : root.list('meshes').map((model) => ({ node: model, world: IDENTITY, model }));
  let total = 0;
  for (const place of shown) {
    const { count } = instancesOf(place, open);
    for (const primitive of surfacesOf(place.model)) total += count * countTriangles(primitive);
    mesh.checkCounts(total);
  }
  for (const place of shown) {
    const { node, model } = place;
    const instances = instancesOf(place, open);
    const morphWeights = node.numbers('weights') ?? model.numbers('weights') ?? [];
    const joints = node.has('skin') ? skinJoints(node.link('skin', 'skins')) : undefined;
    for (const primitive of surfacesOf(model)) {
      mesh.place = { where: () => primitive.path, share: () => mesh.pointCount / (3 * total) };
      for (let at = 0; at < instances.count; at++) {
        addPrimitive(primitive, { world: instances.at(at), morphWeights, joints }, open, mesh);
      }
    }
  }
}

function checkExtensions(root: Entry, mesh: MeshBuilder): void {
  for (const name of root.items('extensionsRequired').map(String)) {
    if (name === DRACO) throw dracoRefusal(mesh);
    if (UNDERSTOOD.includes(name) || NOT_ABOUT_SHAPE.test(name)) continue;
    throw mesh.error(`it needs the extension ${quote(name)}, which is not read; export it without`);
  }
}

function dracoRefusal(mesh: MeshBuilder): Error {
  return mesh.error(
    'it is compressed with Draco, which is not read; export it without compression',
  );
}

function countTriangles(primitive: Entry): number {
  const [mode, attributes] = [primitive.whole('mode', TRIANGLES), primitive.child('attributes')];
  if (mode > FAN) throw primitive.mustBe('mode', `at most ${FAN}`);
  if (mode < TRIANGLES || !attributes.has('POSITION')) return 0;
  const corners = primitive.has('indices')
    ? primitive.link('indices', 'accessors')
    : attributes.link('POSITION', 'accessors');
  const count = corners.whole('count');
  if (mode !== TRIANGLES) return Math.max(0, count - 2);
  if (count % 3 !== 0) throw corners.mustBe('count', 'a multiple of 3');
  return count / 3;
}

function addPrimitive(primitive: Entry, copy: Copy, open: OpenAccessor, mesh: MeshBuilder): void {
  const positions = primitive.child('attributes').link('POSITION', 'accessors');
  // A file may hold a plain copy beside the compressed one.
  if (!positions.has('bufferView') && primitive.extension(DRACO)) throw dracoRefusal(mesh);
  if (!positions.has('sparse')) positions.whole('bufferView');
  const pose = poseOf(primitive, copy, open);
  const indices = primitive.has('indices') ? open(primitive, 'indices', 'SCALAR') : undefined;
  const addCorner = (corner: number): void => {
    const point = pose(indices ? indices.at(corner, 0) : corner);
    mesh.addPoint(point[0], point[1], point[2]);
  };
  const mode = primitive.whole('mode', TRIANGLES);
  const isMirrored = mirrors(copy.joints?.[0] ?? copy.world);
  for (let triangle = 0, count = countTriangles(primitive); triangle < count; triangle++) {
    const first = mode === TRIANGLES ? 3 * triangle : triangle;
    // Every other triangle of a strip is listed the other way round.
    const isReversed = isMirrored !== (mode === STRIP && triangle % 2 === 1);
    addCorner(mode === FAN ? 0 : first);
    addCorner(first + (isReversed ? 2 : 1));
    addCorner(first + (isReversed ? 1 : 2));
    mesh.closeTriangle();
  }
}
