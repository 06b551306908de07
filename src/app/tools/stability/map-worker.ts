/** Runs trials off the page's thread. It has only a model of a kit, and can reach no device. */
import type { Dynamics, StiffnessLimit } from '../../../core/device.ts';
import { recordTrial, zWidthColumns } from '../../../analysis/stability/z-width.ts';

/** With a wall, the reply is its trial. Without one, each column of the map is a reply. */
export interface TrialJob {
  readonly loop: Dynamics;
  readonly wall?: StiffnessLimit;
}

addEventListener('message', ({ data: { loop, wall } }: MessageEvent<TrialJob>) => {
  if (wall) postMessage(recordTrial(loop, wall));
  else for (const column of zWidthColumns(loop)) postMessage(column);
});
