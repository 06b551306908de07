import { maths } from '../../index.ts';
import type { Car } from './car/car.ts';
import { SteadyTurn } from './car/steady-turn.ts';
import type { TimedLap } from './game/lap-timer.ts';
import type { Race } from './game/race.ts';
import { ramp } from './maths.ts';

/** A place on the ground, m with y up, and a heading, rad. */
export interface Pose {
  readonly x: number;
  readonly y: number;
  readonly yaw: number;
}

export interface CarSnapshot extends Pose {
  /** The road wheels' angle, rad. */
  readonly steer: number;
  /** m/s */
  readonly speed: number;
  readonly braking: boolean;
  /** How hard each axle marks the ground, from 0 to 1. */
  readonly frontSkid: number;
  readonly rearSkid: number;
  readonly onGrass: boolean;
}

/** The player's race. Times are in s. */
export interface LapSnapshot {
  readonly trackId: string;
  /** How many laps have counted, and how many have not. */
  readonly done: number;
  readonly voided: number;
  readonly time: number;
  readonly sectors: readonly number[];
  readonly last?: { readonly time: number; readonly sectors: readonly number[] };
  readonly best?: number;
  readonly cut: boolean;
  readonly astray: boolean;
  readonly wrongWay: boolean;
  readonly position: number;
  readonly finished: boolean;
  /** Every lap in order, once the race is finished. */
  readonly all?: readonly TimedLap[];
}

/** What the view knows of the game. */
export interface RaceSnapshot {
  /** Since the start, s. It is negative during the countdown. */
  readonly time: number;
  /** The player's comes first. */
  readonly cars: readonly CarSnapshot[];
  /** −1 is reverse, and 0 neutral. */
  readonly gear: number;
  /** From 0 to 1. */
  readonly revs: number;
  readonly throttle: number;
  /** The steering torque over the device's most, and the share of late that it has been past 1. */
  readonly demand: number;
  readonly clipping: number;
  /** The share of the front tyres' grip that is in use. */
  readonly frontGrip: number;
  /** The road wheels' angle with no key down, and how far a key moves them from it, rad. */
  readonly keySteering: { readonly centre: number; readonly reach: number };
  /** There is none on the skidpad, or in free driving. */
  readonly lap?: LapSnapshot;
  /** Only in free driving. */
  readonly free?: { readonly astray: boolean };
}

export function carSnapshot(car: Car, onGrass = 0): CarSnapshot {
  const { x, y, yaw, steer, speed, front, rear } = car;
  const moving = ramp(speed, 0.5, 3);
  return {
    x,
    y,
    yaw,
    steer,
    speed,
    braking: car.brake > 0.05,
    frontSkid: moving * Math.max(front.skid, ramp(front.sliding, 0.6, 1)),
    rearSkid: moving * Math.max(rear.skid, ramp(rear.sliding, 0.55, 1)),
    onGrass: onGrass > 0.5,
  };
}

/** A key reaches the limit of the grip. Left alone, the wheels trail into a slide, as real ones do. */
export function keySteering({ chassis, speed, rear, forward }: Car): RaceSnapshot['keySteering'] {
  const slide = maths.atan2(rear.across, Math.abs(rear.along)) * ramp(forward, 2, 6);
  const turn = new SteadyTurn(chassis).at(speed);
  turn.share = 0.97;
  return { centre: 0.7 * slide * rear.sliding ** 2, reach: turn.steerAtGrip().steer };
}

export function lapSnapshot({ player, course, position }: Race): LapSnapshot {
  const { timer, finished } = player;
  const done = timer.lapTimes.length;
  const last = { time: timer.lapTimes[done - 1], sectors: timer.sectorTimes[done - 1] };
  return {
    trackId: course.track.id,
    done,
    voided: timer.voidLaps,
    time: timer.lapTime,
    sectors: [...timer.sectors],
    last: done > 0 ? last : undefined,
    best: done > 0 ? Math.min(...timer.lapTimes) : undefined,
    cut: timer.cut,
    astray: player.astrayFor > 1,
    wrongWay: player.facing < -0.3,
    position,
    finished,
    all: finished ? timer.laps : undefined,
  };
}
