import { diagnose, diagnoseAlone } from '../../devices/hapkit/setup/doctor.ts';
import type { Finding, Guide } from '../../devices/setup/guide.ts';
import { SetupError } from '../../devices/setup/setup-error.ts';
import type { SketchBoard } from '../../devices/sketch/sketch-board.ts';
import { summarise } from '../../devices/sketch/summary.ts';
import { examine, examineAlone } from '../../devices/sketch/tasks.ts';
import { runSetupTask, type SetupFlags } from './setup-task.ts';

/** `tactum doctor`. Returns the exit code: 0 when it finds no problem. */
export function doctor(port: string | undefined, flags: SetupFlags): Promise<number> {
  return process.stdin.isTTY
    ? runSetupTask(port, flags, diagnose, examineFully)
    : runSetupTask(port, flags, diagnoseAlone, (board) => Promise.resolve(examineAlone(board)));
}

/** What the sketch states is often why its motor fails the check, so that is shown too. */
async function examineFully(board: SketchBoard, guide: Guide): Promise<Finding[]> {
  try {
    return await examine(board, guide);
  } catch (error) {
    if (!(error instanceof SetupError) || error.id === 'cancelled') throw error;
    return [...summarise(board), error.finding];
  }
}
