/** A simulated pupil at the lessons' page, in virtual time. Inputs take the page's own way. */
import { History } from '../../src/app/client/history.ts';
import { settingsOf } from '../../src/app/tools/lessons/lessons.ts';
import { Meter } from '../../src/app/tools/lessons/meter.ts';
import { ManualHand } from '../../src/devices/manual/manual-hand.ts';
import { openSimulation } from '../../src/runtime/simulation.ts';
import stack from '../../src/scenes/stack/scene.ts';
import { INPUTS, steerByPointer } from '../../src/scenes/stack/view/steering.ts';
import { steppedRun } from './stepped-run.ts';

const FRAME_TICKS = 20;
const PIXELS_PER_METRE = 40;

export async function openLesson(lesson, place, { armed = true } = {}) {
  const simulation = await openSimulation({ scene: stack, overrides: settingsOf(lesson, place) });
  const run = steppedRun(simulation);
  const history = new History(simulation.engine.columns);
  const hand = new ManualHand(stack.controls, INPUTS, () => {});
  const canvas = Object.assign(new EventTarget(), {
    getBoundingClientRect: () => ({ left: 0, top: 0 }),
    setPointerCapture() {},
  });
  steerByPointer(canvas, { hand, signal: new AbortController().signal }, () => PIXELS_PER_METRE);
  const fire = (type, fields) => canvas.dispatchEvent(Object.assign(new Event(type), fields));
  if (armed) run.handle({ type: 'arm' });
  const pupil = {
    run,
    history,
    meter: new Meter(lesson, 0),
    frame: undefined,
    close: () => run.close(),
    wheel: (deltaY, deltaMode = 0) => fire('wheel', { deltaY, deltaMode }),
    /** `type` is down, move or up. */
    pointer: (type, clientX, clientY, pointerId = 0) =>
      fire(`pointer${type}`, { clientX, clientY, pointerId, button: 0 }),
    /** Lets frames pass, with these keys down and the right stick pushed so far. */
    wait(seconds, { keys = [], stick = 0 } = {}) {
      for (let ticks = 0; ticks < Math.round(1000 * seconds); ticks += FRAME_TICKS) {
        hand.advance(FRAME_TICKS / 1000, new Set(keys), { axes: [0, 0, stick, 0], buttons: [] });
        const { targets, accelerations } = hand;
        run.handle(structuredClone({ type: 'hand', hand: { targets, accelerations } }));
        simulation.step(FRAME_TICKS);
        history.add((pupil.frame = run.poll()));
        pupil.meter.follow(pupil.frame, history);
      }
    },
  };
  return pupil;
}
