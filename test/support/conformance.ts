/**
 * The rules that every driver keeps. It runs the real driver, device manager, engine and real-time
 * loop in virtual time, against a mock that has a handle, a motor and a hand.
 */
import { describe, expect, it } from 'vitest';
import { Random } from '../../src/core/random.ts';
import { HANDS } from '../../src/devices/plant/mechanics.ts';
import { ARM, useMock, type MakeMock } from './play-on-mock.ts';
import { testFailingPrograms } from './failing-programs.ts';
import { mean, peak } from './simulate.ts';
import { TIMERS } from './virtual-loop.ts';

export type { MakeMock, Mock } from './play-on-mock.ts';

/** A zero crosses every link in this time, ms. */
const LINK_MS = 30;

const xOf = (value) => value.x ?? value;
const swingOf = (positions) => Math.max(...positions) - Math.min(...positions);

export function describeConformance(name: string, makeMock: MakeMock) {
  const { connect, play, close } = useMock(makeMock);

  const pushing =
    (share) =>
    (handle, { maxForce }, along) => {
      handle.push({ force: along(share * maxForce) });
    };

  async function pushingHard(answer = pushing(0.45)) {
    const played = await play(answer);
    const force = (await played.run(500)).at(-1);
    expect(force / played.spec.maxForce).toBeCloseTo(0.45, 1);
    return { ...played, force };
  }

  /** A damper in a hand that moves steadily from one side. Returns once the force is steady. */
  async function damping(options = {}) {
    const damper = (handle, { maxDamping }) => handle.damper({ damping: maxDamping / 2 });
    const played = await play(damper, options);
    const { spec, hooks, run } = played;
    const speed = Math.min(0.6 * spec.travel, 0.3);
    hooks.speed = -speed;
    await run(600);
    hooks.speed = speed;
    await run(350);
    return { ...played, law: (-spec.maxDamping / 2) * speed };
  }

  describe(`${name} conforms`, () => {
    it('gives no force until it is armed, and ramps it in', async () => {
      const { engine, safety, spec, run } = await play(pushing(0.45));
      engine.rig.stop();
      expect(peak(await run(300))).toBe(0);
      safety.arm();
      const forces = await run(400);
      expect(peak(forces.slice(0, 50))).toBeLessThan(0.12 * spec.maxForce);
      expect(forces.at(-1) / spec.maxForce).toBeCloseTo(0.45, 1);
    });

    it('a stop cuts the force, with no further tick', async () => {
      const { engine, mock, pacer, run } = await pushingHard();
      pacer.stop();
      engine.rig.stop();
      await run(LINK_MS);
      expect(mock.force()).toBeCloseTo(0, 9);
    });

    it.each([
      { type: 'pause', paused: true },
      { type: 'restart', seed: 2 },
    ])('$type fades the force over about 150 ms', async (command) => {
      const { engine, run, force } = await pushingHard();
      engine.post(command);
      const shares = (await run(150 + LINK_MS)).map((each) => each / force);
      expect(shares[20]).toBeGreaterThan(0.8);
      expect(shares[80]).toSatisfy((share) => share > 0.35 && share < 0.65);
      expect(Math.min(...shares)).toBeLessThan(0.05);
    });

    it('a push of ten times full force ramps in, and fades, no faster', async () => {
      const { engine, spec, hooks, run } = await play(pushing(10));
      // A handle that stood still would have its motor's polarity checked.
      hooks.speed = 0.03;
      const rising = (await run(260))[125] / spec.maxForce;
      engine.post({ type: 'pause', paused: true });
      const fading = (await run(150))[100] / spec.maxForce;
      expect(rising).toSatisfy((share) => share > 0.3 && share < 0.55);
      expect(fading).toSatisfy((share) => share > 0.2 && share < 0.5);
    });

    it('a stop cuts a fade short', async () => {
      const { engine, run } = await pushingHard();
      engine.post({ type: 'pause', paused: true });
      await run(10);
      engine.rig.stop();
      expect((await run(LINK_MS)).at(-1)).toBeCloseTo(0, 9);
    });

    it.each(['servo', 'host'].flatMap((render) => [20, 45, 60, 300].map((ms) => [ms, render])))(
      'a stall of %d ms does not make a damper on the %s jump',
      async (ms, render) => {
        const { engine, loop, run } = await damping({ rig: { render } });
        const before = peak(await run(300));
        await loop.stall(ms);
        expect(peak(await run(300))).toBeLessThanOrEqual(1.2 * before);
        expect(engine.fault).toBeUndefined();
      },
    );

    it('a change of rendering does not make a damper jump', async () => {
      const answer = (handle, spec, along) => {
        handle.damper({ damping: spec.maxDamping / 2 });
        pushing(0.1)(handle, spec, along);
      };
      const { engine, spec, hooks, run } = await play(answer, { rig: { render: 'host' } });
      await run(300);
      engine.rig.configure({ gain: 1, guard: true, render: 'servo' });
      hooks.speed = 0.03;
      await run(1000);
      hooks.speed = 0;
      await run(400);
      engine.rig.configure({ gain: 1, guard: true, render: 'host' });
      expect(peak(await run(500))).toBeLessThan(0.2 * spec.maxForce);
    });

    it('stall after stall against a wall is not taken for an oscillation', async () => {
      const wall = (handle, { maxStiffness }, along) => {
        handle.wall({ at: along(0), normal: along(-1), stiffness: maxStiffness });
      };
      const { safety, loop, hooks, run } = await play(wall, { hand: HANDS.relaxed });
      hooks.speed = 0.02;
      await run(1000);
      hooks.speed = 0;
      for (let stall = 0; stall < 10; stall++) {
        await loop.stall(80);
        await run(400);
      }
      expect([safety.fault, safety.outputs[0].guard.verdicts]).toEqual([undefined, 0]);
    });

    it('after a stall the time is counted, and the force ramps in again', async () => {
      const { engine, loop, pacer, run, force } = await pushingHard();
      await loop.stall(200);
      const forces = await run(400);
      expect(forces[LINK_MS + 10] / force).toBeLessThan(0.25);
      expect(forces.at(-1) / force).toBeCloseTo(1, 1);
      expect([engine.fault, pacer.lateTicks]).toEqual([undefined, 199]);
    });

    it.each([
      ['every 8 ms', TIMERS.every(8)],
      ['every 15.6 ms', TIMERS.every(15.6)],
      ['at once', TIMERS.sleepless],
    ])('on a clock that wakes %s, it keeps real time and a damper its law', async (_, timer) => {
      const { engine, loop, run, law } = await damping({ timers: [timer, timer, timer] });
      expect(Math.abs(mean(await run(624)) / law - 1)).toBeLessThan(0.1);
      expect(engine.ticks / loop.now).toBeGreaterThanOrEqual(0.99);
      expect(engine.fault).toBeUndefined();
    });

    const spring = (handle, { maxStiffness, travel }, along) => {
      handle.spring({ at: along(-0.15 * travel), stiffness: maxStiffness });
    };

    function shaking(tick = 0) {
      return (...given) => pushing(0.6 + 0.5 * Math.sin(2 * Math.PI * 0.01 * tick++))(...given);
    }

    it.each([
      ['a spring', spring],
      ['a push', pushing(0.6)],
      ['a push that shakes', shaking()],
    ])('a reversed motor under %s is cut within 2 s', async (_, answer) => {
      const { engine, mock, run } = await play(answer, { hand: HANDS.none, reversed: true });
      await run(2000);
      expect(engine.fault).toMatch(/polarity/);
      expect(mock.force()).toBeCloseTo(0, 9);
    });

    it.each([0.25, 0.7])(
      'a hand that leans on full force, aiming at %d of the travel, is not taken for that',
      async (reach) => {
        const { engine, spec, hooks, run } = await play(pushing(-2));
        for (const direction of [1, -1, 1, -1]) {
          hooks.speed = (direction * reach * spec.travel) / 0.8;
          await run(800);
          hooks.speed = 0;
          await run(1200);
        }
        expect(engine.fault).toBeUndefined();
      },
    );

    it('the check makes no force jump, and is not taken for an oscillation', async () => {
      const { safety, spec, run } = await play(pushing(-1.2), { hand: HANDS.firm });
      const forces = (await run(3000)).slice(400);
      const changes = forces.slice(10).map((force, ms) => force - forces[ms]);
      expect(peak(changes)).toBeLessThan(0.25 * spec.maxForce);
      expect([safety.fault, safety.outputs[0].guard.verdicts]).toEqual([undefined, 0]);
    });

    it.each([0.2, 0.25, 0.3, 0.4, 'uneven'])(
      'a hand that taps the stop, for %s s each time, is not taken for a reversed motor',
      async (dwell) => {
        const { engine, mock, spec, hooks, run } = await play(pushing(-0.4));
        const random = new Random(1);
        const move = async (distance, ms) => {
          hooks.speed = (1000 * distance) / ms;
          await run(ms);
        };
        await move(mock.axis.handle.travel / 2 + (0.5 * spec.maxForce) / ARM.stiffness, 2000);
        for (let tap = 0; tap < 20; tap++) {
          await move(-0.02, 100);
          await move(0.02, 100);
          await move(
            0,
            Math.round(1000 * (dwell === 'uneven' ? random.between(0.15, 0.5) : dwell)),
          );
        }
        // A linkage's stop is the end of its reach, where it is cut for another reason.
        expect(engine.fault ?? '').not.toMatch(/reversed/);
      },
    );

    it.each([0.1, 1])(
      'a handle under friction of %d of full force comes to rest',
      async (share) => {
        const friction = (handle, { maxForce }) => handle.friction({ force: share * maxForce });
        const { engine, mock, spec, positions, run } = await play(friction, { hand: HANDS.none });
        await run(300);
        mock.axis.velocity = 0.1;
        await run(3000);
        expect(swingOf(positions.slice(-500))).toBeLessThan(Math.max(1e-4, spec.resolution));
        expect([engine.fault, engine.rig.safety.guardedTicks]).toEqual([undefined, 0]);
      },
    );

    it.each([
      ['a clamped spring', HANDS.none, (x) => Math.min(Math.max(-1000 * (x - 0.005), -2), 2)],
      ['friction with the wrong sign', HANDS.firm, (_, speed) => 2 * Math.sign(speed || 1)],
    ])('%s, as a push, is calmed or cut', async (_, hand, law) => {
      const answer = (handle, _, along) => {
        handle.push({ force: along(law(xOf(handle.position), xOf(handle.velocity))) });
      };
      const { mock, positions, run } = await play(answer, { hand });
      await run(100);
      mock.axis.velocity += 0.1;
      await run(3900);
      expect(swingOf(positions.slice(-500))).toBeLessThan(0.002);
    });

    it.each(['servo', 'host'])('four walls on the %s are no stiffer than one', async (render) => {
      const stiffnessOf = async (count) => {
        const walls = (handle, _, along) => {
          const wall = { at: along(0), normal: along(-1), stiffness: 1e5 };
          for (let each = 0; each < count; each++) handle.wall(wall);
        };
        const { engine, safety, spec, hooks, positions, run } = await play(walls, {
          rig: { render },
        });
        // To where a wall at the limit gives half of the full force.
        hooks.speed = (spec.maxForce / 2) * (1 / spec.maxStiffness + 1 / ARM.stiffness);
        hooks.speed = Math.min(hooks.speed, 0.4 * spec.travel);
        await run(1000);
        hooks.speed = 0;
        await run(300);
        const stiffness = -mean(await run(100)) / mean(positions.slice(-100));
        expect([engine.fault, safety.softenedTicks]).toEqual([undefined, engine.ticks]);
        await close();
        return { stiffness, limit: spec.maxStiffness };
      };
      const [one, four] = [await stiffnessOf(1), await stiffnessOf(4)];
      expect(four.stiffness / one.stiffness).toBeCloseTo(1, 1);
      expect(four.stiffness).toSatisfy((found) => found > 0 && found < 1.1 * four.limit);
    });

    it('a motor at full force gets hot, gives less, and says so', async () => {
      const { engine, safety, spec, run } = await play(pushing(0.95));
      await run(2000);
      const [cold, clippedWhenCold] = [mean(await run(200)), safety.clippedTicks];
      const hot = mean((await run(45_000)).slice(-2000));
      expect([cold / spec.maxForce, clippedWhenCold]).toEqual([expect.closeTo(0.95, 1), 0]);
      expect(hot / spec.maxForce).toSatisfy((share) => share > 0.2 && share < 0.7);
      const row = new Float64Array(engine.columns.length);
      engine.fillRow(row);
      const flags = engine.columns.filter(({ role }, at) => role === 'alteration' && row[at] === 1);
      expect(flags.map(({ name }) => name)).toEqual(['is_clipped', 'is_hot']);
      expect(engine.fault).toBeUndefined();
    });

    testFailingPrograms(connect);

    it('unplugging disarms, and the device is looked for', async () => {
      const { engine, safety, mock, channel, connection, run } = await pushingHard();
      mock.unplug();
      await run(150);
      expect([safety.armed, peak(channel.command)]).toEqual([false, 0]);
      expect(engine.fault).toEqual(expect.any(String));
      expect(connection.missed).toBe(true);
    });

    it.each(['scene', 'loop'])(
      'a throw in the %s ends the force, with its message',
      async (where) => {
        let throws = false;
        const fail = (place) => {
          if (throws && place === where) throw new Error('oops');
        };
        const answer = (...given) => (fail('scene'), pushing(0.45)(...given));
        const { engine, hooks, run } = await pushingHard(answer);
        hooks.afterTick = () => fail('loop');
        throws = true;
        expect((await run(LINK_MS)).at(-1)).toBeCloseTo(0, 9);
        expect(engine.fault).toBe(`The ${where} failed: oops`);
      },
    );

    it.each([
      ['the device manager', ({ manager }) => manager.close()],
      ['the device alone', ({ connection }) => connection.device.close()],
    ])('closing %s at an exit ends the force, and frees the device', async (_, exit) => {
      const played = await pushingHard();
      const { mock, pacer, run, finish } = played;
      pacer.stop();
      await finish(exit(played));
      await run(LINK_MS);
      expect([mock.force() + 0, mock.isFree()]).toEqual([0, true]);
    });
  });
}
