// Semi-implicit Euler: forces change the velocities, and the new velocities move the spheres.
import { factors, SPIN_MOBILITY } from './factors';
import { add, all, column0, column1, column2, column3, div, highest, lastLane } from './lanes';
import { most, mul, squaredLengths, sub, total } from './lanes';
import { Body, BODY_BYTES, bodyAt, law, pushAt } from './state';

export function applyPushes(pushCount: i32): void {
  for (let index = 0; index < pushCount; index++) {
    const push = pushAt(index);
    const body = bodyAt(push.sphere);
    body.force = add(body.force, push.force);
    body.turn = add(body.turn, push.turn);
  }
}

/** So many go through one short loop after another, while they are in the nearest cache. */
const CHUNK_SPHERES = 64;

/** The lanes add up to twice the energy of motion, and to 5 times that of spin. */
let ofMotion = all(0);
let ofSpin = all(0);

/** Returns the square of the highest speed among them. If `last`, it also sums their energy. */
export function moveSpheres(from: i32, to: i32, last: bool): f32 {
  if (from === 0) ofMotion = ofSpin = all(0);
  let fastest: f32 = 0;
  for (let first = from; first < to; first += CHUNK_SPHERES) {
    const start = changetype<usize>(bodyAt(first));
    const end = changetype<usize>(bodyAt(min(to, first + CHUNK_SPHERES)));
    accelerate(start, end);
    shift(start, end);
    fastest = max(fastest, brake(start, end));
    if (last) sumEnergy(start, end);
  }
  return fastest;
}

/** What `moveSpheres` has summed, J. */
export function kineticEnergy(): f32 {
  const twice = add(ofMotion, div(v128.and(ofSpin, factors.xyz), all(SPIN_MOBILITY)));
  return f32x4.extract_lane(total(twice), 0) / 2;
}

/** Leaves each `turn` divided by the mass. */
function accelerate(start: usize, end: usize): void {
  const rounder = factors.rounder;
  const spinStep = factors.spinStep;
  const step = factors.moveStep;
  const fall = factors.fall;
  const undragged = factors.undragged;
  for (let at = start; at < end; at += BODY_BYTES) {
    const body = changetype<Body>(at);
    const spin = body.spin;
    const perMass = lastLane(spin);
    const turn = mul(body.turn, perMass);
    body.turn = turn;
    body.spin = sub(add(add(spin, rounder), mul(turn, spinStep)), rounder);
    const gained = add(mul(mul(body.force, perMass), step), fall);
    body.velocity = sub(add(mul(add(body.velocity, gained), undragged), rounder), rounder);
    body.force = all(0);
  }
}

function shift(start: usize, end: usize): void {
  const step = factors.moveStep;
  const low = factors.low;
  const high = factors.high;
  for (let at = start; at < end; at += BODY_BYTES) {
    const body = changetype<Body>(at);
    const velocity = body.velocity;
    let move = add(mul(velocity, step), body.carry);
    const before = body.place;
    let place = add(before, move);
    const outside = v128.or(f32x4.lt(place, low), f32x4.gt(place, high));
    if (i32x4.bitmask(outside)) {
      // However soft the wall is, a centre goes no further than its surface.
      body.velocity = v128.bitselect(mul(velocity, all(-law.restitution)), velocity, outside);
      move = v128.andnot(move, outside);
      place = add(before, move);
    }
    body.carry = sub(move, sub(place, before));
    body.place = place;
  }
}

/**
 * Rolling friction is a torque of μ·r·N against the spin. It can stop it, and not reverse it.
 * Returns the square of the highest speed, since it already takes the spheres four at a time.
 */
function brake(start: usize, end: usize): f32 {
  const zero = all(0);
  const rollStep = factors.rollStep;
  const tiny = factors.tiny;
  const one = factors.one;
  // Spare lanes repeat the last sphere, and so write the same values again.
  const last = end - BODY_BYTES;
  let fastest = zero;
  for (let at = start; at < end; at += 4 * BODY_BYTES) {
    const a = changetype<Body>(at);
    const b = changetype<Body>(min(last, at + BODY_BYTES));
    const c = changetype<Body>(min(last, at + 2 * BODY_BYTES));
    const d = changetype<Body>(min(last, at + 3 * BODY_BYTES));
    const spinA = a.spin;
    const spinB = b.spin;
    const spinC = c.spin;
    const spinD = d.spin;
    const spin = f32x4.sqrt(add(squaredLengths(spinA, spinB, spinC, spinD), tiny));
    const braking = mul(column3(a.turn, b.turn, c.turn, d.turn), rollStep);
    const left = most(zero, sub(one, div(braking, spin)));
    a.spin = mul(spinA, column0(left, left, left, one));
    b.spin = mul(spinB, column1(left, left, left, one));
    c.spin = mul(spinC, column2(left, left, left, one));
    d.spin = mul(spinD, column3(left, left, left, one));
    a.turn = zero;
    b.turn = zero;
    c.turn = zero;
    d.turn = zero;
    fastest = most(fastest, squaredLengths(a.velocity, b.velocity, c.velocity, d.velocity));
  }
  return highest(fastest);
}

function sumEnergy(start: usize, end: usize): void {
  const one = factors.one;
  let moving = ofMotion;
  let spinning = ofSpin;
  for (let at = start; at < end; at += BODY_BYTES) {
    const velocity = changetype<Body>(at).velocity;
    const spin = changetype<Body>(at).spin;
    const mass = div(one, lastLane(spin));
    moving = add(moving, mul(mul(velocity, velocity), mass));
    spinning = add(spinning, mul(mul(spin, spin), mass));
  }
  ofMotion = moving;
  ofSpin = spinning;
}
