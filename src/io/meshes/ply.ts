/** PLY, as text or as binary in either byte order. */
import { viewOf } from '../data-view.ts';
import { type NumberKind } from './binary-numbers.ts';
import { MAX_CORNERS, type MeshBuilder } from './mesh-builder.ts';
import { readPlyHeader, type PlyElement } from './ply-header.ts';
import { CUT_SHORT, TextScanner } from './text-scanner.ts';

const AXES = ['x', 'y', 'z'];
const CORNER_LISTS = ['vertex_indices', 'vertex_index'];
const WRONG_COUNT = 'so the header is wrong or the file is damaged; export it again';

/** The numbers after the header. An item is one point, one face, or one of any other element. */
interface Body {
  startItem(element: PlyElement, item: number): void;
  read(kind: NumberKind): number;
  skip(kind: NumberKind): void;
  endItem(): void;
  hasMore(): boolean;
}

export function readPly(bytes: Uint8Array, mesh: MeshBuilder): void {
  const text = new TextScanner(bytes, mesh);
  const { format, elements } = readPlyHeader(text, mesh);
  const countOf = (name: string): number => elements.find((one) => one.name === name)?.count ?? 0;
  for (const { name, count, properties } of elements) {
    if (count * properties.length <= bytes.length) continue;
    throw mesh.error(`it has no room for ${count} of "${name}", ${WRONG_COUNT}`, 'header');
  }
  mesh.checkCounts(countOf('face'), countOf('vertex'));
  const body =
    format === 'ascii'
      ? textBody(text, mesh)
      : binaryBody(bytes, text.at, format === 'binary_little_endian', mesh);
  for (const element of elements) readElement(element, body, countOf('vertex'), mesh);
  if (body.hasMore()) throw mesh.error(`more follows than the header counts, ${WRONG_COUNT}`);
}

function readElement(element: PlyElement, body: Body, points: number, mesh: MeshBuilder): void {
  const { name, count, properties } = element;
  const [isPoint, isStrip] = [name === 'vertex', name === 'tristrips'];
  const axes = properties.map((one) => (isPoint && !one.lengthKind ? AXES.indexOf(one.name) : -1));
  const hasCorners = name === 'face' || isStrip;
  const cornerList = properties.find(
    (one) => hasCorners && one.lengthKind && CORNER_LISTS.includes(one.name),
  );
  const lacksAxis = isPoint ? AXES.find((_, axis) => !axes.includes(axis)) : undefined;
  const lacking = hasCorners && !cornerList ? CORNER_LISTS[0] : lacksAxis;
  if (count > 0 && lacking !== undefined) {
    throw mesh.error(`"${name}" has no property "${lacking}"; export it again`, 'header');
  }
  const point = new Float64Array(3);
  const corners: number[] = [];
  const readCorner = (kind: NumberKind): number => {
    const corner = body.read(kind);
    if (Number.isInteger(corner) && corner >= (isStrip ? -1 : 0) && corner < points) return corner;
    throw mesh.error(
      `a face uses point ${corner}, but there are ${points}, numbered from 0; export it again`,
    );
  };
  let thinFaces = 0;
  for (let item = 0; item < count && properties.length > 0; item++) {
    body.startItem(element, item);
    for (let index = 0; index < properties.length; index++) {
      const { kind, lengthKind } = properties[index];
      const length = lengthKind ? body.read(lengthKind) : 1;
      if (!Number.isInteger(length) || length < 0) {
        throw mesh.error(`a list has the length ${length}, ${WRONG_COUNT}`);
      }
      if (axes[index] >= 0) point[axes[index]] = body.read(kind);
      else if (properties[index] !== cornerList)
        for (let at = 0; at < length; at++) body.skip(kind);
      else if (isStrip) addStrips(length, () => readCorner(kind), mesh);
      else {
        for (let at = 0; at < length && at <= MAX_CORNERS; at++) corners[at] = readCorner(kind);
        if (length >= 3) mesh.addFace(corners, length);
        else thinFaces++;
      }
    }
    if (isPoint) mesh.addPoint(point[0], point[1], point[2]);
    body.endItem();
  }
  if (thinFaces > 0) mesh.warn(`faces with under 3 corners are left out: it has ${thinFaces}`);
}

/** Each corner makes a triangle with the two before it, and −1 starts a new strip. */
function addStrips(length: number, readCorner: () => number, mesh: MeshBuilder): void {
  let [older, old, inStrip] = [0, 0, 0];
  for (let at = 0; at < length; at++) {
    const corner = readCorner();
    inStrip = corner < 0 ? 0 : inStrip + 1;
    if (inStrip >= 3) mesh.addFace(inStrip % 2 ? [older, old, corner] : [old, older, corner], 3);
    [older, old] = [old, corner];
  }
}

/** An item must fill one line, which is what shows up a wrong count in the header. */
function textBody(text: TextScanner, mesh: MeshBuilder): Body {
  return {
    startItem({ name, count }, item) {
      if (text.findWord()) return;
      throw mesh.error(`it ends after ${item} of the ${count} of "${name}", so ${CUT_SHORT}`);
    },
    read: () => text.number(),
    skip() {
      if (!text.hasWord()) throw text.unexpected('a number');
      text.skipWord();
    },
    endItem() {
      if (text.hasWord()) throw mesh.error(`it has more numbers than are declared, ${WRONG_COUNT}`);
    },
    hasMore: () => text.findWord(),
  };
}

function binaryBody(bytes: Uint8Array, start: number, little: boolean, mesh: MeshBuilder): Body {
  const view = viewOf(bytes);
  let [at, name, index] = [start, '', 0];
  mesh.place = { where: () => `${name} ${index}`, share: () => at / bytes.length };
  const skip = (kind: NumberKind): void => {
    if ((at += kind.bytes) > bytes.length) throw mesh.error(CUT_SHORT);
  };
  return {
    startItem(element, item) {
      name = element.name;
      index = item;
    },
    read(kind) {
      skip(kind);
      return kind.read(view, at - kind.bytes, little);
    },
    skip,
    endItem() {},
    // Some programs end the file with a new line.
    hasMore: () => bytes.subarray(at).some((byte) => byte !== 0x0a && byte !== 0x0d),
  };
}
