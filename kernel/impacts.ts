// Hits that are too fast for a contact's spring. Each is an impulse at the moment of touching, and
// they are taken in order of time. A world with no such hit is left exactly as it was.
import { factors, SPIN_MOBILITY } from './factors';
import { flightAt, foresee, gentleSpeed, NONE, normalAt, perMassOf } from './flights';
import { startFlights, velocityAt } from './flights';
import { add, all, cross, inner, mul, sub } from './lanes';
import { bodyAt, count, law, reserve } from './state';

/** The most impacts in a step. Only a pile that is being crushed needs more. */
const IMPACTS_A_STEP = 2048;
const IMPACTS_A_SPHERE = 32;

/** Such a pile would need as many again, so it is left to its springs for this many steps. */
const STEPS_LEFT_OUT = 250;

/** Whether a step has ever had more impacts than that. */
export let impactsLeftOut = false;
/** The most that this step's impacts add to the distance that a sphere moves, m. */
export let detour: f32 = 0;

/** The spheres that have an impact ahead, in no order. */
let queue: usize = 0;
let queueLength = 0;
/** How many spheres have been looked at in this step, or NONE before its start. */
let surveyed = NONE;
let impactsLeft = 0;
let stepsToLeaveOut = 0;
let now: f32 = 0;

export function resetImpacts(): void {
  queue = reserve(4 * count);
  surveyed = NONE;
  impactsLeftOut = false;
  stepsToLeaveOut = 0;
}

/** Works on this step's impacts, and returns what is left of `budget`. Above 0, they are done. */
export function resolveImpacts(topSpeedSquared: f32, budget: i32): i32 {
  const gentle = gentleSpeed();
  if (surveyed === NONE) {
    detour = 0;
    stepsToLeaveOut = max(0, stepsToLeaveOut - 1);
    if (!law.rigidHits || stepsToLeaveOut > 0 || topSpeedSquared <= gentle * gentle) return budget;
    startFlights();
    surveyed = queueLength = 0;
    now = 0;
    impactsLeft = IMPACTS_A_STEP + IMPACTS_A_SPHERE * count;
    budget -= count / 2;
  }
  for (; surveyed < count && budget > 0; surveyed++, budget--) {
    const velocity = flightAt(surveyed).velocity;
    if (inner(velocity, velocity) > gentle * gentle) budget -= enqueue(surveyed);
  }
  while (queueLength > 0 && budget > 0) budget -= takeEarliest();
  if (budget > 0) surveyed = NONE;
  return budget;
}

/** Like the next function, it returns the work that it took. */
function enqueue(sphere: i32): i32 {
  const tried = foresee(sphere, now);
  const flight = flightAt(sphere);
  if (flight.target !== NONE && !flight.queued) {
    flight.queued = true;
    store<i32>(queue + 4 * queueLength++, sphere);
  }
  return 3 + tried / 4;
}

function takeEarliest(): i32 {
  let earliest = queue;
  const last = queue + 4 * --queueLength;
  for (let at = queue; at <= last; at += 4) {
    if (flightAt(load<i32>(at)).time < flightAt(load<i32>(earliest)).time) earliest = at;
  }
  const sphere = load<i32>(earliest);
  store<i32>(earliest, load<i32>(last));
  const flight = flightAt(sphere);
  const target = flight.target;
  const work = 2 + queueLength / 8;
  flight.queued = false;
  if (target === NONE) return work;
  now = flight.time;
  if (flightAt(target).impacts !== flight.targetImpacts) return work + enqueue(sphere);
  if (impactsLeft-- === 0) {
    impactsLeftOut = true;
    stepsToLeaveOut = STEPS_LEFT_OUT;
    queueLength = 0;
    return work;
  }
  collide(sphere, target);
  return work + enqueue(sphere) + (target < count ? enqueue(target) : 0);
}

/** Newton's restitution along the normal, and Coulomb's friction until the surfaces roll. */
function collide(sphere: i32, target: i32): void {
  const body = bodyAt(sphere);
  const other = bodyAt(target);
  const normal = normalAt(sphere, target, now);
  const velocity = sub(velocityAt(sphere, now), velocityAt(target, now));
  const mass: f32 = 1 / (perMassOf(body) + perMassOf(other));
  const parting = inner(velocity, normal);
  const push: f32 = -(1 + law.rigidRestitution) * mass * parting;
  const spin = v128.and(add(body.spin, other.spin), factors.xyz);
  const slide = sub(sub(velocity, cross(spin, normal)), mul(normal, all(parting)));
  const toSlip = (law.friction * push) / sqrt(inner(slide, slide) + 1e-24);
  const grip = mul(slide, all(-min(toSlip, mass / (1 + SPIN_MOBILITY))));
  const impulse = add(grip, mul(normal, all(push)));
  const twist = cross(grip, normal);
  strike(sphere, impulse, twist, push);
  if (target < count) strike(target, f32x4.neg(impulse), twist, push);
}

function strike(sphere: i32, impulse: v128, twist: v128, push: f32): void {
  const body = bodyAt(sphere);
  const flight = flightAt(sphere);
  const change = mul(impulse, all(perMassOf(body)));
  body.velocity = add(body.velocity, change);
  flight.velocity = add(flight.velocity, change);
  flight.impacts++;
  body.spin = add(body.spin, mul(twist, all(SPIN_MOBILITY * perMassOf(body))));
  // Rolling friction follows from the normal force.
  body.turn = add(body.turn, f32x4(0, 0, 0, push / law.step));
  // The step will move it at its new velocity throughout, so this takes back the part before now.
  body.carry = sub(body.carry, mul(change, all(now)));
  detour = max(detour, sqrt(inner(body.carry, body.carry)));
}
