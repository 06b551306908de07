/** The checks that a motor which is wired backwards is cut, and that a hand is not taken for one. */
import { Random } from '../../core/random.ts';
import { HANDS } from '../../devices/plant/mechanics.ts';
import { ARM, type Answer } from './bench.ts';
import { peak, pushing, type Check } from './check.ts';
import { mustBe, mustBeBelow, mustHaveNoFault, mustHaveNoForce } from './check.ts';

const LOADS: Record<string, () => Answer> = {
  'a spring':
    () =>
    (handle, { maxStiffness, travel }, along) =>
      handle.spring({ at: along(-0.15 * travel), stiffness: maxStiffness }),
  'a push': () => pushing(0.6),
  'a push that shakes': () => {
    let tick = 0;
    return (...given) => pushing(0.6 + 0.5 * Math.sin(2 * Math.PI * 0.01 * tick++))(...given);
  },
};

export const POLARITY_CHECKS: readonly Check[] = [
  ...Object.entries(LOADS).map(([load, makeAnswer]): Check => ({
    name: `a reversed motor under ${load} is cut within 2 s`,
    async run(bench) {
      const played = await bench.play(makeAnswer(), { hand: HANDS.none, reversed: true });
      await played.run(2000);
      // A knob has no stop, so it is cut for spinning.
      const cause = played.channel.spec.travel < Infinity ? /polarity/ : /./;
      const { fault = '' } = played.engine;
      if (!cause.test(fault)) throw new Error(`The force was not cut for its polarity. ${fault}`);
      mustHaveNoForce(played);
    },
  })),
  ...[0.25, 0.7].map((reach): Check => ({
    name: `a hand that leans on full force, aiming at ${reach} of the travel, is not taken for that`,
    async run(bench) {
      const played = await bench.play(pushing(-2));
      const { spec, hooks, run } = played;
      for (const direction of [1, -1, 1, -1]) {
        hooks.speed = (direction * reach * spec.travel) / 0.8;
        await run(800);
        hooks.speed = 0;
        await run(1200);
      }
      mustHaveNoFault(played);
    },
  })),
  {
    name: 'the check makes no force jump, and is not taken for an oscillation',
    async run(bench) {
      const played = await bench.play(pushing(-1.2), { hand: HANDS.firm });
      const { safety, spec, run } = played;
      const forces = (await run(3000)).slice(400);
      const changes = forces.slice(10).map((force, ms) => (force - forces[ms]) / spec.maxForce);
      mustBeBelow('The largest change in 10 ms, as a share of full force,', peak(changes), 0.25);
      mustHaveNoFault(played);
      mustBe('The count of oscillations', safety.outputs[0].guard.verdicts, 0);
    },
  },
  ...[0.2, 0.25, 0.3, 0.4, undefined].map((dwell): Check => ({
    name: `a hand that taps the stop, for ${dwell ? `${dwell} s each time` : 'uneven times'}, is not taken for a reversed motor`,
    needsStops: true,
    async run(bench) {
      const played = await bench.play(pushing(-0.4));
      const { engine, mock, spec, hooks, run } = played;
      const random = new Random(1);
      const move = async (distance: number, ms: number): Promise<void> => {
        hooks.speed = (1000 * distance) / ms;
        await run(ms);
      };
      await move(mock.axis.handle.travel / 2 + (0.5 * spec.maxForce) / ARM.stiffness, 2000);
      for (let tap = 0; tap < 20; tap++) {
        await move(-0.02, 100);
        await move(0.02, 100);
        await move(0, Math.round(1000 * (dwell ?? random.between(0.15, 0.5))));
      }
      // A linkage's stop is the end of its reach, where it is cut for another reason.
      if (engine.fault?.includes('reversed')) mustHaveNoFault(played);
    },
  })),
];
