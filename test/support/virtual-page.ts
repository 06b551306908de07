import { onTestFinished, vi } from 'vitest';
import { createPage } from '../../src/app/shell/page.ts';
import { DeviceManager } from '../../src/devices/manager/device-manager.ts';
import * as views from '../../src/drawing/complete-view.ts';
import { Pacer } from '../../src/runtime/loop/pacer.ts';
import { EngineServer } from '../../src/runtime/server/engine-server.ts';

const FRAME_TICKS = 20;

/**
 * The page's state, without its components, on a host in this process and in virtual time. As with
 * a worker, the host's answers come later: `deliver` hands them over. Leave the force off, since
 * its fade takes real time.
 */
export async function openVirtualPage(address, stored = {}) {
  const entries = [address];
  const items = new Map(Object.entries(stored));
  vi.stubGlobal('location', {
    get hash() {
      return new URL(entries.at(-1), 'http://page.invalid').hash;
    },
  });
  vi.stubGlobal('history', {
    pushState: (_, __, next) => entries.push(next),
    replaceState: (_, __, next) => entries.splice(-1, 1, next),
  });
  vi.stubGlobal('localStorage', {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, text) => items.set(key, text),
  });
  // Node cannot load a view's styles.
  vi.spyOn(views, 'loadView').mockResolvedValue({ inputs: [] });
  let pacer, host, listener;
  vi.spyOn(Pacer.prototype, 'start').mockImplementation(function () {
    // oxlint-disable-next-line typescript/no-this-alias
    pacer = this;
  });
  const answers = [];
  const page = createPage(
    (given) => {
      listener = given;
      const manager = new DeviceManager(async () => []);
      const send = (answer) => answers.push(structuredClone(answer));
      host = new EngineServer({ manager, standIn: 'sim', send });
      return (message) => host.receive(message);
    },
    async () => undefined,
  );
  onTestFinished(async () => {
    // The router then has no address left to write.
    await page.router.replace({ scene: 'spring', tool: 'replay' });
    await host.leave();
    vi.unstubAllGlobals();
  });

  const deliver = () => answers.splice(0).forEach((answer) => listener.receive(answer));
  const until = (holds) =>
    vi.waitUntil(() => (deliver(), holds()), { timeout: 30_000, interval: 1 });
  /** Lets a frame's worth of time pass, and asks for that frame. */
  const poll = () => {
    // The autopilot moves the hand in the person's place.
    page.run.send({ type: 'hand' });
    for (let tick = 0; tick < FRAME_TICKS; tick++) pacer.tick(1);
    page.run.send({ type: 'poll' });
  };
  const play = (frames) => {
    for (let frame = 0; frame < frames; frame++) {
      poll();
      deliver();
    }
  };
  const playUntil = (holds) => {
    for (let frames = 0; !holds(page.run.frame?.results ?? {}); frames++) {
      if (frames > 5000) throw new Error(`still not true: ${holds}`);
      play(1);
    }
  };
  await page.router.open(address.split('#')[0]);
  await until(() => page.run.opened);
  return { ...page, entries, listener, deliver, until, poll, play, playUntil };
}
