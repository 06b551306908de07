import { expect, test } from 'vitest';
import { lateThread } from '../../../test/support/late-thread.ts';
import { openArmed } from '../../../test/support/simulate.ts';
import { steppedRun } from '../../../test/support/stepped-run.ts';
import { openSimulation } from '../../runtime/simulation.ts';
import { loadScene } from '../../scenes/index.ts';
import { LiveTrial } from './live-trial.ts';
import { nextStep } from './steps.ts';
import { flagsOf, trialEntry } from './trial.ts';

const condition = {
  name: 'a',
  force: true,
  seconds: 0.6,
  trials: 2,
  params: {},
  measures: {},
  questions: [],
};

/** A trial on the engine in virtual time, with a frame every 16 ticks. Gives each interval's peak force. */
async function play(changes, stiffnesses, onFrame = undefined) {
  const simulation = await openArmed(await loadScene('spring'), { hand: () => [0.02] });
  const { engine } = simulation;
  const { rig, columns } = engine;
  rig.stop();
  const run = steppedRun(simulation);
  const send = (message) => run.handle(message);
  const intervals = stiffnesses.map((stiffness) => ({ stiffness }));
  const step = { condition: { ...condition, ...changes }, intervals, seed: 1 };
  let played;
  const trial = new LiveTrial(step, columns, send, (ended) => (played = ended));
  // A frame from before the press.
  trial.take({ ticks: 0, armed: false, paused: true, fault: 'An old fault.', results: {} });
  expect(rig.safety.armed).toBe(false);
  trial.begin();
  const row = new Float64Array(columns.length);
  const motor = columns.findIndex(({ role }) => role === 'device');
  const peaks = intervals.map(() => 0);
  while (!played) {
    for (let tick = 0; tick < 16; tick++) {
      simulation.step();
      engine.fillRow(row);
      if (trial.phase !== 'gap')
        peaks[trial.interval] = Math.max(peaks[trial.interval], Math.abs(row[motor]));
    }
    onFrame?.(engine, trial);
    trial.take(run.poll());
  }
  expect(rig.safety.armed).toBe(false);
  return { played, peaks, flags: flagsOf(played) };
}

test('each interval has its own parameters and its full length', async () => {
  const { played, peaks, flags } = await play({}, [20, 60]);
  expect(peaks[1] / peaks[0]).toBeGreaterThan(2);
  expect(played.ticks).toBe(2 * 608);
  expect(flags).toEqual([]);
});

test('force off gives none, even if something arms it', async () => {
  expect(await play({ force: false }, [60])).toMatchObject({ peaks: [0], flags: [] });
  const { peaks, flags } = await play({ force: false }, [60], (engine, trial) => {
    if (trial.phase !== 'playing') return;
    engine.rig.safety.arm();
    for (let tick = 0; tick < 300; tick++) engine.tick();
    const row = new Float64Array(engine.columns.length);
    engine.fillRow(row);
    expect(Math.abs(row.at(-1))).toBe(0);
  });
  expect([peaks, flags]).toEqual([[0], ['stopped']]);
});

test('a trajectory has each interval from its first tick, at the rate that is asked for', async () => {
  const trajectory = { rate: 100, columns: ['force_N', 'handle_m'] };
  const { played } = await play({ trajectory }, [20, 60]);
  played.trajectory.forEach((samples, interval) => {
    const times = samples.filter((_, at) => at % 3 === 0);
    expect(times).toEqual(Array.from({ length: 61 }, (_, at) => at / 100));
    expect(samples[1] / samples[2]).toBeCloseTo([-20, -60][interval], 3);
  });
});

test.each([0, 3, 45])(
  'a scene that answers %i ticks late plays each interval in full, and all of it is kept',
  async (lateTicks) => {
    const scene = await loadScene('spring');
    const threadFor = () => lateThread(scene, lateTicks);
    const simulation = await openSimulation({ scene, device: 'ideal', threadFor });
    const { columns, runner } = simulation.engine;
    const run = steppedRun(simulation);
    const trajectory = { rate: 1000, columns: ['force_N'] };
    const step = { condition: { ...condition, trajectory }, intervals: [{}, {}], seed: 1 };
    const send = (message) => run.handle(message);
    let played;
    const trial = new LiveTrial(step, columns, send, (ended) => (played = ended));
    const felt = [0, 0];
    simulation.listen(() => {
      if (!runner.paused && /starting|playing/.test(trial.phase)) felt[trial.interval]++;
    });
    trial.begin();
    while (!played) {
      simulation.step(16);
      trial.take(run.poll());
    }
    expect(Math.min(...felt)).toBeGreaterThanOrEqual(600);
    expect(played.ticks).toBe(felt[0] + felt[1]);
    const timesOf = (samples) => samples.filter((_, at) => at % 2 === 0);
    expect(played.trajectory.map(timesOf)).toEqual(
      felt.map((ticks) => Array.from({ length: ticks }, (_, tick) => tick / 1000)),
    );
  },
);

test('clipping, softening, a stop and a lost device are flagged', async () => {
  expect((await play({}, [600])).flags).toEqual(['clipped']);
  expect((await play({ rig: { gain: 0.1 } }, [600])).flags).toEqual([]);
  expect((await play({}, [5000])).flags).toContain('softened');
  const stopped = await play({}, [20, 60], ({ rig }, { interval }) => interval === 1 && rig.stop());
  expect(stopped).toMatchObject({ flags: ['stopped'], peaks: [expect.any(Number), 0] });
  const lost = await play(
    {},
    [20],
    ({ rig }, { phase }) => phase === 'playing' && rig.stop('Gone.'),
  );
  expect(lost).toMatchObject({ flags: ['dropout'], played: { fault: 'Gone.' } });
});

test('a trial is late past 1% of its ticks, or 100', () => {
  const late = (ticks, lateTicks) =>
    flagsOf({ ticks, lateTicks, clippedTicks: 0 }).includes('late');
  expect([late(2000, 20), late(2000, 21), late(60_000, 100), late(60_000, 101)]).toEqual([
    false,
    true,
    false,
    true,
  ]);
});

test('a trial that is cut short is tried three times, and a clipped one only once', () => {
  const study = { order: 'fixed', conditions: [condition], survey: [] };
  const done = new Map();
  const seen = [];
  for (let step; (step = nextStep(study, { id: 'p', order: 1, seed: 1 }, done));) {
    const cutShort = step.trial === 1 ? 'stopped' : undefined;
    const played = { ticks: 9, clippedTicks: 9, results: {}, cutShort };
    done.set(step.id, trialEntry(step, played, { study }));
    seen.push(step.id);
  }
  expect(seen).toEqual(['p/1/1/1', 'p/1/1/2', 'p/1/1/3', 'p/1/2/1']);
});

test('a long frame that was asked for before the arming does not stop the trial', () => {
  const step = { condition, intervals: [{}], seed: 1 };
  const trial = new LiveTrial(
    step,
    [],
    () => undefined,
    () => undefined,
  );
  const take = (ticks, armed) => trial.take({ ticks, armed, paused: true, results: {} });
  take(0, false);
  trial.begin();
  take(600, false);
  for (const ticks of [650, 700, 750]) take(ticks, true);
  expect(trial.phase).toBe('starting');
});
