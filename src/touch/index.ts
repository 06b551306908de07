/** The exports of `tactum/touch`: shapes, meshes, and the proxy that touches them. */
export {};
