import { expect, test } from 'vitest';
import { linearAxis } from '../core/controls.ts';
import type { ViewFrame, ViewStatus } from '../core/view.ts';
import { withRest } from './rest.ts';

const FRAMES_A_SECOND = 64;

/** `play` returns how many of a second's frames were drawn. */
function watch({ onlyPaused = false, status = {} as ViewStatus } = {}) {
  const container = Object.assign(new EventTarget(), {
    clientWidth: 800,
    clientHeight: 600,
    ownerDocument: new EventTarget(),
  });
  const context = {
    container: container as unknown as HTMLElement,
    controls: { handle: linearAxis({ travel: 0.1 }) },
    columns: [{ name: 'x', label: 'x', unit: 'm', role: 'position', control: 'handle' }] as const,
    signal: new AbortController().signal,
  };
  let draws = 0;
  const view = withRest({ draw: () => (draws++, status) }, context, { onlyPaused });
  const play = (changes: (at: number) => Partial<ViewFrame> = () => ({})): number => {
    draws = 0;
    for (let at = 0; at < FRAMES_A_SECOND; at++) {
      const frame = { snapshot: { blocks: [{ y: 1 }] }, params: {}, values: { x: 0 }, aims: {} };
      const state = { byPerson: true, armed: true, paused: true, elapsed: 1 / FRAMES_A_SECOND };
      expect(view.draw({ ...frame, ...state, ...changes(at) })).toBe(status);
    }
    return draws;
  };
  const settle: typeof play = (changes) => Array.from({ length: 8 }, () => play(changes))[7];
  return { container, play, settle };
}

test('a paused view is drawn twice a second, though its sensor flickers', () => {
  expect(watch().settle((at) => ({ values: { x: 0.0001 * (at % 2) } }))).toBe(2);
});

test('it wakes at once for a new snapshot, a moved hand, a gesture, a key or a new size', () => {
  const { container, play, settle } = watch();
  const wakers = [
    () => play(() => ({ snapshot: { blocks: [{ y: 2 }] } })),
    () => play(() => ({ values: { x: 0.001 } })),
    () => (container.dispatchEvent(new Event('wheel')), play()),
    () => (container.ownerDocument.dispatchEvent(new Event('keydown')), play()),
    () => (container.clientWidth++, play()),
  ];
  for (const wake of wakers) expect([settle(), wake()]).toEqual([2, FRAMES_A_SECOND]);
});

test("a running view rests only if nothing at all changes, and never if it is a user's", () => {
  const running = () => ({ paused: false });
  expect(watch().settle(running)).toBe(2);
  expect(watch().settle((at) => ({ paused: false, values: { x: 1e-9 * at } }))).toBe(
    FRAMES_A_SECOND,
  );
  expect(watch({ onlyPaused: true }).settle(running)).toBe(FRAMES_A_SECOND);
});

test('a view that is busy gets every frame', () => {
  expect(watch({ status: { busy: true } }).settle()).toBe(FRAMES_A_SECOND);
});
