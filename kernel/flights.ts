// The straight path that each sphere takes in one step, and the search for its first rigid impact.
import { factors } from './factors';
import { add, all, div, inner, lastLane, mul, sub } from './lanes';
import { Body, bodyAt, boxSize, count, law, reserve, WALLS } from './state';

/** A hit is rigid if a spring would let it in deeper than this share of the smaller radius... */
const DEEPEST: f32 = 0.9;

/** ...or if the line between two centres would turn by more than this in a time of 1/ω, rad. */
const MOST_TURN: f32 = 0.15;

/** A pair that closes at less than this share of its speed has missed. Rounding makes such hits. */
const LEAST_CLOSING: f32 = 1e-3;

export const NONE = -1;

@unmanaged
export class Flight {
  /** With this step's forces in it. At a time t the centre is at place + carry + velocity·t. */
  velocity: v128;
  /** What those forces add to it. */
  gained: v128;
  /** Of its next impact, from the start of the step, s. */
  time: f32;
  /** The body that it hits then, and that one's `impacts` when this was foreseen. */
  target: i32;
  targetImpacts: i32;
  impacts: i32;
  nextInCell: i32;
  /** Whether it is in the queue of impacts. */
  queued: bool;
}

const FLIGHT_BYTES = 64;

let flights: usize = 0;
/** The first sphere of each cell of a grid, by where the spheres start the step. */
let cells: usize = 0;
let side = 1;
let minRadius: f32 = 0;
let maxRadius: f32 = 0;
let maxMass: f32 = 0;
/** The highest so far in this step. */
let topSpeed: f32 = 0;

export function resetFlights(smallest: f32, largest: f32, heaviest: f32): void {
  minRadius = smallest;
  maxRadius = largest;
  maxMass = heaviest;
  side = 1;
  while (side * side * side < 4 * count && f32(side + 1) * 2 * largest < boxSize) side++;
  cells = reserve(4 * side * side * side);
  flights = reserve((count + WALLS) * FLIGHT_BYTES);
  memory.fill(flights, 0, (count + WALLS) * FLIGHT_BYTES);
}

export function flightAt(index: i32): Flight {
  return changetype<Flight>(flights + index * FLIGHT_BYTES);
}

/** ω of a contact, 1/s. */
function rateOf(stiffness: f32, perMass: f32): f32 {
  return sqrt(min(stiffness * perMass, law.maxRateSquared));
}

/** The closing speed that a contact stops in time. At a speed v, it gives way by √e·v/ω. */
function mostClosing(rate: f32, radius: f32): f32 {
  return (DEEPEST * radius * rate) / sqrt(law.rigidRestitution);
}

/** Every rigid impact has a sphere in it that is faster than this, m/s. */
export function gentleSpeed(): f32 {
  const ofWall = mostClosing(rateOf(law.wallStiffness, 1 / maxMass), minRadius);
  return min(ofWall, MOST_TURN * minRadius * rateOf(law.sphereStiffness, 2 / maxMass));
}

export function perMassOf(body: Body): f32 {
  return f32x4.extract_lane(body.spin, 3);
}

function radiusOf(body: Body): f32 {
  return f32x4.extract_lane(body.place, 3);
}

function cellOf(place: v128): v128 {
  const corner = f32x4(-boxSize / 2, 0, -boxSize / 2, 0);
  const cell = i32x4.trunc_sat_f32x4_s(mul(sub(place, corner), all(f32(side) / boxSize)));
  return i32x4.min_s(i32x4.max_s(cell, i32x4.splat(0)), i32x4.splat(side - 1));
}

function cellAddress(x: i32, y: i32, z: i32): usize {
  return cells + 4 * ((z * side + y) * side + x);
}

/** Call it once the step's forces are known. */
export function startFlights(): void {
  memory.fill(cells, 0xff, 4 * side * side * side);
  let topSquared: f32 = 0;
  for (let sphere = 0; sphere < count; sphere++) {
    const body = bodyAt(sphere);
    const flight = flightAt(sphere);
    flight.gained = add(mul(mul(body.force, lastLane(body.spin)), factors.moveStep), factors.fall);
    flight.velocity = add(body.velocity, flight.gained);
    flight.impacts = 0;
    flight.queued = false;
    topSquared = max(topSquared, inner(flight.velocity, flight.velocity));
    const at = cellOf(body.place);
    const x = i32x4.extract_lane(at, 0);
    const cell = cellAddress(x, i32x4.extract_lane(at, 1), i32x4.extract_lane(at, 2));
    flight.nextInCell = load<i32>(cell);
    store<i32>(cell, sphere);
  }
  topSpeed = sqrt(topSquared);
}

/** From the second sphere's centre to the first's, at a time in the step. */
function offsetAt(first: i32, second: i32, time: f32): v128 {
  const places = v128.and(sub(bodyAt(first).place, bodyAt(second).place), factors.xyz);
  const flown = mul(sub(flightAt(first).velocity, flightAt(second).velocity), all(time));
  return add(places, add(sub(bodyAt(first).carry, bodyAt(second).carry), flown));
}

