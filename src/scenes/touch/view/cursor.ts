/** The proxy as a white ball, with the spot that it presses, the handle behind it, and the force. */
import * as THREE from 'three';
import { COLOURS } from '../../../view.ts';
import type { TouchFrame } from './frame.ts';

const [AMBER] = COLOURS.series;
const UP = new THREE.Vector3(0, 1, 0);

/** The marks are drawn at least this large, in radii of the model, however small the proxy is. */
const LEAST_MARK = 0.05;

/** In marks: the arrow's length for 1 N, and at the most. */
const ARROW = { aNewton: 5, longest: 9 };

function overlay(color: string, opacity = 1): THREE.MeshBasicMaterial {
  const side = THREE.DoubleSide;
  return new THREE.MeshBasicMaterial({ color, opacity, side, transparent: true, depthTest: false });
}

export class Cursor {
  readonly group = new THREE.Group();

  private readonly round = new THREE.SphereGeometry(1, 20, 12);
  private readonly skin = new THREE.MeshPhongMaterial({ emissive: '#8c8c8c', transparent: true });
  readonly ball = new THREE.Mesh(this.round, this.skin);
  readonly handle = new THREE.Mesh(this.round, overlay(AMBER, 0.55));
  readonly spot = new THREE.Mesh(
    new THREE.RingGeometry(1.6, 1.9, 32).rotateX(-Math.PI / 2),
    overlay(AMBER),
  );
  private readonly shaft = new THREE.Mesh(
    new THREE.CylinderGeometry(0.16, 0.16, 1, 8).translate(0, 0.5, 0),
    this.spot.material,
  );
  readonly head = new THREE.Mesh(new THREE.ConeGeometry(0.45, 1, 12), this.spot.material);
  readonly arrow = new THREE.Group().add(this.shaft, this.head);

  constructor() {
    // It shows through whatever hides it.
    const hidden = overlay('white', 0.35);
    this.ball.add(new THREE.Mesh(this.round, hidden));
    this.ball.castShadow = true;
    this.ball.renderOrder = 1;
    this.shaft.renderOrder = this.head.renderOrder = 2;
    this.group.add(this.ball, this.handle, this.spot, this.arrow);
  }

  /** @param force On the hand, N. */
  follow(frame: TouchFrame, force: THREE.Vector3, modelRadius: number): void {
    const { ball, handle, spot, arrow } = this;
    const { proxy, contact, ghost } = frame.snapshot;
    const mark = Math.max(frame.params.radius, LEAST_MARK * modelRadius);
    ball.position.fromArray(proxy);
    ball.scale.setScalar(Math.max(frame.params.radius, mark / 2));
    this.skin.opacity = ghost ? 0.3 : 1;
    spot.visible = contact !== undefined;
    handle.visible = arrow.visible = spot.visible && !frame.hideForces;
    if (!contact) return;
    spot.position.fromArray(contact.point);
    spot.quaternion.setFromUnitVectors(UP, new THREE.Vector3(...contact.normal));
    spot.scale.setScalar(mark);
    handle.position.fromArray(frame.snapshot.handle);
    handle.scale.setScalar(0.4 * mark);
    const length = ARROW.longest * Math.tanh((ARROW.aNewton * force.length()) / ARROW.longest);
    arrow.visible &&= length > 0.2;
    arrow.position.copy(ball.position);
    arrow.quaternion.setFromUnitVectors(UP, force.clone().normalize());
    arrow.scale.setScalar(mark);
    this.shaft.position.y = 1;
    this.shaft.scale.y = length;
    this.head.position.y = 1.5 + length;
  }
}
