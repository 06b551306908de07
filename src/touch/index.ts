/** The exports of `tactum/touch`: shapes, meshes, and the proxy that touches them. */
export { HapticProxy } from './haptic-proxy.ts';
export { imageTexture } from './image-texture.ts';
export { MATERIALS, type Material } from './material.ts';
export type { MeshData } from './mesh-data.ts';
export { nearestFreePoint } from './nearest-free-point.ts';
export { meshFile, readMesh } from './mesh-file.ts';
export { heightMap } from './shapes/height-map.ts';
export { implicit } from './shapes/implicit.ts';
export { mesh } from './shapes/mesh.ts';
export { polygon } from './shapes/polygon.ts';
export type { Shape } from './shapes/shape.ts';
export { box, capsule, plane, sphere } from './shapes/solids.ts';
