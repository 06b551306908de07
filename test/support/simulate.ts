import { readParams } from '../../src/core/param-values.ts';
import { openSimulation } from '../../src/runtime/simulation.ts';

/** An armed simulation in virtual time. `hand` gives each control's aim, in order, at a time. */
export async function openArmed(
  scene,
  { params = {}, rig = {}, device = 'sim', seed = 1, hand = undefined, plan = undefined } = {},
) {
  const overrides = readParams(scene.params ?? {}, params);
  const simulation = await openSimulation({
    scene,
    overrides,
    rig,
    seed,
    device: plan ? () => plan : device,
  });
  const { engine } = simulation;
  if (hand) {
    engine.rig.hand = {
      update(aims) {
        hand(engine.ticks / 1000).forEach((aim, index) => aims.set([aim].flat(), 3 * index));
      },
    };
  }
  simulation.arm();
  return simulation;
}

export const openEngine = async (scene, options = {}) => (await openArmed(scene, options)).engine;

/** Runs an engine on, and returns every column by name. */
export function record(engine, seconds): Record<string, number[]> {
  const row = new Float64Array(engine.columns.length);
  const columns = engine.columns.map(() => []);
  for (let tick = 0; tick < Math.round(seconds * 1000); tick++) {
    engine.tick();
    engine.fillRow(row);
    row.forEach((value, index) => columns[index].push(value));
  }
  return Object.fromEntries(engine.columns.map(({ name }, index) => [name, columns[index]]));
}

export async function simulate(scene, seconds, options = {}) {
  const engine = await openEngine(scene, options);
  const signals = record(engine, seconds);
  const { fault } = engine;
  const results = engine.runner.results();
  await engine.close();
  const { clippedTicks, softenedTicks, guardedTicks } = engine.rig.safety;
  return { signals, results, fault, clippedTicks, softenedTicks, guardedTicks };
}

export const peak = (values) => values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
export const spread = (values) => Math.max(...values) - Math.min(...values);
export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The amplitude and the delay, s, of one frequency in whole periods of 1 kHz samples. */
export function tone(values, frequency) {
  const rate = 2 * Math.PI * frequency;
  const sine = 2 * mean(values.map((value, tick) => value * Math.sin((rate * tick) / 1000)));
  const cosine = 2 * mean(values.map((value, tick) => value * Math.cos((rate * tick) / 1000)));
  return { amplitude: Math.hypot(sine, cosine), delay: -Math.atan2(cosine, sine) / rate };
}
