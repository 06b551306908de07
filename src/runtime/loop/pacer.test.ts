import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { TIMERS, VirtualLoop } from '../../analysis/conformance/virtual-loop.ts';
import { Pacer } from './pacer.ts';
import { systemClock } from './waiting.ts';

afterEach(() => vi.unstubAllGlobals());

function start(timers = undefined, work = () => {}) {
  const clock = new VirtualLoop(timers);
  const [calls, events] = [[], []];
  const tick = (due) => (calls.push({ at: clock.now, due }), work(clock));
  const [onStall, onThrow] = [() => events.push('stall'), (error) => events.push(error.message)];
  const pacer = new Pacer(tick, { clock, onStall, onThrow });
  pacer.start();
  return { clock, pacer, calls, events };
}

describe('the pacer', () => {
  it('ticks once a millisecond, never early, until it is stopped', async () => {
    const { clock, pacer, calls } = start();
    await clock.run(3.5);
    pacer.stop();
    await clock.run(5);
    expect(calls).toEqual([0.05, 1, 2, 3].map((at) => ({ at, due: 1 })));
  });

  it.each([3, 50])('makes up %d missed ticks at once', async (missed) => {
    const { clock, pacer, calls, events } = start();
    await clock.run(10);
    calls.length = 0;
    await clock.stall(missed + 1.5);
    await clock.run(0);
    expect(calls.map(({ due }) => due)).toEqual(calls.map((_, index) => missed + 1 - index));
    expect([calls.length, pacer.lateTicks, events]).toEqual([missed + 1, 0, []]);
  });

  it('drops and counts the time of a longer stall, and says so', async () => {
    const { clock, pacer, calls, events } = start();
    await clock.run(10);
    await clock.stall(61);
    await clock.run(0);
    expect([calls.length, pacer.lateTicks, events]).toEqual([12, 60, ['stall']]);
  });

  it('drops ticks that it could never make up, so that the force stays fresh', async () => {
    const { clock, pacer, calls, events } = start(undefined, (clock) => (clock.now += 1.25));
    await clock.run(2000);
    expect(calls.slice(200).every(({ due }) => due === 1)).toBe(true);
    expect(calls.length + pacer.lateTicks).toBeCloseTo(2000, -1);
    expect(events).toEqual([]);
  });

  it('tells the longest gap between its ticks, once', async () => {
    const { clock, pacer } = start();
    await clock.run(10);
    expect(pacer.takeLongestGapMs()).toBe(1);
    await clock.stall(7);
    await clock.run(10);
    expect([pacer.takeLongestGapMs(), pacer.takeLongestGapMs()]).toEqual([7, 0]);
  });

  it('gives each missed tick its share of slices, so that a sliced world loses no time', async () => {
    const slices = [];
    const { clock, pacer } = start(undefined, (clock) => {
      let count = 0;
      do [count, clock.now] = [count + 1, clock.now + 0.08];
      while (count < 3 && pacer.hasTimeForSlice());
      slices.push(count);
    });
    await clock.run(10);
    await clock.stall(20);
    await clock.run(30);
    expect(slices).toEqual(Array(61).fill(3));
  });

  it('reports a throw, and goes on', async () => {
    const { clock, calls, events } = start(undefined, ({ now }) => {
      if (now === 2) throw new Error('oops');
    });
    await clock.run(5);
    expect([calls.length, events]).toEqual([6, ['oops']]);
  });
});

describe.each([8, 15.6])('when every sleep lasts to the next %d ms', (periodMs) => {
  const coarse = TIMERS.every(periodMs);

  it('it keeps real time even with no other way to wait', async () => {
    const { clock, pacer, calls } = start([coarse, coarse, coarse]);
    await clock.run(5000);
    expect([calls.length > 0.99 * 5000, pacer.lateTicks]).toEqual([true, 0]);
  });

  it('it soon stops sleeping, and sleeps again once the timers are fine', async () => {
    const { clock, calls } = start([coarse, coarse, TIMERS.sleepless]);
    await clock.run(3000.5);
    expect(calls.length).toBe(3001);
    expect(calls.filter(({ at, due }) => at > 400 && due > 1)).toEqual([]);
    clock.timers[0] = TIMERS.exact;
    await clock.run(3000);
    const spins = clock.uses[2];
    await clock.run(1000);
    expect(clock.uses[2]).toBe(spins);
  });
});

it('a wait that never sleeps gives way to one that does', async () => {
  const { clock, calls } = start([TIMERS.sleepless, TIMERS.exact, TIMERS.sleepless]);
  await clock.run(1000.5);
  expect(calls.length).toBe(1001);
  expect(clock.uses[0] + clock.uses[2]).toBeLessThan(200);
});

it('after a busy spell it gives up the wait that blocks, which would delay messages', async () => {
  const { clock } = start([(now, ms) => now + ms + 9, TIMERS.exact, TIMERS.sleepless]);
  await clock.run(500);
  clock.timers[0] = TIMERS.exact;
  await clock.run(3000);
  const blocks = clock.uses[1];
  await clock.run(1000);
  expect([blocks > 0, clock.uses[1]]).toEqual([true, blocks]);
});

it('where nothing sleeps, it still ticks once a millisecond', async () => {
  const { clock, calls } = start([TIMERS.sleepless, TIMERS.sleepless, TIMERS.sleepless]);
  await clock.run(1000.5);
  expect([calls.length, calls.every(({ due }) => due === 1)]).toEqual([1001, true]);
});

it('a busy computer that is late now and then does not make it spin', async () => {
  let waits = 0;
  const busy = (now, ms) => now + ms + (waits++ % 3 === 0 ? 0 : 9);
  const { clock } = start([busy, TIMERS.exact, TIMERS.sleepless]);
  await clock.run(5000);
  expect(clock.uses[1]).toBe(0);
});

it('lets what a tick started go out before it blocks the thread', async () => {
  const events = [];
  vi.spyOn(Atomics, 'wait').mockImplementationOnce(() => (events.push('blocked'), 'timed-out'));
  const clock = systemClock();
  await new Promise((wake) => {
    void Promise.resolve().then(() => events.push('written'));
    clock.waits[1](1, wake);
  });
  clock.close();
  expect(events).toEqual(['written', 'blocked']);
});

it.each([
  ['with shared memory', {}],
  ['without it', { SharedArrayBuffer: undefined }],
  ['without Node', { setImmediate: undefined }],
])("on the system's own clock, %s, it ticks and lets timers run", async (_, globals) => {
  for (const [name, value] of Object.entries(globals)) vi.stubGlobal(name, value);
  let ticks = 0;
  const startedAt = performance.now();
  const pacer = new Pacer(() => ticks++);
  pacer.start();
  while (ticks < 20) await sleep(2);
  pacer.stop();
  const stoppedAt = ticks;
  expect(ticks + pacer.lateTicks).toBeLessThanOrEqual(performance.now() - startedAt + 1);
  await sleep(5);
  expect(ticks).toBe(stoppedAt);
});
