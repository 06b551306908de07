import * as THREE from 'three';

export const GRID_CELLS = 10;
export const WIRE_COLOUR = '#6fa8dc';

/** The wire's thickness, in box sizes. */
const WIRE = 0.0035;

/** The wire cube, its floor and its lights. It is built 1 m wide, and scaled to the box. */
export class Room {
  readonly group = new THREE.Group();

  private readonly sun = new THREE.DirectionalLight('#fff4e6', 2.3);

  constructor() {
    const floor = new THREE.Mesh(
      new THREE.PlaneGeometry(1, 1).rotateX(-Math.PI / 2),
      new THREE.MeshLambertMaterial({ color: '#33456b' }),
    );
    floor.receiveShadow = true;
    const slab = new THREE.Mesh(
      new THREE.BoxGeometry(1.03, 0.025, 1.03).translate(0, -0.0135, 0),
      new THREE.MeshLambertMaterial({ color: '#1b2740' }),
    );
    const grid = new THREE.GridHelper(1, GRID_CELLS, '#7d98cc', '#7d98cc').translateY(0.0005);
    Object.assign(grid.material, { transparent: true, opacity: 0.3 });

    // The light is nearly overhead, so that a shadow says where a thing is above the floor.
    const { sun } = this;
    sun.position.set(0.12, 2, 0.16);
    sun.castShadow = true;
    sun.shadow.mapSize.setScalar(1024);
    sun.shadow.radius = 2.5;
    sun.shadow.intensity = 0.85;
    const fill = new THREE.DirectionalLight('#cfe0ff', 1);
    fill.position.set(-1, 0.7, 1.4);
    const sky = new THREE.HemisphereLight('#c8dcff', '#303a55', 0.9);
    this.group.add(floor, slab, grid, wires(), sun, sun.target, fill, sky);
  }

  fit(boxSize: number): void {
    if (boxSize === this.group.scale.x) return;
    this.group.scale.setScalar(boxSize);
    const { shadow } = this.sun;
    const half = 0.62 * boxSize;
    const depth = { near: 0.8 * boxSize, far: 2.2 * boxSize };
    Object.assign(shadow.camera, { left: -half, right: half, top: half, bottom: -half, ...depth });
    shadow.camera.up.set(0, 0, -1);
    shadow.camera.updateProjectionMatrix();
    shadow.normalBias = 0.003 * boxSize;
  }
}

/** Bars, since WebGL draws a line only one pixel wide. */
function wires(): THREE.Group {
  const material = new THREE.MeshBasicMaterial({ color: WIRE_COLOUR });
  const group = new THREE.Group().translateY(0.5);
  for (let axis = 0; axis < 3; axis++) {
    const size = new THREE.Vector3().setScalar(WIRE).setComponent(axis, 1 + WIRE);
    const geometry = new THREE.BoxGeometry(size.x, size.y, size.z);
    for (let edge = 0; edge < 4; edge++) {
      const bar = new THREE.Mesh(geometry, material);
      bar.position.setComponent((axis + 1) % 3, (edge & 1) - 0.5);
      bar.position.setComponent((axis + 2) % 3, (edge >> 1) - 0.5);
      group.add(bar);
    }
  }
  return group;
}
