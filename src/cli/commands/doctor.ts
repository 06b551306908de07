import { diagnose, diagnoseAlone } from '../../devices/hapkit/setup/doctor.ts';
import { examine, summarise } from '../../devices/sketch/tasks.ts';
import { runSetupTask, type SetupFlags } from './setup-task.ts';

/** `tactum doctor`. Returns the exit code: 0 when it finds no problem. */
export function doctor(port: string | undefined, flags: SetupFlags): Promise<number> {
  return process.stdin.isTTY
    ? runSetupTask(port, flags, diagnose, examine)
    : runSetupTask(port, flags, diagnoseAlone, (board) => Promise.resolve(summarise(board)));
}
