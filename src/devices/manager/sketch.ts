import type { Device } from '../../core/device.ts';
import { openHaply } from '../haply/haply.ts';
import { readHaplyModel } from '../haply/versions.ts';
import type { SerialPortRef } from '../transport/link.ts';
import type { Source } from './device-connection.ts';

/** A board's own sketch: a preset's name, the text and name of a description file, or a Haply's. */
export type Sketch =
  | { readonly preset: string }
  | { readonly text: string; readonly file: string }
  | { readonly haply: string };

/** How to open a board that keeps its own sketch. A wrong description is refused here. */
export async function sketchOpener(sketch: Sketch): Promise<NonNullable<Source['open']>> {
  const open = await portOpener(sketch);
  return async (port) => {
    if (!port) throw new Error('only a board on a serial port has a sketch');
    return open(port);
  };
}

async function portOpener(sketch: Sketch): Promise<(port: SerialPortRef) => Promise<Device>> {
  if ('haply' in sketch) {
    const model = readHaplyModel(sketch.haply);
    return (port) => openHaply(port, model);
  }
  const [{ presetDescription, readDescription }, { openTextLine }] = await Promise.all([
    import('../text-line/description.ts'),
    import('../text-line/text-line-device.ts'),
  ]);
  const description =
    'preset' in sketch
      ? presetDescription(sketch.preset)
      : readDescription(sketch.text, sketch.file);
  return (port) => openTextLine(port, description);
}