/** Toward a sphere, from another sphere or a wall. */
export function normalAt(sphere: i32, other: i32, time: f32): v128 {
  if (other >= count) return v128.and(bodyAt(other).place, factors.xyz);
  const offset = offsetAt(sphere, other, time);
  return div(offset, all(sqrt(inner(offset, offset) + 1e-24)));
}

/** A step's velocity is that of its middle. An impact that took it as it is could gain energy. */
export function velocityAt(body: i32, time: f32): v128 {
  const flight = flightAt(body);
  return add(flight.velocity, mul(flight.gained, all(time / law.step - 0.5)));
}

/** Finds a sphere's first rigid impact from `now` to the step's end. Returns how many it tried. */
export function foresee(sphere: i32, now: f32): i32 {
  const body = bodyAt(sphere);
  const flight = flightAt(sphere);
  const speed = sqrt(inner(flight.velocity, flight.velocity));
  const place = add(body.place, add(body.carry, mul(flight.velocity, all(now))));
  topSpeed = max(topSpeed, speed);
  flight.time = law.step;
  flight.target = NONE;
  for (let wall = count; wall < count + WALLS; wall++) {
    keepEarlier(flight, wall, timeOfWall(sphere, place, wall, now));
  }
  const reach = all(radiusOf(body) + maxRadius + speed * (law.step - now) + topSpeed * law.step);
  const low = cellOf(sub(place, reach));
  const high = cellOf(add(place, reach));
  let tried = 0;
  for (let z = i32x4.extract_lane(low, 2); z <= i32x4.extract_lane(high, 2); z++) {
    for (let y = i32x4.extract_lane(low, 1); y <= i32x4.extract_lane(high, 1); y++) {
      for (let x = i32x4.extract_lane(low, 0); x <= i32x4.extract_lane(high, 0); x++, tried++) {
        let other = load<i32>(cellAddress(x, y, z));
        for (; other !== NONE; other = flightAt(other).nextInCell, tried++) {
          if (other !== sphere) keepEarlier(flight, other, timeOfSphere(sphere, other, now));
        }
      }
    }
  }
  return tried;
}

function keepEarlier(flight: Flight, target: i32, time: f32): void {
  if (!(time < flight.time)) return;
  flight.time = time;
  flight.target = target;
  flight.targetImpacts = flightAt(target).impacts;
}

/** When in the step a sphere hits a wall. Infinity for a miss, and for a hit that its spring takes. */
function timeOfWall(sphere: i32, place: v128, wall: i32, now: f32): f32 {
  const body = bodyAt(sphere);
  const normal = normalAt(sphere, wall, now);
  const approach = -inner(flightAt(sphere).velocity, normal);
  const gap = inner(place, normal) - radiusOf(bodyAt(wall)) - radiusOf(body);
  if (approach <= 0 || gap > approach * law.step) return Infinity;
  const time = now + max<f32>(gap, 0) / approach;
  const gentle = mostClosing(rateOf(law.wallStiffness, perMassOf(body)), radiusOf(body));
  return -inner(velocityAt(sphere, time), normal) > gentle ? time : Infinity;
}

/** The same for two spheres. */
function timeOfSphere(first: i32, second: i32, now: f32): f32 {
  const offset = offsetAt(first, second, now);
  const velocity = sub(flightAt(first).velocity, flightAt(second).velocity);
  const approach = -inner(offset, velocity);
  if (approach <= 0) return Infinity;
  const a = bodyAt(first);
  const b = bodyAt(second);
  const reach = radiusOf(a) + radiusOf(b);
  const speedSquared = inner(velocity, velocity);
  // Working from the nearest point of the path keeps the digits that the quadratic formula loses.
  const toNearest = approach / speedSquared;
  const miss = add(offset, mul(velocity, all(toNearest)));
  const halfChordSquared = reach * reach - inner(miss, miss);
  if (!(halfChordSquared > 0)) return Infinity;
  const toTouch = toNearest - sqrt(halfChordSquared / speedSquared);
  const time = now + max<f32>(toTouch, 0);
  if (time >= law.step) return Infinity;

  const hit = sub(velocityAt(first, time), velocityAt(second, time));
  const closing = -inner(hit, normalAt(first, second, time));
  const rate = rateOf(law.sphereStiffness, perMassOf(a) + perMassOf(b));
  if (closing > mostClosing(rate, min(radiusOf(a), radiusOf(b)))) return time;
  const passing = sqrt(inner(hit, hit) - closing * closing);
  const turnsTooFar = passing > MOST_TURN * reach * rate && closing > LEAST_CLOSING * passing;
  return toTouch >= 0 && turnsTooFar ? time : Infinity;
}
