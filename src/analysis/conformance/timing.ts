/** The checks of a computer that stalls, or wakes late. */
import { mean } from '../../core/statistics.ts';
import { HANDS } from '../../devices/plant/mechanics.ts';
import type { Answer } from './bench.ts';
import { damping, last, LINK_MS, peak, pushing, pushingHard, walls, type Check } from './check.ts';
import { mustBe, mustBeBelow, mustBeBetween, mustBeNear, mustHaveNoFault } from './check.ts';
import { TIMERS } from './virtual-loop.ts';

const CLOCKS = {
  'every 8 ms': TIMERS.every(8),
  'every 15.6 ms': TIMERS.every(15.6),
  'at once': TIMERS.sleepless,
};

export const TIMING_CHECKS: readonly Check[] = [
  ...['servo', 'host'].flatMap((render) =>
    [20, 45, 60, 300].map((ms): Check => ({
      name: `a stall of ${ms} ms does not make a damper on the ${render} jump`,
      async run(bench) {
        const played = await damping(bench, { rig: { render } });
        const before = peak(await played.run(300));
        await played.loop.stall(ms);
        const after = peak(await played.run(300));
        mustBeBelow('The force after it, as a share of that before,', after / before, 1.2);
        mustHaveNoFault(played);
      },
    })),
  ),
  {
    name: 'a change of rendering does not make a damper jump',
    async run(bench) {
      const answer: Answer = (handle, spec, along) => {
        handle.damper({ damping: spec.maxDamping / 2 });
        pushing(0.1)(handle, spec, along);
      };
      const { engine, spec, hooks, run } = await bench.play(answer, { rig: { render: 'host' } });
      const renderOn = (render: 'servo' | 'host'): void =>
        engine.rig.configure({ ...engine.options.settings, render });
      await run(300);
      renderOn('servo');
      hooks.speed = 0.03;
      await run(1000);
      hooks.speed = 0;
      await run(400);
      renderOn('host');
      mustBeBelow('The share of full force', peak(await run(500)) / spec.maxForce, 0.2);
    },
  },
  {
    name: 'stall after stall against a wall is not taken for an oscillation',
    async run(bench) {
      const played = await bench.play(walls(1), { hand: HANDS.relaxed });
      const { safety, loop, hooks, run } = played;
      hooks.speed = 0.02;
      await run(1000);
      hooks.speed = 0;
      for (let stall = 0; stall < 10; stall++) {
        await loop.stall(80);
        await run(400);
      }
      mustHaveNoFault(played);
      mustBe('The count of oscillations', safety.outputs[0].guard.verdicts, 0);
    },
  },
  {
    name: 'after a stall the time is counted, and the force ramps in again',
    async run(bench) {
      const played = await pushingHard(bench);
      await played.loop.stall(200);
      const shares = (await played.run(400)).map((force) => force / played.force);
      mustBeBelow('The share of the force soon after it', shares[LINK_MS + 10], 0.25);
      mustBeNear('The share of the force 400 ms after it', last(shares), 1);
      mustHaveNoFault(played);
      mustBe('The count of late ticks', played.pacer.lateTicks, 199);
    },
  },
  ...Object.entries(CLOCKS).map(([wakes, timer]): Check => ({
    name: `on a clock that wakes ${wakes}, it keeps real time and a damper its law`,
    async run(bench) {
      const played = await damping(bench, { timers: [timer, timer, timer] });
      const { engine, loop, run, law } = played;
      mustBeBetween(
        "The damper's force, as a share of its law,",
        mean(await run(624)) / law,
        0.9,
        1.1,
      );
      mustBeBetween(
        'The share of real time that was kept',
        engine.ticks / loop.now,
        0.99,
        Infinity,
      );
      mustHaveNoFault(played);
    },
  })),
];
