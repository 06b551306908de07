import { calibrate as calibrateBoard } from '../devices/hapkit/setup/calibrate.ts';
import { runSetupTask, type SetupFlags } from './setup-task.ts';

/** `tactum calibrate`. Returns the exit code: 0 when the new calibration is stored. */
export function calibrate(port: string | undefined, flags: SetupFlags): Promise<number> {
  return runSetupTask(port, flags, calibrateBoard);
}
