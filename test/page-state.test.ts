/** What the page keeps when something changes: scores, settings, the token and recordings. */
import { readFileSync } from 'node:fs';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import { RecordingInProgress } from '../src/app/storage/recording-in-progress.ts';
import { openVirtualPage } from './support/virtual-page.ts';

describe('a best score', () => {
  const STACK = '?scene=stack&dropInterval=0.5&lives=1';
  const GOALS = '?scene=spheres&mode=goals';
  const scores = ({ best }) => best.stored.value;
  async function startGame(address, stored?) {
    const page = await openVirtualPage(`${address}&seed=1`, stored);
    page.game.takeHold();
    page.play(1);
    return page;
  }
  const scoreMore = (page) => {
    const before = page.run.frame.results.score;
    page.playUntil(({ score }) => score > before);
    return page.run.frame.results.score;
  };

  it('stays with its set-up when parameters change after the game', async () => {
    const released = readFileSync('test/fixtures/scores-v1.json', 'utf8');
    const page = await startGame(STACK, { 'tactum.scores': released });
    const { current, best, router, run } = page;
    page.playUntil(({ gameOver }) => gameOver);
    const kept = { ...JSON.parse(released).data, [STACK]: run.frame.results.score };
    expect(kept[STACK]).toBeGreaterThan(0);
    expect([scores(page), best.beaten]).toEqual([kept, true]);

    for (const change of [{ gravity: 3 }, { gravity: 4 }, { environment: 'moon' }]) {
      current.setParams(change);
      page.play(10);
      expect([best.of(router.address), best.beaten, best.warning]).toEqual([0, false, undefined]);
    }
    current.setParams({ environment: undefined, dropInterval: 0.5 });
    page.play(1);
    expect(best.beaten).toBe(true);

    current.setParams({ dropInterval: undefined, lives: undefined });
    run.send({ type: 'poll' });
    page.play(10);
    expect([scores(page), best.of(router.address)]).toEqual([kept, 420]);
  });

  it.each([STACK, GOALS])('ends where a parameter changes in mid-game, in %s', async (address) => {
    const page = await startGame(address.replace('lives=1', 'lives=0'));
    const { current, best, game } = page;
    const before = scoreMore(page);
    current.setParams({ friction: 0.5 });
    page.play(10);
    expect(best.warning).toMatch(/^A parameter changed, so this game no longer counts/);
    current.setParams({ friction: undefined });
    scoreMore(page);
    expect([Object.values(scores(page)), best.beaten]).toEqual([[before], false]);

    game.restart();
    page.play(1);
    expect(best.warning).toBeUndefined();
    page.playUntil(({ score }) => score > before);
    expect(best.beaten).toBe(true);
  });

  it('counts after a change before the first point, or one that is undone in a pause', async () => {
    const page = await startGame(STACK);
    const { current, run } = page;
    current.setParams({ lives: 0, gravity: 12 });
    page.play(1);
    scoreMore(page);
    run.pause(true);
    for (const gravity of [12, 3, 12]) {
      current.setParams({ gravity });
      page.play(2);
    }
    run.pause(false);
    const score = scoreMore(page);
    expect(scores(page)).toEqual({ '?scene=stack&dropInterval=0.5&gravity=12&lives=0': score });
  });

  it('is not given to new parameters by frames that were still on their way', async () => {
    const page = await startGame(STACK);
    for (let frame = 0; frame < 100; frame++) page.poll();
    page.current.setParams({ gravity: 3 });
    page.deliver();
    expect(Object.keys(scores(page))).toEqual([STACK]);
  });

  it('is not set with the help of the autopilot, and the player is told', async () => {
    const page = await startGame(STACK.replace('lives=1', 'lives=0'));
    page.game.letAutopilotPlay();
    scoreMore(page);
    page.game.takeHold();
    scoreMore(page);
    page.play(10);
    expect([scores(page), page.best.warning]).toEqual([
      {},
      expect.stringMatching(/^The autopilot/),
    ]);
  });
});

