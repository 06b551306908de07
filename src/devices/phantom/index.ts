import type { NativeDriver } from '../driver.ts';
import { HANDS } from '../plant/mechanics.ts';
import type { Phantom } from './phantom.ts';

/** It needs Node. A bundler cannot follow a path that is in a variable, so no page gets it. */
const NODE_ONLY = './phantom.ts';

export const phantom: NativeDriver<Phantom> = {
  id: 'phantom',
  label: 'Phantom',
  manual: 'phantom.md',
  testedAgainst: 'two mocks of OpenHaptics, in C and in TypeScript',
  transport: 'native',
  async open(controls) {
    const point = Object.values(controls).find((spec) => spec.kind === 'point');
    const driver = (await import(/* @vite-ignore */ NODE_ONLY)) as typeof import('./phantom.ts');
    return driver.openPhantom(point?.dimensions ?? 3);
  },
  tasks: [
    {
      name: 'zero',
      isOffered: ({ readiness }) => readiness !== 'ready',
      run: (device, guide) => device.waitForHoming(guide),
    },
  ],
  simulation: {
    settings: ['grip', 'linkDelay'],
    async create(controls, { grip, linkDelay }) {
      const { SimulatedPhantom } = await import('./simulated-phantom.ts');
      return Object.values(controls)
        .filter((spec) => spec.kind === 'point' && spec.dimensions === 3)
        .map(() => new SimulatedPhantom({ dimensions: 3, hand: HANDS[grip], linkDelay }));
    },
  },
};
