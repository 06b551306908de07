/** The model as it is seen: its surface, its cut, its lights and its shadow. */
import * as THREE from 'three';
import { HapticProxy } from '../../../touch/index.ts';
import { COLOURS } from '../../../view.ts';
import type { TouchParams } from '../declarations.ts';
import { modelOf, type Model } from '../model.ts';
import type { TouchFrame } from './frame.ts';
import { cutGeometry, plainGeometry, shadedGeometry } from './geometry.ts';

const LOOKS: Record<TouchParams['material'], THREE.MeshPhongMaterialParameters> = {
  plain: { color: '#4f8fd6', specular: '#222222', shininess: 30 },
  rubber: { color: '#c4453c', specular: '#0c0c0c', shininess: 6 },
  wood: { color: '#b97f45', specular: '#1c1812', shininess: 16 },
  metal: { color: '#8793a5', specular: '#b9c2d0', shininess: 45 },
  ice: { color: '#93d4ee', specular: '#999999', shininess: 160 },
  stone: { color: '#8f8c84', specular: '#000000', shininess: 1 },
  skin: { color: '#cf917a', specular: '#1a1412', shininess: 10 },
};

/** The settings that change the model's shape or place. */
const SHAPING = ['size', 'zUp', 'turn', 'setback', 'radius'] as const;

/** A frame spends this long on preparing a large model, ms. */
const PREPARING_MS = 12;

/** In sides of the model. */
const CUT_WIDTH = 0.012;

/** The light comes over your shoulder, so that the cursor's shadow falls where you can see it. */
export const TO_SUN = new THREE.Vector3(-0.6, 3, 1.3);

export class Statue {
  readonly group = new THREE.Group();
  /** Round the model. */
  readonly bounds = new THREE.Sphere(new THREE.Vector3(), 0.03);
  readonly box = new THREE.Box3();
  /** For finding the surface under the pointer. It is there once the model is drawn. */
  probe: HapticProxy | undefined;
  triangleCount = 0;
  /** It counts each change of the picture. */
  changes = 0;

  private readonly paint = new THREE.MeshPhongMaterial({ side: THREE.DoubleSide });
  private readonly surface = new THREE.Mesh(new THREE.BufferGeometry(), this.paint);
  private readonly cut = new THREE.Mesh(
    new THREE.BufferGeometry(),
    new THREE.MeshBasicMaterial({ color: COLOURS.text, side: THREE.DoubleSide, depthTest: false }),
  );
  private readonly ground = new THREE.Mesh(
    new THREE.PlaneGeometry(2.4, 2.4).rotateX(-Math.PI / 2).translate(0.1, 0, -0.2),
    new THREE.ShadowMaterial({ opacity: 0.45 }),
  );
  private readonly sun = new THREE.DirectionalLight('#fff4e6', 2.2);
  private preparing: { readonly model: Model; readonly probe: HapticProxy } | undefined;
  private shaping = '';
  private look = '';

  /** @param mostTriangles A finer model is drawn simplified, and still felt whole. */
  constructor(private readonly mostTriangles: number) {
    const { sun, surface, ground } = this;
    sun.castShadow = surface.castShadow = surface.receiveShadow = ground.receiveShadow = true;
    sun.shadow.radius = 3;
    sun.shadow.intensity = 0.8;
    const fill = new THREE.DirectionalLight('#cfe0ff', 0.8);
    fill.position.set(1, -0.2, 1);
    const sky = new THREE.HemisphereLight('#c8dcff', '#303a55', 0.9);
    this.group.add(surface, this.cut, ground, sun, sun.target, fill, sky);
  }

  follow({ params, snapshot: { inPlane } }: TouchFrame): void {
    const { model, material, radius } = params;
    const name = typeof model === 'string' ? model : model.id;
    const shaping = [name, ...SHAPING.map((key) => params[key])].join();
    if (shaping !== this.shaping) {
      const made = modelOf(params);
      this.preparing = { model: made, probe: new HapticProxy({ radius, shapes: [made.shape] }) };
      this.triangleCount = made.shape.triangleCount;
      this.probe = undefined;
      this.shaping = shaping;
    }
    this.prepare();
    const look = [material, inPlane, this.probe !== undefined].join();
    if (look === this.look) return;
    this.look = look;
    this.changes++;
    this.group.visible = this.probe !== undefined;
    this.paint.setValues(LOOKS[material]);
    // The cut is seen as if the front half were gone.
    this.paint.clippingPlanes = inPlane ? [new THREE.Plane(new THREE.Vector3(0, 0, -1), 0)] : [];
    this.paint.clipShadows = true;
    this.cut.visible = inPlane;
  }

  private prepare(): void {
    if (!this.preparing) return;
    const { model, probe } = this.preparing;
    for (const end = performance.now() + PREPARING_MS; probe.slice();) {
      if (performance.now() > end) return;
    }
    const { points, triangles } = model.shape.facets(this.mostTriangles);
    const { rotation, z } = model.placing;
    const plain = plainGeometry(points, triangles).rotateX(rotation.x).rotateY(rotation.y);
    plain.translate(0, 0, z).computeBoundingSphere();
    this.bounds.copy(plain.boundingSphere as THREE.Sphere);
    this.bounds.radius = Math.max(this.bounds.radius, model.side / 2);
    this.box.setFromArray(plain.attributes.position.array);
    for (const { geometry } of [this.surface, this.cut]) geometry.dispose();
    this.surface.geometry = shadedGeometry(plain);
    this.cut.geometry = cutGeometry(plain, CUT_WIDTH * model.side);
    this.light();
    this.probe = probe;
    this.preparing = undefined;
    this.changes++;
  }

  private light(): void {
    const { sun, ground } = this;
    const { center, radius } = this.bounds;
    sun.target.position.copy(center);
    sun.position.copy(TO_SUN).multiplyScalar(radius).add(center);
    const half = 1.5 * radius;
    const depth = { near: 0.5 * radius, far: 7 * radius };
    const { shadow } = sun;
    Object.assign(shadow.camera, { left: -half, right: half, top: half, bottom: -half, ...depth });
    shadow.camera.updateProjectionMatrix();
    shadow.normalBias = 0.025 * radius;
    ground.position.copy(center).y = this.box.min.y - 0.12 * radius;
    ground.scale.setScalar(1.5 * radius);
  }
}
