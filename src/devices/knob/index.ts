import { isEndless } from '../../core/controls.ts';
import type { SimulatedDevices } from '../driver.ts';
import { HANDS } from '../plant/mechanics.ts';

/** What `--device sim` gives each endless control. */
export const simulatedKnobs: SimulatedDevices = {
  settings: ['grip', 'linkDelay'],
  async create(controls, { grip, linkDelay }) {
    const endless = Object.values(controls).filter(isEndless);
    if (endless.length === 0) return [];
    const { SimulatedKnob } = await import('./simulated-knob.ts');
    return endless.map(() => new SimulatedKnob({ hand: HANDS[grip], linkDelay }));
  },
};
