/** Paints a 3D drawing, with a light and a floor that show its depth. It loads only when needed. */
import * as THREE from 'three';
import type { ControlSpecs } from '../../core/controls.ts';
import type { Drawing } from '../../core/drawing.ts';
import { USUAL_POSE } from '../../core/record-drawing.ts';
import type { Surface } from '../canvas.ts';
import { hasGraphicsCard, openWebGl } from '../webgl.ts';
import type { Inks } from './inks.ts';
import { Orbit } from './orbit.ts';
import { usualSide, type Box, type Projection } from './projection.ts';
import { Solids } from './solids.ts';

/** As a multiple of the side of the cube in view. */
const FLOOR_SIDE = 1.4;

export class Space {
  readonly orbit = new Orbit();
  private readonly renderer: THREE.WebGLRenderer;
  private readonly scene = new THREE.Scene();
  private readonly floor = createFloor();
  private readonly solids: Solids;

  constructor(
    private readonly controls: ControlSpecs,
    inks: Inks,
    signal: AbortSignal,
  ) {
    const canvas = document.createElement('canvas');
    const { gl: context } = openWebGl(canvas, signal);
    const renderer = (this.renderer = new THREE.WebGLRenderer({ canvas, context, alpha: true }));
    renderer.setClearAlpha(0);
    renderer.shadowMap.enabled = true;
    signal.addEventListener('abort', () => renderer.dispose());
    this.solids = new Solids(inks);
    this.scene.add(this.solids.group, this.floor, ...createLights());
  }

  /** Paints the solids over what the surface has, and returns where things are on it. */
  paint(surface: Surface, { shapes }: Drawing, area: Box, detail = 1): Projection {
    const { context, width, height } = surface;
    const { renderer, solids, orbit } = this;
    const side = usualSide(this.controls);
    const usual = [0, 0, 0, side, USUAL_POSE.yaw, USUAL_POSE.pitch, -side / 2];
    const numbers = shapes.findLast(({ kind }) => kind === 'camera')?.numbers ?? usual;
    const [x, y, z, size, , , floor] = numbers;
    const projection = orbit.aim(numbers, area, width, height);
    solids.show(shapes, 1 / projection.scaleAt(x, y, z));
    solids.group.scale.setScalar(1 / size);
    solids.group.position.set(-x, -y, -z).divideScalar(size);
    // A little lower, so that it does not flicker through what lies on it.
    this.floor.position.y = (floor - y) / size - 0.002;
    const own = renderer.domElement;
    // The solids may be coarser than the surface, which has the text.
    const ratio = Math.min(context.getTransform().a, devicePixelRatio * detail);
    const [across, down] = [width, height].map((side) => Math.ceil(ratio * side));
    if (own.width !== across || own.height !== down) renderer.setSize(across, down, false);
    renderer.render(this.scene, orbit.camera);
    context.drawImage(own, 0, 0, width, height);
    return projection;
  }
}

/** What is under it shows through dimly. */
function createFloor(): THREE.Object3D {
  const floor = new THREE.Mesh(
    new THREE.PlaneGeometry(FLOOR_SIDE, FLOOR_SIDE).rotateX(-Math.PI / 2),
    new THREE.MeshLambertMaterial({ color: '#3a4866', transparent: true, opacity: 0.8 }),
  );
  const grid = new THREE.GridHelper(FLOOR_SIDE, 14, '#8494b3', '#56668a');
  grid.position.y = 0.001;
  return Object.assign(floor, { receiveShadow: true, renderOrder: -1 }).add(grid);
}

/** Shadows fall straight down, so that each shows what its shape is above. */
function createLights(): THREE.Light[] {
  const overhead = new THREE.DirectionalLight('#fff', 1.5);
  overhead.position.set(0, 3, 0.001);
  overhead.castShadow = true;
  const half = FLOOR_SIDE / 2;
  Object.assign(overhead.shadow.camera, {
    left: -half,
    right: half,
    top: half,
    bottom: -half,
    far: 8,
  });
  const coarseness = hasGraphicsCard() ? 1 : 2;
  Object.assign(overhead.shadow, { normalBias: 0.006 * coarseness, radius: 2 / coarseness });
  overhead.shadow.mapSize.setScalar(1024 / coarseness);
  const aside = new THREE.DirectionalLight('#fff', 1.2);
  aside.position.set(-1, 0.6, 2);
  return [overhead, aside, new THREE.HemisphereLight('#fff', '#445', 1.1)];
}
