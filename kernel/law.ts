// The contact law: a spring and a damper that never pull, and a shear spring with Coulomb's limit.
import { factors } from './factors';
import { add, all, column3, div, dot, least, most, mul, sub } from './lanes';
import { Springs } from './pair-list';
import { Body } from './state';

/** The four pairs of a batch, one in each lane, on their way from places to forces. */
@unmanaged
export class Contact {
  first0: Body;
  first1: Body;
  first2: Body;
  first3: Body;
  second0: Body;
  second1: Body;
  second2: Body;
  second3: Body;
  /** The normal, from the second body to the first, and its length before it is made 1. */
  nx: v128;
  ny: v128;
  nz: v128;
  length: v128;
  /** Negative for a pair that is apart. */
  overlap: v128;
  /** The speed along the normal, and the force along it. */
  parting: v128;
  normal: v128;
  /** How fast the first surface slides. Afterwards, the force of friction if nothing slipped. */
  x: v128;
  y: v128;
  z: v128;
  gripSquared: v128;
  springs: Springs;
}

/** From one `Contact` to the next, in whole vectors. */
export const CONTACT_BYTES: usize = (offsetof<Contact>() + 15) & ~15;

export function tuneSprings(start: usize, end: usize, fullStiffness: f32): void {
  for (let at = start; at < end; at += CONTACT_BYTES) {
    const contact = changetype<Contact>(at);
    const perMass = column3(
      add(contact.first0.spin, contact.second0.spin),
      add(contact.first1.spin, contact.second1.spin),
      add(contact.first2.spin, contact.second2.spin),
      add(contact.first3.spin, contact.second3.spin),
    );
    // ω² = k/m, and c = 2ζmω·(1 + ωh/3). The last factor is fitted to what a step of h loses.
    const mass = div(factors.one, perMass);
    const rateSquared = least(mul(all(fullStiffness), perMass), factors.maxRateSquared);
    const rate = add(f32x4.sqrt(rateSquared), mul(factors.thirdOfStep, rateSquared));
    contact.springs.stiffness = mul(rateSquared, mass);
    contact.springs.damping = mul(mul(factors.twiceRatio, mass), rate);
  }
}

export function stretchSprings(start: usize, end: usize): void {
  const step = factors.step;
  const backPerStep = factors.backPerStep;
  const againstShear = factors.againstShear;
  for (let at = start; at < end; at += CONTACT_BYTES) {
    const contact = changetype<Contact>(at);
    const springs = contact.springs;
    const overlap = contact.overlap;
    const stiffness = springs.stiffness;
    const damping = springs.damping;
    // In a contact's first step, only the part of the motion that was inside it is damped.
    const rising = most(contact.parting, mul(overlap, backPerStep));
    contact.normal = most(all(0), sub(mul(stiffness, overlap), mul(damping, rising)));

    // The shear is kept in the plane of the contact, and grows by this step's sliding.
    const nx = contact.nx;
    const ny = contact.ny;
    const nz = contact.nz;
    const kept = springs.kept;
    const oldX = mul(springs.x, kept);
    const oldY = mul(springs.y, kept);
    const oldZ = mul(springs.z, kept);
    const tilt = dot(oldX, oldY, oldZ, nx, ny, nz);
    const shearStiffness = mul(stiffness, againstShear);
    const shearDamping = mul(damping, againstShear);
    const slideX = contact.x;
    const shearX = (springs.x = add(sub(oldX, mul(tilt, nx)), mul(slideX, step)));
    const x = (contact.x = add(mul(shearStiffness, shearX), mul(shearDamping, slideX)));
    const slideY = contact.y;
    const shearY = (springs.y = add(sub(oldY, mul(tilt, ny)), mul(slideY, step)));
    const y = (contact.y = add(mul(shearStiffness, shearY), mul(shearDamping, slideY)));
    const slideZ = contact.z;
    const shearZ = (springs.z = add(sub(oldZ, mul(tilt, nz)), mul(slideZ, step)));
    const z = (contact.z = add(mul(shearStiffness, shearZ), mul(shearDamping, slideZ)));
    contact.gripSquared = dot(x, y, z, x, y, z);
  }
}

/** Out of contact the normal force is zero, and so the shear is forgotten. */
export function limitFriction(start: usize, end: usize): void {
  const tiny = factors.tiny;
  const one = factors.one;
  const friction = factors.friction;
  for (let at = start; at < end; at += CONTACT_BYTES) {
    const contact = changetype<Contact>(at);
    const grip = f32x4.sqrt(add(contact.gripSquared, tiny));
    contact.springs.kept = least(one, div(mul(friction, contact.normal), grip));
  }
}