describe('the address', () => {
  it('keeps the settings and the game when the current scene is chosen', async () => {
    const { router, run, entries } = await openVirtualPage('?scene=wall&stiffness=70');
    const { opened } = run;
    router.chooseScene('wall');
    await new Promise((resume) => setImmediate(resume));
    expect(run.opened).toBe(opened);
    expect(entries).toEqual(['?scene=wall&stiffness=70']);
  });

  it("keeps a tool's settings for its scene, and the token wherever it goes", async () => {
    const page = await openVirtualPage('?tool=kiosk&scene=wall&tool.turn=9&seed=3#token=abc');
    const { router, current } = page;
    current.setParams({ stiffness: 70 });
    router.chooseScene('wall');
    await page.until(() => router.address.tool === undefined);
    router.chooseScene('spring');
    await page.until(() => router.address.scene === 'spring');
    await router.replace({ scene: 'damper' });
    expect(page.entries).toEqual([
      '?tool=kiosk&scene=wall&stiffness=70&tool.turn=9&seed=3#token=abc',
      '?scene=wall&stiffness=70&seed=3#token=abc',
      '?scene=damper#token=abc',
    ]);
  });
});

it("refuses a change of settings while the screen is a visitor's", async () => {
  const address = '?tool=kiosk&scene=wall&tool.run=1';
  const { current, entries } = await openVirtualPage(address);
  expect([current.setParams({ stiffness: 70 }), entries]).toEqual([
    'the settings are fixed',
    [address],
  ]);
});

it("sends a person's hand to its start before the restart, so that no autopilot plays on", async () => {
  const page = await openVirtualPage('?scene=spheres');
  page.play(50);
  page.current.shown.hand.startAt('cursor', 4, 2);
  const send = vi.spyOn(page.run, 'send');
  page.game.takeHold();
  const [hand, restart] = send.mock.calls.flat();
  expect([hand.hand.targets.slice(0, 3), restart.command.type]).toEqual([[0, 0, 4], 'restart']);
});

describe('a recording', () => {
  // Node has no web workers. This one answers each job, and has no bytes to store.
  class SilentWriter {
    onmessage;
    constructor() {
      queueMicrotask(() => this.onmessage({ data: {} }));
    }
    postMessage(_, [port]) {
      port.onmessage = () => port.postMessage({});
      port.unref();
    }
  }
  beforeEach(() => void vi.stubGlobal('Worker', SilentWriter));
  async function startRecording() {
    const page = await openVirtualPage('?scene=spring');
    page.game.record();
    await page.until(() => page.recorder.recording);
    page.play(10);
    return page;
  }
  const otherDevices = { type: 'dock', slots: [], lineUp: 'board' };
  const ownCode = {
    declarations: { controls: {} },
    scene: { controls: {} },
    view: { inputs: [] },
    start: () => ({ end() {} }),
  };

  it.each([
    ['Link delay changed', ({ current }) => current.setRig({ linkDelay: 0.01 })],
    ["the scene's code changed", ({ current }) => current.showUserScene(ownCode)],
    ['the devices in use changed', ({ listener }) => listener.receive(otherDevices)],
    ['another scene or tool', ({ router }) => router.chooseScene('wall')],
    ['another scene or tool', ({ router }) => router.goTo({ scene: 'spring', tool: 'editor' })],
    ['the engine stopped', ({ listener }) => listener.lose('It is gone.')],
    ['the scene was started afresh', ({ current }) => current.reopen()],
  ])('that ends by itself names the cause: %s', async (cause, interrupt) => {
    const page = await startRecording();
    const { recorder } = page;
    interrupt(page);
    await page.until(() => recorder.newest);
    expect(recorder.recording).toBeUndefined();
    expect(recorder.interruption).toEqual({
      cause: expect.stringContaining(cause),
      entry: recorder.newest,
    });
  });

  it('goes on through every other change, and ends quietly at its button', async () => {
    const page = await startRecording();
    const { current, game, recorder } = page;
    current.setParams({ stiffness: 70 });
    current.setRig({ gain: 0.5 });
    current.setRig({ gain: undefined, linkDelay: undefined });
    game.restart();
    page.play(10);
    expect(recorder.recording.ticks).toBe(400);
    recorder.stop();
    await page.until(() => recorder.newest);
    expect(recorder.interruption).toBeUndefined();
  });

  it('reports its progress while it is saved as a clip', async () => {
    const { recorder, play } = await openVirtualPage('?scene=spring');
    play(250);
    const seen = [];
    vi.spyOn(RecordingInProgress.prototype, 'add').mockImplementation(() => {
      seen.push(recorder.clipProgress);
    });
    await recorder.saveClip();
    expect(seen).toEqual(seen.toSorted((a, b) => a - b));
    expect([seen[0], seen.at(-1), recorder.clipProgress]).toEqual([0, 48 / 50, undefined]);
  });
});
