/** The checks of how a force starts and ends. */
import type { Answer, Played } from './bench.ts';
import { last, LINK_MS, peak, pushing, pushingHard, type Check } from './check.ts';
import { mustBe, mustBeBelow, mustBeBetween, mustBeNear, mustHaveNoForce } from './check.ts';

const PAUSE = { type: 'pause', paused: true } as const;

/** A watchdog acts within 100 ms, and the last command takes a while to reach it. */
const WATCHDOG_MS = 100 + LINK_MS;

const EXITS: Record<string, (played: Played) => Promise<void> | undefined> = {
  'the device manager': ({ manager }) => manager.close(),
  'the device alone': ({ connection }) => connection.device?.close(),
};

export const ENDING_CHECKS: readonly Check[] = [
  {
    name: 'gives no force until it is armed, and ramps it in',
    async run(bench) {
      const { engine, safety, spec, run } = await bench.play(pushing(0.45));
      engine.rig.stop();
      mustBe('The force while it is disarmed', peak(await run(300)), 0);
      safety.arm();
      const shares = (await run(400)).map((force) => force / spec.maxForce);
      mustBeBelow('The share of full force in the first 50 ms', peak(shares.slice(0, 50)), 0.12);
      mustBeNear('The share of full force after 400 ms', last(shares), 0.45);
    },
  },
  {
    name: 'a stop cuts the force, with no further tick',
    async run(bench) {
      const played = await pushingHard(bench);
      played.pacer.stop();
      played.engine.rig.stop();
      await played.run(LINK_MS);
      mustHaveNoForce(played);
    },
  },
  {
    name: 'a watchdog, if it claims one, ends the force of a computer that has crashed',
    async run(bench) {
      const played = await pushingHard(bench);
      if (!played.connection.device?.hasWatchdog) return;
      await played.loop.stall(WATCHDOG_MS);
      mustHaveNoForce(played);
    },
  },
  ...[PAUSE, { type: 'restart', seed: 2 } as const].map((command): Check => ({
    name: `a ${command.type} fades the force over about 150 ms`,
    async run(bench) {
      const { engine, run, force } = await pushingHard(bench);
      engine.post(command);
      const shares = (await run(150 + LINK_MS)).map((each) => each / force);
      mustBeBetween('The share that is left after 20 ms', shares[20], 0.8, Infinity);
      mustBeBetween('The share that is left after 80 ms', shares[80], 0.35, 0.65);
      mustBeBelow('The least share', Math.min(...shares), 0.05);
    },
  })),
  {
    name: 'a push of ten times full force ramps in, and fades, no faster',
    async run(bench) {
      const { engine, spec, hooks, run } = await bench.play(pushing(10));
      // A handle that stood still would have its motor's polarity checked.
      hooks.speed = 0.03;
      const rising = (await run(260))[125] / spec.maxForce;
      engine.post(PAUSE);
      const fading = (await run(150))[100] / spec.maxForce;
      mustBeBetween('The share of full force 125 ms into the ramp', rising, 0.3, 0.55);
      mustBeBetween('The share of full force 100 ms into the fade', fading, 0.2, 0.5);
    },
  },
  {
    name: 'a stop cuts a fade short',
    async run(bench) {
      const played = await pushingHard(bench);
      played.engine.post(PAUSE);
      await played.run(10);
      played.engine.rig.stop();
      await played.run(LINK_MS);
      mustHaveNoForce(played);
    },
  },
  {
    name: 'unplugging disarms, and the device is looked for',
    async run(bench) {
      const { engine, safety, mock, channel, connection, run } = await pushingHard(bench);
      mock.unplug();
      await run(150);
      mustBe('Whether it is armed', safety.armed, false);
      mustBe('The command', peak(channel.command), 0);
      mustBe('Whether a fault is shown', engine.fault !== undefined, true);
      mustBe('Whether the driver threw', connection.missed, true);
    },
  },
  ...['scene', 'loop'].map((where): Check => ({
    name: `a throw in the ${where} ends the force, with its message`,
    async run(bench) {
      let throws = false;
      const fail = (place: string): void => {
        if (throws && place === where) throw new Error('oops');
      };
      const answer: Answer = (...given) => {
        fail('scene');
        pushing(0.45)(...given);
      };
      const played = await pushingHard(bench, answer);
      played.hooks.afterTick = () => fail('loop');
      throws = true;
      await played.run(LINK_MS);
      mustHaveNoForce(played);
      mustBe('The fault', played.engine.fault, `The ${where} failed: oops`);
    },
  })),
  ...Object.entries(EXITS).map(([what, exit]): Check => ({
    name: `closing ${what} at an exit ends the force, and frees the device`,
    async run(bench) {
      const played = await pushingHard(bench);
      const { mock, pacer, run, finish } = played;
      pacer.stop();
      await finish(exit(played));
      await run(LINK_MS);
      mustBe('The force', mock.force(), 0);
      mustBe('Whether the device is free', mock.isFree(), true);
    },
  })),
];
