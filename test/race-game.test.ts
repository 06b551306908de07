import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { Stored } from '../src/app/storage/stored.ts';
import { resolveParams } from '../src/core/param-values.ts';
import { LapTimer } from '../src/scenes/race/game/lap-timer.ts';
import race from '../src/scenes/race/scene.ts';
import { BEST_LAPS, BestLaps } from '../src/scenes/race/view/best-laps.ts';
import { formatTime } from '../src/scenes/race/view/frame.ts';
import { circle, keyboardBeginner, openRace, runUntil } from './support/race.ts';
import { peak, record } from './support/simulate.ts';

const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');

describe('the lap timer', () => {
  /** Each leg is a change of station, m, the distance driven for it, and whether on the road. */
  function drive(...legs) {
    const timer = new LapTimer(300, 6, 0, 0.01);
    let station = 0;
    for (const [gained, driven = Math.abs(gained), onRoad = true] of legs) {
      for (let step = 0; step < 10 * driven; step++) {
        station += gained / (10 * driven);
        timer.step({ station: ((station % 300) + 300) % 300, speed: 10, onRoad });
      }
    }
    return timer;
  }
  const near = (...times) => times.map((time) => expect.closeTo(time, 6));

  test('times laps and their sectors', () => {
    const timer = drive([100], [100, 150], [410]);
    expect(timer.lapTimes).toEqual(near(35, 30));
    expect(timer.sectorTimes[0]).toEqual(near(10, 15, 10));
  });

  test('gives nothing for crossing the line back and forth', () => {
    expect(drive([20], [-40], [40], [-400], [400]).lapTimes).toEqual([]);
  });

  test('voids a lap with a short cut, and counts the next', () => {
    const timer = drive([50], [120, 40, false], [440]);
    expect(timer).toMatchObject({
      lapTimes: near(30),
      voidLaps: 1,
      offTrack: expect.closeTo(4, 6),
    });
  });

  test('voids a lap that cuts across the finish', () => {
    expect(drive([200], [110, 40, false], [10])).toMatchObject({ lapTimes: [], voidLaps: 1 });
  });

  test('counts a lap that only ran wide', () => {
    expect(drive([50], [40, 50, false], [220]).lapTimes).toEqual(near(31));
  });
});

describe('a drive', () => {
  test('at a held speed round a circle takes 2πR/v a lap', async () => {
    const params = { holdSpeed: 10, tyre: 'linear', laps: 2 };
    const { engine, run } = await openRace({
      track: circle(25),
      params,
      hand: () => [Math.atan(2.5789 / 25)],
    });
    runUntil(engine, 33);
    const { lapTimes_s, finished } = run.results();
    expect([lapTimes_s.length, finished]).toEqual([2, true]);
    expect(lapTimes_s[1] / (5 * Math.PI)).toBeCloseTo(1, 2);
  });

  test('across the infield earns no lap', async () => {
    const params = { holdSpeed: 5, grassGrip: 1 };
    // A sharp turn, straight over to the far side, and then on with the autopilot.
    const { engine, run, player } = await openRace({
      track: circle(40),
      params,
      hand: (time) => [time < 1.2 ? 0.5 : 0],
    });
    runUntil(engine, 30, () => player.timer.offTrack > 5 && player.locator.outside < 0);
    engine.rig.hand = undefined;
    runUntil(engine, 60, () => player.timer.progress > 80 * Math.PI);
    expect(run.results()).toMatchObject({ lapTimes_s: [], voidLaps: 1 });
  });

  test('over a kerb pulses, and on grass shakes steadily', async () => {
    const { engine, player } = await openRace({
      track: circle(60),
      params: { holdSpeed: 10 },
      hand: () => [0.025],
    });
    runUntil(engine, 10, () => player.onKerb >= 0.5);
    const kerb = new Set(record(engine, 0.25).rumble);
    runUntil(engine, 10, () => player.onGrass === 1);
    expect([...kerb].sort()).toEqual([0.15, 0.7]);
    expect(new Set(record(engine, 0.25).rumble).size).toBe(1);
  });

  test('is put back where it left the road, at the press of a button', async () => {
    const hand = (time) => [0, time < 7 ? 0.6 : 0, 0, Number(time > 7)];
    const { engine, run, player } = await openRace({ track: circle(40), hand });
    runUntil(engine, 6.9);
    expect(player.onGrass).toBe(1);
    runUntil(engine, 0.2);
    expect(run.car.speed).toBe(0);
    expect(Math.abs(player.locator.offset)).toBeLessThan(0.1);
    // A tangent leaves a ring of 40 m, with its edge, kerb and half a car at 48.1 m, here.
    expect(player.timer.progress).toBeCloseTo(40 * Math.acos(40 / 48.1), 0);
    expect(player.timer.lapTime).toBeCloseTo(7.1, 1);
  });

  test('is the same every time', async () => {
    const drive = async () =>
      record((await openRace({ device: 'sim', params: { opponents: 2 } })).engine, 2);
    expect(await drive()).toEqual(await drive());
  });
});

