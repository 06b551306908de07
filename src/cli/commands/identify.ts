import { identify as identifyBoard } from '../../devices/hapkit/setup/identify.ts';
import { withAnswers } from '../flags/given-answers.ts';
import { runSetupTask, type SetupFlags } from './setup-task.ts';

/** `tactum identify`. Returns the exit code. */
export function identify(port: string | undefined, flags: SetupFlags): Promise<number> {
  return runSetupTask(port, flags, async (board, guide) => {
    const findings = await identifyBoard(board, withAnswers(guide, new Map()));
    const settings = findings.flatMap(({ rig = {} }) => Object.entries(rig));
    const words = settings.map(([name, value]) => `--rig ${name}=${value}`).join(' ');
    return [...findings, { id: 'twin', level: 'good', text: `Its simulated twin is ${words}` }];
  });
}
