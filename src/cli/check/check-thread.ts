/** Loads one answer and checks it. This thread may never end, so check-process.ts watches it. */
import { parentPort, workerData } from 'node:worker_threads';
import { messageOf } from '../../core/errors.ts';
import { finding } from '../../analysis/grading/findings.ts';
import { checkAnswer } from '../../analysis/grading/index.ts';
import type { CheckJob } from './check-process.ts';
import { findScene } from '../../runtime/node/scene-file.ts';

const { lab, file, settings } = workerData as CheckJob;
try {
  parentPort?.postMessage(await checkAnswer(lab, await findScene(file), settings));
} catch (thrown) {
  parentPort?.postMessage([finding('does-not-run', messageOf(thrown))]);
}
