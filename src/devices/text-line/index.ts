import { matchName } from '../../core/errors.ts';
import type { SerialDriver } from '../driver.ts';
import { MAX_DESCRIPTION_BYTES, PRESET_NAMES, PRESETS } from './presets.ts';
import type { TextLineDevice } from './text-line-device.ts';

export const textLine: SerialDriver<TextLineDevice> = {
  id: 'text-line',
  label: "A board's own sketch",
  manual: 'text-line.md',
  testedAgainst: 'models of the sketches',
  transport: 'serial',
  options: {
    heading: 'Keep its own sketch',
    models: Object.entries(PRESETS)
      .filter(([, { baud }]) => baud !== undefined)
      .map(([id, { name = id }]) => ({ id, label: name })),
    file: {
      label: 'Or a file that describes its lines',
      extension: '.json',
      maxBytes: MAX_DESCRIPTION_BYTES,
    },
    recognises: (text) => matchName(text, PRESET_NAMES) !== undefined,
  },
  async prepare({ text, file }) {
    const [{ presetDescription, readDescription }, { openTextLine }] = await Promise.all([
      import('./description.ts'),
      import('./text-line-device.ts'),
    ]);
    const description = file === undefined ? presetDescription(text) : readDescription(text, file);
    return (port) => openTextLine(port, description);
  },
  tasks: [
    {
      name: 'zero',
      async run(device, guide) {
        await guide.ask({ id: 'hold-centre', text: 'Hold each handle at its centre.' });
        device.read();
        device.recentre();
        return [{ id: 'zeroed', level: 'good', text: 'The zero is set.' }];
      },
    },
  ],
};
