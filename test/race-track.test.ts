import { describe, expect, test } from 'vitest';
import { BUILT_IN_TRACKS } from '../src/scenes/race/track/built-in.ts';
import { Locator } from '../src/scenes/race/track/locator.ts';
import { NodeGrid } from '../src/scenes/race/track/node-grid.ts';
import { RacingLine } from '../src/scenes/race/track/racing-line.ts';
import { KERB, Track } from '../src/scenes/race/track/track.ts';
import { circle, openRace, runUntil, trackOf } from './support/race.ts';
import { peak } from './support/simulate.ts';

const polygon = (...corners) => ({
  name: 'Polygon',
  points: corners.map(([x, y]) => ({ x, y, left: 6, right: 6 })),
});
const KINKED = polygon(
  [0, 0],
  [3, 0],
  [400, 0],
  [450, 80],
  [447, 90],
  [300, 200],
  [-100, 150],
  [-120, 0],
);
const EIGHT = trackOf(300, 12, (angle) => [200 * Math.cos(angle), 90 * Math.sin(2 * angle)]);

function locatorOn(data) {
  const track = new Track(data);
  return { track, locator: new Locator(track, new NodeGrid(track, 0)) };
}

describe('a track', () => {
  test.each([60, 6000])('of %d points on a circle has its length and curvature', (count) => {
    const track = new Track(circle(50, count));
    expect(track.length / (100 * Math.PI)).toBeCloseTo(1, 2);
    expect(peak(track.curvature.map((bend) => 50 * bend - 1))).toBeLessThan(0.03);
    expect(track.count).toBe(157);
  });

  test('with long gaps and kinks is rounded without leaving the road', () => {
    const { track, locator } = locatorOn(KINKED);
    // No bend is tighter than the road car's turning circle.
    expect(1 / peak(track.curvature)).toBeGreaterThan(2.579 / Math.tan(0.545));
    for (const point of KINKED.points) {
      locator.node = track.x.findIndex(
        (x, at) => Math.hypot(x - point.x, track.y[at] - point.y) < 6,
      );
      locator.follow(point);
      expect(Math.abs(locator.offset)).toBeLessThan(3);
    }
  });

  test('has kerbs in its bends, and none on its straights', () => {
    const track = new Track(BUILT_IN_TRACKS.meadow);
    const sharpest = track.curvature.indexOf(Math.max(...track.curvature));
    expect(track.kerbs[sharpest] & KERB.left).toBe(KERB.left);
    expect(track.kerbs[0]).toBe(0);
  });

  test('has a racing line that stays inside it, and bends less', () => {
    const track = new Track(BUILT_IN_TRACKS.orchard);
    const line = new RacingLine(track, 1.5);
    const effort = ({ curvature }) => curvature.reduce((sum, bend) => sum + bend * bend, 0);
    expect(peak(line.offset)).toBeCloseTo(4, 6);
    expect(effort(line) / effort(track)).toBeLessThan(0.8);
  });
});

describe('the locator', () => {
  test('finds the station and offset on a circle', () => {
    const { track, locator } = locatorOn(circle(50, 2000));
    for (let angle = 0; angle < 6.2; angle += 0.013) {
      locator.follow({ x: 46 * Math.sin(angle), y: 50 - 46 * Math.cos(angle) });
      expect(Math.abs(locator.place * track.spacing - 50 * angle)).toBeLessThan(0.05);
      expect(Math.abs(locator.offset - 4)).toBeLessThan(0.03);
    }
  });

  test('keeps to its branch where the road crosses itself', () => {
    const { track, locator } = locatorOn(EIGHT);
    for (let place = 0; place < track.count - 1; place += 0.25) {
      locator.follow(track.pointAt(place, 5));
      expect(Math.abs(locator.place - place)).toBeLessThan(0.1);
    }
  });

  test('finds the road again on the far side of the infield', () => {
    const { locator } = locatorOn(KINKED);
    for (let y = 0; y <= 175; y += 0.02) locator.follow({ x: 100, y });
    expect(Math.abs(locator.offset)).toBeLessThan(0.5);
  });
});

/** A flying lap of the centre line by a point that has the car's grip, downforce and power. */
function pointMassLap(
  { curvature, spacing, count },
  { grip, mass, power, dragArea, downforceArea },
) {
  const [lift, drag] = [downforceArea, dragArea].map((area) => (0.6 * area) / mass);
  const speeds = curvature.map((bend) => {
    return Math.min(150, Math.sqrt((grip * 9.81) / Math.max(1e-9, Math.abs(bend) - grip * lift)));
  });
  for (const way of [1, -1]) {
    for (let step = 0; step < 2 * count; step++) {
      const [at, next] = [step, step + 1].map((index) => (way * index + 2 * count) % count);
      const squared = speeds[at] ** 2;
      const left = (grip * (9.81 + lift * squared)) ** 2 - (squared * curvature[at]) ** 2;
      const push = Math.min(
        Math.sqrt(Math.max(0, left)),
        way > 0 ? power / mass / speeds[at] : Infinity,
      );
      speeds[next] = Math.min(
        speeds[next],
        Math.sqrt(squared + 2 * spacing * (push - way * drag * squared)),
      );
    }
  }
  return speeds.reduce((time, speed) => time + spacing / speed, 0);
}

describe.each(['road', 'formula', 'kart'])('the autopilot in the %s car', (car) => {
  const tracks = Object.entries({
    ...BUILT_IN_TRACKS,
    ...(car === 'formula' && { polygon: KINKED }),
  });
  test.each(tracks)('laps %s on the road, near the time of a point mass', async (_, track) => {
    const { engine, run, player } = await openRace({ track, params: { car, laps: 1 } });
    runUntil(engine, 120, () => player.finished);
    const {
      lapTimes_s: [time],
      offTrack_s,
    } = run.results();
    expect(offTrack_s).toBeLessThan(1);
    expect(
      Math.abs(time / pointMassLap(player.course.track, run.car.chassis.spec) - 1),
    ).toBeLessThan(0.3);
  });
});

test('the autopilot allows for a simulated hand that gives way in a fast bend', async () => {
  const options = { device: 'sim', track: circle(250, 400, 5), params: { car: 'formula' } };
  const { engine, player } = await openRace(options);
  runUntil(engine, 14);
  expect(player.car.speed).toBeGreaterThan(75);
  const { locator, course } = player;
  expect(Math.abs(locator.offset - course.line.offset[locator.node])).toBeLessThan(1.2);
});