describe('a race', () => {
  test('waits for the lights, and brings every car home on the road', async () => {
    const { engine, run, player } = await openRace({
      params: { mode: 'race', laps: 1, car: 'formula' },
    });
    const { field } = run.race;
    expect(peak(record(engine, 2.9).speed_mps)).toBe(0);
    expect(run.results().position).toBe(4);
    runUntil(engine, 70, () => field.every(({ finished }) => finished));
    expect(field.map(({ finished, timer }) => [finished, timer.offTrack < 1])).toEqual(
      Array(4).fill([true, true]),
    );
    const beaten = field.filter(({ finishedAt }) => finishedAt > player.finishedAt).length;
    expect(beaten).toBeGreaterThan(0);
    expect(run.results().position).toBe(4 - beaten);
  });

  test('has opponents that get round a parked car', async () => {
    const { engine, run } = await openRace({
      track: circle(40),
      params: { opponents: 2 },
      hand: () => [0],
    });
    const start = { x: run.car.x, y: run.car.y };
    runUntil(engine, 45);
    expect(run.race.field.map(({ timer }) => timer.lapTimes.length)).toEqual([0, 2, 2]);
    expect(Math.hypot(run.car.x - start.x, run.car.y - start.y)).toBeLessThan(0.5);
  });

  test('has cars that bump, and never pass through each other', async () => {
    const params = { opponents: 2, opponentPace: 0.2 };
    const { engine, run } = await openRace({ params, hand: () => [0, 0] });
    const [{ car }, , { car: other }] = run.race.field;
    car.place(other.x - 6, other.y, 0);
    car.forward = 10;
    const signals = record(engine, 0.6);
    expect(peak(signals.rumble)).toBeGreaterThan(0.9);
    expect(other.x - car.x).toBeGreaterThan(4.1);
    expect(other.speed).toBeGreaterThan(car.speed);
  });
});

describe('a simulated beginner at the keyboard', () => {
  async function lap(params, driver, seconds = 100) {
    const opened = await openRace({ params: { laps: 1, ...params }, hand: () => [0] });
    keyboardBeginner(opened, driver);
    runUntil(opened.engine, seconds, () => opened.player.finished);
    return opened.run.results();
  }

  test.each(['road', 'formula', 'kart'])(
    'laps the %s car on the road, with the assist',
    async (car) => {
      const { finished, offTrack_s } = await lap({ car, assist: 'on' });
      expect([finished, offTrack_s]).toEqual([true, 0]);
    },
  );

  test('finishes with it even when slow and clumsy', async () => {
    expect((await lap({ assist: 'on' }, { late: 0.45, error: 0.15, every: 0.25 })).finished).toBe(
      true,
    );
  });

  test('flies off without it, as the default is away from the page', async () => {
    expect((await lap({}, {}, 25)).offTrack_s).toBeGreaterThan(5);
  });

  test('still has to steer', async () => {
    expect((await lap({ assist: 'on' }, { late: 1000, error: 0 }, 25)).offTrack_s).toBeGreaterThan(
      1,
    );
  });
});

describe('best laps', () => {
  function storage(text = null) {
    const store = { text, getItem: () => store.text, setItem: (_, value) => (store.text = value) };
    return store;
  }

  async function watch(store, holdSpeed, byPerson = true) {
    const records = new BestLaps(new Stored(BEST_LAPS, () => store));
    const { engine, run } = await openRace({ track: circle(15), params: { holdSpeed } });
    const params = resolveParams(race.params, {});
    const places = new Map();
    while (run.snapshot().lap.done === 0) {
      runUntil(engine, 0.016);
      const snapshot = run.snapshot();
      records.follow({ snapshot, params, byPerson });
      places.set(snapshot.lap.time, snapshot.cars[0]);
    }
    return { records, places: [...places].slice(0, -1), time: run.snapshot().lap.best };
  }

  test('keep the fastest lap by a person, whose ghost retraces it', async () => {
    const store = storage();
    expect((await watch(store, 10, false)).records.best).toBeUndefined();
    const { records, places, time } = await watch(store, 9);
    for (const [at, { x, y }] of places) {
      expect(Math.hypot(records.ghostAt(at).x - x, records.ghostAt(at).y - y)).toBeLessThan(0.05);
    }
    expect((await watch(store, 8)).records.best.time).toBe(time);
    expect((await watch(store, 10)).records.best.time).toBeLessThan(time);
    expect(JSON.parse(store.text).data).toHaveLength(1);
  });

  test('are read from version 1, and a damaged record is left alone', async () => {
    const fixture = read('fixtures/race-laps-v1.json');
    const { records } = await watch(storage(fixture), 8);
    expect(records.best).toEqual(JSON.parse(fixture).data[0]);
    const damaged = storage(fixture.replace('"path"', '"route"'));
    const before = damaged.text;
    expect((await watch(damaged, 10)).records.stored.problem).toMatch(/damaged/);
    expect(damaged.text).toBe(before);
  });

  test('are shown in minutes and seconds', () => {
    expect([7.254, 59.996, 63.5].map(formatTime)).toEqual(['7.25', '1:00.00', '1:03.50']);
  });
});
