import { describe, expect, test } from 'vitest';
import { Stored } from '../src/app/storage/stored.ts';
import { resolveParams } from '../src/core/param-values.ts';
import { LapTimer } from '../src/scenes/race/game/lap-timer.ts';
import race from '../src/scenes/race/scene.ts';
import { lapSnapshot } from '../src/scenes/race/snapshot.ts';
import { BEST_LAPS, BestLaps } from '../src/scenes/race/view/best-laps.ts';
import { statusOf } from '../src/scenes/race/view/status.ts';

const [LENGTH, FRAME_S] = [300, 0.05];

/** The real lap timer and the view's records, on a car whose speed is given. */
class Drive {
  byPerson = true;
  trackId = 'ring';

  constructor(
    settings = {},
    readonly stored = inMemory(),
  ) {
    this.records = new BestLaps(stored);
    this.set(settings);
    this.restart();
  }

  set(changes) {
    this.settings = { ...this.settings, ...changes };
    this.params = resolveParams(race.params, this.settings);
  }

  restart() {
    this.timer = new LapTimer(LENGTH, 6, 0, FRAME_S);
    this.records.restart();
    return this.draw();
  }

  /** Advances this many laps, at `lapTime` s for each. Off the road, it drives only half as far. */
  go(laps, lapTime, onRoad = true) {
    const speed = LENGTH / lapTime;
    for (let frame = 0; frame < Math.round((laps * lapTime) / FRAME_S); frame++) {
      const station = (this.timer.progress + speed * FRAME_S + 1e-9) % LENGTH;
      if (!this.finished) this.timer.step({ station, speed: onRoad ? speed : speed / 2, onRoad });
      this.draw();
    }
    return this.status;
  }

  draw() {
    const { timer, params, byPerson, finished } = this;
    const player = { timer, finished, astrayFor: 0, facing: 1 };
    const lap = lapSnapshot({ player, course: { track: { id: this.trackId } }, position: 2 });
    const cars = Array(params.opponents + 1).fill({ x: timer.progress, y: 0, yaw: 0 });
    const frame = { snapshot: { time: timer.time, cars, lap }, params, byPerson };
    this.records.follow(frame);
    return (this.status = statusOf(frame, this.records));
  }

  get finished() {
    return this.params.laps > 0 && this.timer.lapTimes.length >= this.params.laps;
  }

  get filed() {
    return Object.fromEntries(this.stored.value.map(({ key, time }) => [key, Math.round(time)]));
  }
}

function inMemory() {
  let text = null;
  const store = { getItem: () => text, setItem: (_, value) => (text = value) };
  return new Stored(BEST_LAPS, () => store);
}

const lines = ({ endingList }) => endingList.map(({ label, value }) => `${label} ${value}`);

describe('the end of a race', () => {
  test('lists every lap, and marks the void ones and the fastest', () => {
    const drive = new Drive({ mode: 'race' });
    drive.go(1, 30);
    drive.go(0.5, 10, false);
    drive.go(0.5, 10);
    drive.go(1, 20);
    const status = drive.go(1, 25);
    expect(status).toMatchObject({
      ending: 'You finished 2nd',
      endingNote: 'A new record: 20.00.',
    });
    expect(lines(status)).toEqual([
      'Lap 1 30.00',
      'Void lap 1 (short cut) 10.00',
      'Lap 2 (fastest) 20.00',
      'Lap 3 25.00',
    ]);
  });

  test('compares a record with the one that stood before the race', () => {
    const drive = new Drive({ laps: 2 });
    drive.go(2, 30);
    drive.restart();
    drive.go(1, 28);
    expect(drive.go(1, 25).endingNote).toBe('A new record: 25.00, 5.00 s faster.');
    drive.restart();
    expect(drive.go(2, 26).endingNote).toBe('Your record is still 25.00.');
  });

  test('speaks of no record where none is kept, as in a study', () => {
    const drive = new Drive({ laps: 1 }, { value: [], update() {} });
    expect(drive.go(1, 30)).toMatchObject({ ending: 'You finished', endingNote: undefined });
  });
});

