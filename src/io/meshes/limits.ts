/** What a mesh's file may be. This is apart from the readers, which load only when a file is read. */

export const MAX_TRIANGLES = 3_000_000;
export const MAX_POINTS = 3 * MAX_TRIANGLES;

/** A text STL file, the wordiest kind, takes about 300 bytes for a triangle. */
export const MAX_MESH_BYTES = 2 ** 30;

export const MESH_ENDINGS = ['.obj', '.stl', '.ply', '.gltf', '.glb'];

/** Buffers, materials and textures, which travel with a model and are none themselves. */
export const COMPANION_ENDING = /\.(bin|mtl|png|jpe?g|webp|ktx2|tga|bmp|tiff?|txt|md)$/i;

export function isMeshName(name: string): boolean {
  return MESH_ENDINGS.some((ending) => name.toLowerCase().endsWith(ending));
}
