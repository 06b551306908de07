/** How cars get on with each other: drivers give room, and bodies that touch push apart. */
import type { Car } from '../car/car.ts';
import { clamp, nearestOnLoop } from '../maths.ts';
import type { Driver } from './driver.ts';
import type { Entrant } from './entrant.ts';

/** A driver minds a car that it would reach within this time, s. */
const NOTICE_S = 2.5;

/** How fast a driver changes lane, m/s. */
const LANE_SPEED = 2.5;

/** It leaves the racing line in this long, s, and takes this far to get back to it, m. */
const LEAVE_S = 0.8;
const REJOIN_M = 70;

/** The share of their closing speed with which two cars part. */
const BOUNCE = 0.2;

/** Puts a driver in a lane beside any car that is in its way, and slows it until it is there. */
export function giveRoom(driver: Driver, field: readonly Entrant[], elapsed: number): void {
  const { entrant } = driver;
  const { car, locator } = entrant;
  const { track } = entrant.course;
  const { wheelbase, spec } = car.chassis;
  const length = wheelbase + spec.carWidth;
  const room = spec.carWidth + 1.4;
  const most = track.left[locator.node] - 0.6 * room;
  const least = 0.6 * room - track.right[locator.node];
  if (driver.inLane === 0) driver.lane = locator.offset;
  let { lane } = driver;
  let crowded = false;
  driver.speedLimit = Infinity;
  for (let index = 0; index < field.length; index++) {
    const other = field[index];
    const gap = nearestOnLoop(other.locator.place - locator.place, track.count) * track.spacing;
    const closing = Math.max(0, car.forward - other.car.forward);
    if (other === entrant || gap < -length || gap > 2 * length + NOTICE_S * closing) continue;
    crowded = true;
    const theirs = other.locator.offset;
    const fitsLeft = theirs + room < most;
    const fitsRight = theirs - room > least;
    // Once it is alongside it keeps to its side, and drops back if that side closes.
    const mayChoose = gap > length && fitsLeft !== fitsRight;
    const onLeft = mayChoose ? fitsLeft : locator.offset > theirs;
    lane = onLeft ? Math.max(lane, theirs + room) : Math.min(lane, theirs - room);
    const clear =
      Math.abs(locator.offset - theirs) > 0.75 * room && (onLeft ? fitsLeft : fitsRight);
    if (gap < 0 || clear) continue;
    const soon = other.car.forward + 0.4 * Math.min(0, other.car.acceleration);
    // Walking pace is allowed, or it could never steer round a car that has stopped.
    const following = Math.max(2, soon + (gap - 1.5 * length) / 1.5);
    driver.speedLimit = Math.min(driver.speedLimit, following);
  }
  const step = LANE_SPEED * elapsed;
  lane = least < most ? clamp(lane, least, most) : (least + most) / 2;
  driver.lane += clamp(lane - driver.lane, -step, step);
  const change = crowded ? 1 / LEAVE_S : -car.speed / REJOIN_M;
  driver.inLane = clamp(driver.inLane + change * elapsed, 0, 1);
}

/**
 * Each car is a row of three discs. Equal masses share the impulse, which acts through their
 * centres, so that a touch never spins a beginner. Returns the closing speed, m/s, or 0.
 */
export function collide(first: Car, second: Car): number {
  const { wheelbase, spec } = first.chassis;
  if ((first.x - second.x) ** 2 + (first.y - second.y) ** 2 > (wheelbase + spec.carWidth) ** 2) {
    return 0;
  }
  let nearest = spec.carWidth;
  let normalX = 0;
  let normalY = 0;
  for (let pair = 0; pair < 9; pair++) {
    const mine = (((pair % 3) - 1) * wheelbase) / 2;
    const theirs = ((Math.floor(pair / 3) - 1) * wheelbase) / 2;
    const x = second.x + theirs * second.cos - first.x - mine * first.cos;
    const y = second.y + theirs * second.sin - first.y - mine * first.sin;
    const distance = Math.sqrt(x * x + y * y);
    if (distance >= nearest || distance === 0) continue;
    nearest = distance;
    normalX = x / distance;
    normalY = y / distance;
  }
  if (nearest === spec.carWidth) return 0;
  const closing = Math.max(
    0,
    speedAlong(first, normalX, normalY) - speedAlong(second, normalX, normalY),
  );
  const change = ((1 + BOUNCE) * closing) / 2;
  const parting = 0.02 * (spec.carWidth - nearest);
  shove(first, -normalX, -normalY, change, parting);
  shove(second, normalX, normalY, change, parting);
  return closing;
}

function speedAlong(car: Car, x: number, y: number): number {
  return car.forward * (car.cos * x + car.sin * y) + car.sideways * (car.cos * y - car.sin * x);
}

function shove(car: Car, x: number, y: number, speed: number, distance: number): void {
  car.forward += speed * (car.cos * x + car.sin * y);
  car.sideways += speed * (car.cos * y - car.sin * x);
  car.x += distance * x;
  car.y += distance * y;
}
