import { defineScene } from '../../index.ts';
import { Autopilot } from './autopilot.ts';
import { check, CONTROLS, PARAMS } from './declarations.ts';
import { Guide } from './guide.ts';
import { measure, RESULTS } from './measures.ts';
import { drawPicture } from './picture.ts';
import { Sequence, sideOf } from './sequence.ts';

const HIT = { frequency: 880, duration: 0.08 };
const MISS = { frequency: 220, endFrequency: 140, duration: 0.18, wave: 'triangle' } as const;

export default defineScene({
  title: 'Pointing',
  summary:
    'Move to the blue target and hold still, until the other one turns blue. Go to and fro as ' +
    'fast as you can without missing.',
  controls: CONTROLS,
  params: PARAMS,
  check,
  // The last row of each `movement` has its time in `clock_s`, and its endpoint in `handle_m`.
  signals: {
    target_m: { label: "Target's centre", unit: 'm', plot: false },
    movement: { label: 'Movement', plot: false },
    clock_s: { label: "Movement's time", unit: 's', plot: false },
  },
  results: RESULTS,
  start({ params, signals, random, sound, dt }) {
    const sequence = new Sequence(params, dt);
    const guide = new Guide(params, dt);
    const autopilot = new Autopilot(sequence, random);
    return {
      step({ handle }) {
        const { movement, isComplete } = sequence;
        if (sequence.step(handle)) sound.tone(sequence.isHit(movement) ? HIT : MISS);
        guide.apply(handle, isComplete ? 0 : sideOf(movement));
        signals.movement = movement;
        signals.clock_s = isComplete ? 0 : sequence.times[movement];
        if (!isComplete) signals.target_m = (sideOf(movement) * params.distance) / 2;
      },
      autopilot(aims) {
        autopilot.step();
        aims.handle = autopilot.aim;
      },
      draw(pen, { handle }) {
        drawPicture(pen, sequence, handle.position);
      },
      results: () => measure(sequence),
    };
  },
});
