/** Maps one loop's Z-width off the page's thread, and sends each column as it is done. */
import type { Dynamics } from '../../../core/device.ts';
import { zWidthColumns } from '../../../analysis/stability/z-width.ts';

addEventListener('message', ({ data }: MessageEvent<Dynamics>) => {
  for (const column of zWidthColumns(data)) postMessage(column.map((fault) => !fault));
});
