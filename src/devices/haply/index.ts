import { looseName } from '../../core/errors.ts';
import type { SerialDriver } from '../driver.ts';
import { HANDS } from '../plant/mechanics.ts';
import type { Haply } from './haply.ts';
import { HAPLY_CHANGES, HAPLY_VERSIONS, readHaplyModel } from './versions.ts';

const labelled = (choices: Record<string, { label: string }>): { id: string; label: string }[] =>
  Object.entries(choices).map(([id, { label }]) => ({ id, label }));

export const haply: SerialDriver<Haply> = {
  id: 'haply',
  label: 'Haply 2DIY',
  manual: 'haply.md',
  testedAgainst: "hAPI's packets; a simulated board, also over a pty",
  transport: 'serial',
  options: {
    heading: 'It is a Haply',
    models: labelled(HAPLY_VERSIONS),
    extras: [
      ...labelled(HAPLY_CHANGES),
      { id: 'counts', label: 'Counts per turn', example: '5300/5219' },
      { id: 'lengths', label: 'Driven arms, outer arms and base, mm', example: '70/90/38' },
      { id: 'start', label: 'Start angles, degrees', example: '168/12' },
    ],
    recognises: (text) => looseName(text).startsWith('haply'),
  },
  async prepare({ text }) {
    const model = readHaplyModel(text);
    const { openHaply } = await import('./haply.ts');
    return (port) => openHaply(port, model);
  },
  tasks: [{ name: 'zero', run: (device, guide) => device.setZero(guide) }],
  simulation: {
    settings: ['grip', 'linkDelay'],
    async create(controls, { grip, linkDelay }) {
      const { SimulatedHaply } = await import('./simulated-haply.ts');
      return Object.values(controls)
        .filter((spec) => spec.kind === 'point' && spec.dimensions === 2)
        .map(() => new SimulatedHaply({ hand: HANDS[grip], linkDelay }));
    },
  },
};
