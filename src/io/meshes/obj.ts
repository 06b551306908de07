/** Wavefront OBJ: `v` lines give points, and `f` lines join them into faces. */
import { quote } from '../../core/errors.ts';
import { MAX_CORNERS, type MeshBuilder } from './mesh-builder.ts';
import { CUT_SHORT, TextScanner } from './text-scanner.ts';

/** These end in a name, in which a last backslash belongs to a path and continues no line. */
const NAMING = ['g', 'o', 'usemtl', 'mtllib', 'usemap', 'maplib', 'shadow_obj', 'trace_obj'];

/** The other statements that add no surface. */
const WITHOUT_SURFACE = (
  'vt vn s l p vp vc mg cstype deg bmat step curv curv2 parm trim hole scrv sp end con ' +
  'bevel c_interp d_interp lod ctech stech'
).split(' ');

export function readObj(bytes: Uint8Array, mesh: MeshBuilder): void {
  const text = new TextScanner(bytes, mesh);
  const corners: number[] = [];
  const highest = { point: 0, at: 0 };
  const remarked = new Set<string>();
  const remarkOnce = (kind: string, remark: string): void => {
    if (!remarked.has(kind)) mesh.warn(`${text.where()} ${remark}`);
    remarked.add(kind);
  };
  const readFace = (): void => {
    let count = 0;
    while (count <= MAX_CORNERS && text.hasWord()) {
      const given = text.number(true);
      // A negative number counts back from the points so far.
      const point = given < 0 ? mesh.pointCount + given + 1 : given;
      if (point < 1 || !Number.isInteger(point)) throw mesh.error(noSuchPoint(given, mesh));
      if (point > highest.point) [highest.point, highest.at] = [point, text.at];
      corners[count++] = point - 1;
    }
    if (count >= 3) mesh.addFace(corners, count);
    else if (text.isAtEnd) throw mesh.error(CUT_SHORT);
    else remarkOnce('edge', 'has a face with under 3 corners. All such faces are left out');
  };
  const takes = (word: string): boolean => text.takes(word);
  while (text.findWord()) {
    if (text.takes('v')) mesh.addPoint(text.number(), text.number(), text.number());
    else if (text.takes('f') || text.takes('fo')) readFace();
    else if (text.takes('surf')) {
      remarkOnce('surf', 'has a curved surface, which is left out. Export the model as polygons');
    } else if (!WITHOUT_SURFACE.some(takes)) {
      if (!NAMING.some(takes)) remarkOnce('word', unknownStatement(text));
      text.skipLine();
    }
    while (text.hasWord()) text.skipWord();
  }
  if (highest.point > mesh.pointCount) {
    throw mesh.error(noSuchPoint(highest.point, mesh), text.where(highest.at));
  }
}

/** A damaged `v` line would shift every later point, so only a plain word is passed over. */
function unknownStatement(text: TextScanner): string {
  const start = text.at;
  const word = text.word();
  if (/^[a-z][a-z_]+\d?$/.test(word)) {
    return `starts with ${quote(word)}. Lines with such unknown words are left out`;
  }
  text.at = start;
  throw text.unexpected('a word such as "v" or "f"');
}

function noSuchPoint(point: number, { pointCount }: MeshBuilder): string {
  return (
    `a face uses point ${point}, but there are ${pointCount}, numbered from 1; ` +
    'correct it, or export it again'
  );
}
