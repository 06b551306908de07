import { join } from 'node:path';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { afterEach, expect, test, vi } from 'vitest';
import { STALL_TICKS } from '../src/haptics/ramp.ts';
import { startSceneThread } from '../src/runtime/node/start-scene-thread.ts';
import { linearAxis } from '../src/index.ts';
import { READING } from '../src/core/device.ts';
import { openIdeal } from '../src/devices/ideal/index.ts';
import { HUNG_TICKS } from '../src/engine/scene/remote-runner.ts';
import { scratchCli } from './support/cli.ts';
import { openSimulation } from '../src/runtime/simulation.ts';

const { folder, write } = scratchCli();

/** A spring of 100 N/m, which misbehaves where the handle is on the left. */
write(
  'scene.ts',
  `import { existsSync } from 'node:fs';
  import { defineScene, linearAxis } from 'tactum';
  export default defineScene({
    controls: { handle: linearAxis({ travel: 0.1 }) },
    start: () => {
      let steps = 0;
      return {
        step({ handle }) {
          steps++;
          if (handle.position === -0.01) throw new Error('too far');
          if (handle.position === -0.03) process.exit();
          while (handle.position === -0.02 && !existsSync(${JSON.stringify(join(folder, 'go'))}));
          if (handle.position === -0.04) for (;;);
          handle.spring({ at: 0, stiffness: 100 });
        },
        snapshot: () => steps,
      };
    },
  });`,
);

let engine, channel, place;

async function open(file = 'scene.ts') {
  const scene = { controls: { handle: linearAxis({ travel: 0.1 }) } };
  const plan = openIdeal(scene.controls);
  [channel] = plan.bindings.handle;
  const thread = startSceneThread(join(folder, file));
  ({ engine } = await openSimulation({ scene, device: () => plan, threadFor: () => thread }));
  place = 0.01;
  engine.rig.hand = { update: (aims) => (aims[0] = place) };
  engine.rig.safety.arm();
}

afterEach(() => engine?.close());

/** The force in each tick, when no answer gets through. */
const runAlone = (ticks) =>
  Array.from({ length: ticks }, () => (engine.tick(), channel.reading[READING.force]));

/** The same, when each tick is answered before the next. */
async function runAnswered(ticks) {
  const forces = [];
  for (let tick = 0; tick < ticks; tick++) {
    const before = engine.runner.answers;
    forces.push(...runAlone(1));
    while (engine.runner.answers === before) await nextTurn();
  }
  return forces;
}

test('a scene that stalls fades to zero force, gets a short backlog, and ramps back in', async () => {
  await open();
  expect((await runAnswered(260)).at(-1)).toBe(-1);
  place = -0.02;
  const forces = runAlone(100);
  // The servo still renders the last Feel against fresh positions.
  expect(forces.slice(0, 50)).toEqual(Array(50).fill(2));
  expect(forces[60]).toBeLessThan(1.5);
  expect(forces.slice(71)).toEqual(Array(29).fill(0));

  write('go', '');
  await vi.waitUntil(() => engine.runner.answers === 260 + 4 + STALL_TICKS, 20_000);
  await sleep(20);
  engine.runner.snapshot();
  const again = await runAnswered(251);
  expect([again[0], again[125], again[250]]).toEqual([0, 1, 2]);
  expect(engine.runner.snapshot()).toBe(260 + 4 + STALL_TICKS + 1);
});

test.each([
  ['throws', -0.01, 'scene.ts, line 10: too far'],
  ['ends its thread', -0.03, 'its thread ended'],
])('a scene that %s disarms the rig, with a message', async (_, where, why) => {
  await open();
  expect((await runAnswered(20)).at(-1)).toBeLessThan(0);
  place = where;
  await runAnswered(1);
  expect(runAlone(1)).toEqual([0]);
  expect([engine.rig.safety.armed, engine.fault]).toEqual([false, `The scene failed: ${why}`]);
});

test('an endless loop is ended', async () => {
  await open();
  await runAnswered(20);
  place = -0.04;
  expect(runAlone(HUNG_TICKS + 1).at(-1)).toBe(0);
  expect([engine.rig.safety.armed, engine.fault]).toEqual([
    false,
    expect.stringMatching(/endless/),
  ]);
});

test('a scene that cannot load says why', async () => {
  await expect(open('missing.ts')).rejects.toThrow(/missing\.ts/);
});
