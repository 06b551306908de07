/** The cursor with its depth cues, and the game's rings. */
import * as THREE from 'three';
import { COLOURS } from '../../../view.ts';
import type { SpheresFrame } from './frame.ts';
import type { Orbit } from './orbit.ts';

const UP = new THREE.Vector3(0, 1, 0);
const [AMBER, , BLUE] = COLOURS.series;

/** Above the floor, in box sizes, so that the two do not flicker. */
const LIFT = 0.001;

/** The arrow's length for the weight of the heaviest ball, and at the most, in cursor radii. */
const ARROW = { weight: 5, longest: 9 };

/** A ring of this radius, px, marks a cursor that looks much smaller. */
const HALO_PIXELS = 13;

const BURST_S = 0.7;

function glow(color: string, opacity: number, more = {}): THREE.MeshBasicMaterial {
  return new THREE.MeshBasicMaterial({
    color,
    opacity,
    transparent: true,
    depthWrite: false,
    ...more,
  });
}

function flatRing(inner: number): THREE.BufferGeometry {
  return new THREE.RingGeometry(inner, 1, 48).rotateX(-Math.PI / 2);
}

export class CursorMarker {
  readonly group = new THREE.Group();

  private readonly skin = new THREE.MeshPhongMaterial({ emissive: '#8c8c8c', transparent: true });
  readonly ball = new THREE.Mesh(new THREE.SphereGeometry(1, 24, 16), this.skin);
  private readonly plumb = new THREE.Mesh(
    new THREE.CylinderGeometry(0.06, 0.06, 1, 8).translate(0, 0.5, 0),
    glow('white', 0.55),
  );
  readonly foot = new THREE.Mesh(flatRing(0.78), glow('white', 0.8, { depthTest: false }));
  readonly halo = new THREE.Mesh(
    new THREE.RingGeometry(0.8, 1, 32),
    glow('white', 0.9, { depthTest: false }),
  );
  /** On the floor, from wall to wall. */
  private readonly guides = [0, 1].map(
    () => new THREE.Mesh(new THREE.PlaneGeometry(1, 1).rotateX(-Math.PI / 2), glow('white', 0.22)),
  );
  private readonly arrowPaint = glow(AMBER, 1, { depthTest: false });
  private readonly shaft = new THREE.Mesh(
    new THREE.CylinderGeometry(0.16, 0.16, 1, 10).translate(0, 0.5, 0),
    this.arrowPaint,
  );
  readonly head = new THREE.Mesh(new THREE.ConeGeometry(0.45, 1, 14), this.arrowPaint);
  readonly arrow = new THREE.Group().add(this.shaft, this.head);
  private readonly force = new THREE.Vector3();

  constructor() {
    // It shows through whatever hides it.
    const hidden = glow('white', 0.45, { depthFunc: THREE.GreaterDepth });
    const outline = new THREE.Mesh(this.ball.geometry, hidden);
    this.ball.renderOrder = 1;
    this.shaft.renderOrder = this.head.renderOrder = 2;
    this.ball.add(outline, this.arrow);
    this.group.add(this.ball, this.halo, this.plumb, this.foot, ...this.guides);
  }

  follow({ snapshot, values, elapsed }: SpheresFrame, orbit: Orbit): void {
    const { boxSize, cursor, looks } = snapshot;
    const { radius } = cursor;
    const [x, y, z] = cursor.place;
    this.ball.position.set(x, y, z);
    this.ball.scale.setScalar(radius);
    this.skin.opacity = cursor.ghost ? 0.5 : 1;
    this.skin.emissive.set(cursor.held >= 0 ? BLUE : '#8c8c8c');
    this.halo.position.set(x, y, z);
    this.halo.quaternion.copy(orbit.camera.quaternion);
    this.halo.scale.setScalar(HALO_PIXELS * orbit.metresAPixel);
    this.halo.visible = this.halo.scale.x > 2 * radius;
    this.plumb.position.set(x, 0, z);
    this.plumb.scale.set(radius, y, radius);
    this.foot.position.set(x, LIFT * boxSize, z);
    this.foot.scale.setScalar(1.3 * radius);
    this.guides[0].position.set(0, LIFT * boxSize, z);
    this.guides[0].scale.set(boxSize, 1, 0.15 * radius);
    this.guides[1].position.set(x, LIFT * boxSize, 0);
    this.guides[1].scale.set(0.15 * radius, 1, boxSize);

    const newest = new THREE.Vector3(values.force_x_N, values.force_y_N, values.force_z_N);
    if (Number.isFinite(newest.x)) this.force.lerp(newest, Math.min(1, elapsed / 0.06));
    const weights = this.force.length() / (9.81 * (looks.maxMass || 1));
    const length = ARROW.longest * Math.tanh((ARROW.weight * weights) / ARROW.longest);
    this.arrow.visible = length > 0.3;
    this.arrow.quaternion.setFromUnitVectors(UP, this.force.clone().normalize());
    this.shaft.position.y = 1;
    this.shaft.scale.y = length;
    this.head.position.y = 1.5 + length;
  }
}

export class Rings {
  readonly group = new THREE.Group();

  readonly burst = new THREE.Mesh(flatRing(0.85), glow('white', 0));
  readonly rings: THREE.Group[] = [];
  private sinceGoal = Infinity;

  constructor() {
    this.group.add(this.burst);
  }

  celebrate(): void {
    this.sinceGoal = 0;
  }

  follow({ snapshot: { game, boxSize, time }, elapsed }: SpheresFrame): void {
    this.group.visible = game !== undefined;
    if (!game) return;
    game.rings.forEach(([x, , z], index) => {
      const ring = (this.rings[index] ??= this.addRing());
      ring.position.set(x, LIFT * boxSize, z);
      ring.scale.set(1, 1 + 0.2 * Math.sin(4 * time), 1).multiplyScalar(game.ringRadius);
    });
    const progress = Math.min(1, (this.sinceGoal += elapsed) / BURST_S);
    this.burst.position.fromArray(game.lastGoal).setY(2 * LIFT * boxSize);
    this.burst.scale.setScalar(game.ringRadius * (1 + 2 * progress));
    this.burst.material.opacity = 1 - progress;
  }

  private addRing(): THREE.Group {
    const fence = new THREE.CylinderGeometry(1, 1, 0.5, 48, 1, true).translate(0, 0.25, 0);
    const ring = new THREE.Group().add(
      new THREE.Mesh(flatRing(0.88), glow(BLUE, 1)),
      new THREE.Mesh(flatRing(0), glow(BLUE, 0.22)),
      new THREE.Mesh(fence, glow(BLUE, 0.18, { side: THREE.DoubleSide })),
    );
    this.group.add(ring);
    return ring;
  }
}
