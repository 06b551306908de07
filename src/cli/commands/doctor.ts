import { diagnose, diagnoseAlone } from '../../devices/hapkit/setup/doctor.ts';
import { runSetupTask, type SetupFlags } from './setup-task.ts';

/** `tactum doctor`. Returns the exit code: 0 when it finds no problem. */
export function doctor(port: string | undefined, flags: SetupFlags): Promise<number> {
  return runSetupTask(port, flags, process.stdin.isTTY ? diagnose : diagnoseAlone);
}
