import { sentence } from '../../setup/explain.ts';
import type { Finding } from '../../setup/guide.ts';

/** What went wrong with a board. After `refused` and `runaway` it is still connected. */
export type BoardProblem =
  | 'silent'
  | 'other-firmware'
  | 'old-version'
  | 'new-version'
  | 'own-sketch'
  | 'stuck-sketch'
  | 'rebooted'
  | 'closed'
  | 'refused'
  | 'runaway';

export const FLASH = 'flash it, in the page or with "tactum flash"';

const BOARD_FINDINGS: Record<BoardProblem, { id: string; remedy: string }> = {
  silent: {
    id: 'silent-board',
    remedy:
      "Check that this is the board's port, and its USB cable. If it has a sketch of your own, " +
      `check that this calls begin() and update(). If it is a new Hapkit, ${FLASH}.`,
  },
  'other-firmware': { id: 'other-firmware', remedy: `To replace that with Tactum's, ${FLASH}.` },
  'old-version': {
    id: 'old-version',
    remedy: `Its firmware is too old: ${FLASH}. It keeps its calibration.`,
  },
  'new-version': {
    id: 'new-version',
    remedy: `Its firmware is newer than this program. Update Tactum, or ${FLASH}.`,
  },
  'own-sketch': {
    id: 'own-sketch',
    remedy: 'Its sketch states its sizes and limits, so there is nothing to measure.',
  },
  'stuck-sketch': {
    id: 'stuck-sketch',
    remedy: 'Check that its setup() ends, and that its loop() calls update().',
  },
  rebooted: {
    id: 'board-restarted',
    remedy: 'Check its USB cable and its supply for a loose contact, and connect again.',
  },
  closed: { id: 'port-lost', remedy: 'Connect again.' },
  refused: { id: 'board-refused', remedy: `Try again. If it keeps happening, ${FLASH}.` },
  runaway: { id: 'runaway', remedy: 'Calibrate again, and hold the handle when you arm it.' },
};

/** Flashing a board that runs the Arduino library would replace its owner's sketch. */
const SKETCH_REMEDIES: Partial<Record<BoardProblem, string>> = {
  silent: 'Check that its loop() calls update() and never waits, and then check its USB cable.',
  'new-version': 'Update Tactum, or build the sketch with the library that comes with this one.',
  refused: 'Reset the board, and try again.',
};

export class BoardError extends Error {
  override name = 'BoardError';

  constructor(
    readonly problem: BoardProblem,
    message: string,
    private readonly runsLibrary = false,
  ) {
    super(message);
  }

  get finding(): Finding {
    const { id, remedy } = BOARD_FINDINGS[this.problem];
    // After its colon, the message has a remedy for the terminal alone.
    const cause = sentence(this.message.replace(/: [^:]*"tactum flash"$/, ''));
    const forSketch = this.runsLibrary ? SKETCH_REMEDIES[this.problem] : undefined;
    return { id, level: 'problem', text: `${cause} ${forSketch ?? remedy}` };
  }
}