test('a record is announced as it is set, and not again after a void or a slower lap', () => {
  const drive = new Drive();
  expect(drive.go(1, 30).note).toBe('A new record: 30.00.');
  expect(drive.go(0.5, 20).note).toBeUndefined();
  expect(drive.go(0.5, 20).note).toBe('A new record: 20.00, 10.00 s faster.');
  drive.go(0.5, 10, false);
  expect(drive.go(0.5, 10).note).toBeUndefined();
  expect(drive.go(1, 21).note).toBeUndefined();
});

describe('a best lap belongs to its set-up', () => {
  const LIVE = [{ grassGrip: 1 }, { kerbGrip: 1 }, { assist: 'off' }, { autoThrottle: true }];
  const RESTARTING = [{ car: 'kart' }, { grip: 2 }, { power: 1e6 }, { holdSpeed: 20 }];

  test.each([...LIVE, ...RESTARTING])('when %o comes after the finish', (change) => {
    const drive = new Drive({ laps: 1 });
    drive.go(1, 30);
    drive.set(change);
    expect(drive.go(1, 30).endingNote).toBe('A new record: 30.00.');
    expect(drive.filed).toEqual({ 'ring assisted': 30 });
  });

  test.each([0.01, 0.5, 0.99])('when a setting changes at %d of a flying lap', (share) => {
    for (const change of LIVE) {
      const drive = new Drive({ laps: 3 });
      drive.go(1, 30);
      drive.go(share, 20);
      drive.set(change);
      drive.go(1 - share, 20);
      expect(drive.filed).toEqual({ 'ring assisted': 30 });
      drive.go(0.02, 25);
      expect(lines(drive.go(1, 25))[1]).toBe('Lap 2 (fastest, settings changed) 20.00');
    }
  });

  test('when a setting is changed and changed back, and then from the next lap on', () => {
    const drive = new Drive();
    drive.go(0.2, 20);
    drive.set({ grassGrip: 1 });
    drive.go(0.2, 20);
    drive.set({ grassGrip: 0.5 });
    drive.go(0.6, 20);
    expect(drive.filed).toEqual({});
    drive.go(1, 25);
    expect(drive.filed).toEqual({ 'ring assisted': 25 });
  });

  test.each(RESTARTING)('when the old car crosses the line just after %o', (change) => {
    const drive = new Drive();
    drive.go(0.99, 20);
    drive.set(change);
    drive.go(0.01, 20);
    expect([drive.timer.lapTimes.length, drive.filed]).toEqual([1, {}]);
    drive.restart();
    drive.go(1, 30);
    expect(Object.entries(drive.filed)).toEqual([[expect.stringMatching(/^ring assisted ./), 30]]);
  });

  test('on each track, whatever was tried before the start', () => {
    const drive = new Drive();
    drive.go(1, 30);
    drive.trackId = 'oval';
    drive.restart();
    drive.set({ assist: 'off' });
    drive.go(1, 20);
    expect(drive.filed).toEqual({ 'ring assisted': 30, 'oval unassisted': 20 });
  });
});

describe('the autopilot', () => {
  test('finishes under its own name', () => {
    const drive = new Drive({ laps: 1 });
    drive.byPerson = false;
    const status = drive.go(1, 20);
    expect([status.ending, ...lines(status)]).toEqual([
      'The autopilot finished',
      'Lap 1 (fastest, autopilot) 20.00',
    ]);
    drive.byPerson = true;
    expect([drive.go(1, 20).ending, drive.filed]).toEqual([status.ending, {}]);
  });

  test.each([0, 0.5, 0.99])('spoils a lap that it drives for a moment, at %d of it', (share) => {
    const drive = new Drive();
    drive.go(1, 30);
    drive.go(share, 20);
    drive.byPerson = false;
    drive.go(0.01, 20);
    drive.byPerson = true;
    drive.go(0.99 - share, 20);
    expect([drive.timer.lapTimes.length, drive.filed]).toEqual([2, { 'ring assisted': 30 }]);
  });
});
