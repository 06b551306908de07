/** Turns a model's triangles into what three.js draws. */
import { BufferAttribute, BufferGeometry, Triangle, Vector3 } from 'three';

/** A facet shares a corner's normal only if its own is within this cosine of it, so edges stay sharp. */
const SHARES_NORMAL = 0.965;

export function plainGeometry(points: Float32Array, triangles?: Uint32Array): BufferGeometry {
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(points, 3));
  return triangles ? geometry.setIndex(new BufferAttribute(triangles, 1)) : geometry;
}

/** It is round where its facets stand for a curve. */
export function shadedGeometry(plain: BufferGeometry): BufferGeometry {
  plain.computeVertexNormals();
  const { position, normal } = plain.attributes;
  const [points, normals] = [Array.from(position.array), Array.from(normal.array)];
  const corners = Uint32Array.from(plain.index?.array ?? []);
  const [own, other] = [new Vector3(), new Vector3()];
  eachFacet(plain, (facet, first) => {
    facet.getNormal(own);
    for (let at = first; at < first + 3; at++) {
      if (other.fromBufferAttribute(normal, corners[at]).dot(own) > SHARES_NORMAL) continue;
      other.fromBufferAttribute(position, corners[at]);
      corners[at] = points.push(other.x, other.y, other.z) / 3 - 1;
      normals.push(own.x, own.y, own.z);
    }
  });
  const shaded = plainGeometry(Float32Array.from(points), corners);
  return shaded.setAttribute('normal', new BufferAttribute(Float32Array.from(normals), 3));
}

/** The cut at z = 0 as a ribbon, since WebGL draws a line only one pixel wide. */
export function cutGeometry(plain: BufferGeometry, width: number): BufferGeometry {
  const points: number[] = [];
  eachFacet(plain, ({ a, b, c }) => {
    if (a.z > 0 === b.z > 0 && b.z > 0 === c.z > 0) return;
    const [from, to] = [a, b, c].flatMap((one, at, all) => {
      const next = all[(at + 1) % 3];
      return one.z > 0 === next.z > 0 ? [] : one.clone().lerp(next, one.z / (one.z - next.z));
    });
    const aside = new Vector3(from.y - to.y, to.x - from.x, 0).setLength(width / 2);
    for (const corner of [0, 1, 2, 2, 1, 3]) {
      const end = corner < 2 ? from : to;
      points.push(...end.clone().addScaledVector(aside, corner % 2 === 0 ? 1 : -1));
    }
  });
  return plainGeometry(Float32Array.from(points));
}

function eachFacet(
  { attributes, index }: BufferGeometry,
  visit: (facet: Triangle, firstCorner: number) => void,
): void {
  const facet = new Triangle();
  const corners = index?.array ?? [];
  for (let at = 0; at < corners.length; at += 3) {
    const [a, b, c] = [corners[at], corners[at + 1], corners[at + 2]];
    visit(facet.setFromAttributeAndIndices(attributes.position, a, b, c), at);
  }
}
