/** STL, as text or binary: a list of triangles, each with its own three corners. */
import { viewOf } from '../data-view.ts';
import type { MeshBuilder } from './mesh-builder.ts';
import { CUT_SHORT, TextScanner } from './text-scanner.ts';

/** 80 bytes of any text, and the count of triangles. */
export const STL_HEADER_BYTES = 84;

/** A normal and three corners in single precision, and two spare bytes. */
const TRIANGLE_BYTES = 50;

/** A binary file has no mark, and may even start with "solid". Its size is what tells. */
export function hasBinaryStlSize(bytes: Uint8Array): boolean {
  if (bytes.length < STL_HEADER_BYTES) return false;
  const count = viewOf(bytes).getUint32(STL_HEADER_BYTES - 4, true);
  const spare = bytes.length - STL_HEADER_BYTES - TRIANGLE_BYTES * count;
  return count > 0 && spare >= 0 && spare < TRIANGLE_BYTES;
}

export function readBinaryStl(bytes: Uint8Array, mesh: MeshBuilder): void {
  const view = viewOf(bytes);
  const count = countTriangles(bytes, mesh);
  mesh.checkCounts(count);
  let triangle = 0;
  mesh.place = { where: () => `triangle ${triangle + 1}`, share: () => triangle / count };
  for (; triangle < count; triangle++) {
    const start = STL_HEADER_BYTES + TRIANGLE_BYTES * triangle;
    for (let at = start + 12; at < start + 48; at += 12) {
      const x = view.getFloat32(at, true);
      mesh.addPoint(x, view.getFloat32(at + 4, true), view.getFloat32(at + 8, true));
    }
    mesh.closeTriangle();
  }
}

function countTriangles(bytes: Uint8Array, mesh: MeshBuilder): number {
  if (bytes.length < STL_HEADER_BYTES) throw mesh.error(CUT_SHORT);
  const stated = viewOf(bytes).getUint32(STL_HEADER_BYTES - 4, true);
  const held = (bytes.length - STL_HEADER_BYTES) / TRIANGLE_BYTES;
  const mismatch = `its header counts ${stated} triangles, but it has room for ${Math.floor(held)}`;
  if (stated > held) throw mesh.error(`${mismatch}, so ${CUT_SHORT}`);
  const spare = bytes.subarray(STL_HEADER_BYTES + TRIANGLE_BYTES * stated);
  if (spare.length < TRIANGLE_BYTES || spare.every((byte) => byte <= 0x20)) return stated;
  // A program that writes triangles as they come may never go back to fill in the count.
  const count = Number.isInteger(held) ? held : stated;
  mesh.warn(`${mismatch}; ${count} were read`);
  return count;
}

export function readTextStl(bytes: Uint8Array, mesh: MeshBuilder): void {
  const text = new TextScanner(bytes, mesh);
  const takes = (word: string): boolean => text.findWord() && text.takes(word);
  const expect = (first: string, second = ''): void => {
    if (takes(first + second) || (second !== '' && takes(first) && takes(second))) return;
    throw text.unexpected(`"${first}${first === 'outer' ? ' ' : ''}${second}"`);
  };
  const corners: number[] = [];
  let isOpen = false;
  while (text.findWord()) {
    if (!text.takes('facet')) {
      isOpen = text.takes('solid');
      if (!isOpen) expect('end', 'solid');
      // The rest of the line is a name, unless the whole file is on one line.
      while (text.hasWord() && !startsFacet(text)) text.skipWord();
      continue;
    }
    // The normal is not needed, and for a triangle with no area it is often no number.
    if (takes('normal')) for (let axis = 0; axis < 3 && text.hasWord(); axis++) text.skipWord();
    expect('outer', 'loop');
    let count = 0;
    while (takes('vertex')) {
      corners[count++] = mesh.pointCount;
      mesh.addPoint(text.number(), text.number(), text.number());
    }
    if (count < 3) throw text.unexpected('"vertex"');
    mesh.addFace(corners, count);
    expect('end', 'loop');
    expect('end', 'facet');
  }
  if (isOpen) throw mesh.error(`"endsolid" is missing, so ${CUT_SHORT}`);
}

function startsFacet(text: TextScanner): boolean {
  const start = text.at;
  const isFacet = text.takes('facet') && text.hasWord() && text.takes('normal');
  text.at = start;
  return isFacet;
}
