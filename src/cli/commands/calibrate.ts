import { calibrate as calibrateBoard } from '../../devices/hapkit/setup/calibrate.ts';
import { readAnswers, withAnswers } from '../flags/given-answers.ts';
import { runSetupTask, type SetupFlags } from './setup-task.ts';

export interface CalibrateFlags extends SetupFlags {
  readonly answer?: readonly string[];
}

/** `tactum calibrate`. Returns the exit code: 0 when the new calibration is stored. */
export function calibrate(port: string | undefined, flags: CalibrateFlags): Promise<number> {
  const given = readAnswers(flags.answer ?? []);
  return runSetupTask(port, flags, async (board, terminal) => {
    const guide = withAnswers(terminal, given);
    return [...(await calibrateBoard(board, guide)), ...guide.unused()];
  });
}
