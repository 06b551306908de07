import type { Prompt } from '../../setup/guide.ts';
import type { Role } from './roles.ts';

export type HandleRole = Exclude<Role, 'vibration'>;

/** Positive is the scenes' positive: anticlockwise, to the right, or forward. */
const MOVES = {
  handle: {
    part: 'handle',
    negative: 'Facing the kit as you will use it, move the handle to the left',
    positive: 'Move the handle to the right',
  },
  balance: {
    part: 'platform',
    negative: 'Facing the rig as you will play, tilt the platform clockwise (right end down)',
    positive: 'Tilt the platform anticlockwise (left end down)',
  },
  wheel: {
    part: 'wheel',
    negative: 'Facing the wheel as you will drive, turn it clockwise (a right turn)',
    positive: 'Turn the wheel anticlockwise (a left turn)',
  },
  pedal: {
    part: 'pedal',
    negative: 'Pull the pedal back, toward you,',
    positive: 'Push the pedal forward, away from you,',
  },
} as const;

type Move = 'negative' | 'positive' | 'centre' | 'letGo' | 'letGoAgain' | 'pushAgain';
export type HandlePrompts = Record<Move | 'didItMove' | 'isItFree', Prompt>;

/** What a person is asked to do with the handle, in the words of its role. */
export function handlePrompts(role: HandleRole): HandlePrompts {
  const { part, negative, positive } = MOVES[role];
  const toStop = 'until it meets its stop, and hold it lightly there. Move it slowly.';
  const letGo = `Put the ${part} near the middle of its travel, and let go.`;
  const warning = 'The motor will then nudge it to and fro, so keep fingers clear of the cable.';
  return {
    negative: { id: 'hold-negative', text: `${negative} ${toStop}` },
    positive: { id: 'hold-positive', text: `${positive} ${toStop}` },
    centre: { id: 'hold-centre', text: `Hold the ${part} level. This will be its zero.` },
    letGo: { id: 'let-go', text: `${letGo} ${warning}` },
    letGoAgain: { id: 'let-go', text: `That is too near a stop. ${letGo} ${warning}` },
    pushAgain: {
      id: 'let-go',
      text: `The readings paused, so the motor was cut. ${letGo} ${warning}`,
    },
    didItMove: {
      id: 'did-it-move',
      text: `The board saw no movement. Did the ${part} move?`,
      choices: [
        { id: 'moved', label: 'Yes, from one stop to the other' },
        { id: 'stuck', label: 'No, it is stuck' },
        { id: 'untouched', label: 'I did not move it' },
      ],
    },
    isItFree: {
      id: 'is-it-free',
      text: `The motor did not move the ${part}. Does the light touch of one finger move it?`,
      choices: [
        { id: 'free', label: 'Yes, it moves easily' },
        { id: 'stuck', label: 'No, it is stiff or stuck' },
      ],
    },
  };
}

export const RAIL_PROMPTS = {
  negative: { id: 'rail-left', text: 'Slide the carriage to the left end of the rail.' },
  positive: { id: 'rail-right', text: 'Slide the carriage to the right end of the rail.' },
} as const satisfies Record<string, Prompt>;

/** A length in m, as a person reads it. */
export function millimetres(metres: number): string {
  return `${(1000 * metres).toFixed(Math.abs(metres) < 0.01 ? 1 : 0)} mm`;
}

export function degrees(radians: number): number {
  return Math.round((radians * 180) / Math.PI);
}
