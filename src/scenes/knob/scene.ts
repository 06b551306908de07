import { defineScene } from '../../index.ts';
import { Autopilot } from './autopilot.ts';
import { CONTROLS, FEELS, PARAMS, TURN } from './declarations.ts';
import { Dial, type Snapshot } from './dial.ts';

const CLICKS = {
  coarse: { frequency: 900, duration: 0.03, level: 0.35, wave: 'noise' },
  fine: { frequency: 2600, duration: 0.015, level: 0.2, wave: 'noise' },
} as const;

export default defineScene({
  title: 'Knob',
  summary:
    'One motor plays five knobs. Turn it through clicks, up to a stop, against a spring and with ' +
    'a flywheel: only the software changes.',
  controls: CONTROLS,
  params: PARAMS,
  signals: {
    feel: { label: 'Feel', plot: false },
    dial_rad: { label: 'Dial', unit: 'rad', plot: false },
    flywheel_radps: { label: "Flywheel's speed", unit: 'rad/s', plot: false },
  },
  view: () => import('./view/index.ts'),
  start({ params, controls, signals, sound, dt }) {
    const dial = new Dial(controls.knob, params, dt);
    const autopilot = new Autopilot(dial, params, dt);
    let wasPressed = controls.next.pressed;
    let lastClick = dial.click;
    return {
      step({ next }) {
        const { feel } = dial;
        if (params.feel !== 'all') dial.choose(params.feel);
        else if (next.pressed && !wasPressed) {
          dial.choose(FEELS[(FEELS.indexOf(feel) + 1) % FEELS.length]);
        }
        wasPressed = next.pressed;
        dial.step();
        if (dial.click !== lastClick && dial.feel === feel) {
          sound.tone(feel === 'coarse' ? CLICKS.coarse : CLICKS.fine);
        }
        lastClick = dial.click;
        signals.feel = FEELS.indexOf(dial.feel);
        signals.dial_rad = dial.angle;
        signals.flywheel_radps = dial.wheelSpeed;
      },
      autopilot(aims) {
        autopilot.step();
        aims.knob = autopilot.aim;
        aims.next = autopilot.isPressing ? 1 : 0;
      },
      snapshot: (): Snapshot => dial.snapshot(),
      results: () => ({ turns: controls.knob.position / TURN }),
    };
  },
});
