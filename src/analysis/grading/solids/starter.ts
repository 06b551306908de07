import type { StarterParts } from '../tasks.ts';
import { START_HEIGHT, type SolidTask } from './tasks.ts';

const SIZES = {
  sphere: 'radius',
  box: 'width, height, depth',
};

/** It draws the solid and the handle, and the proxy if the task has one. */
export function solidStarter({ solid, hasProxy }: SolidTask): StarterParts {
  const ifProxy = (code: string): string => (hasProxy ? code : '');
  return {
    maker: 'point',
    options: `{ dimensions: 3, travel: 0.1, start: { y: ${START_HEIGHT} } }`,
    start: `start({ params${ifProxy(', controls')} }) {
    // Declare here whatever must last from one tick to the next.${ifProxy(`
    const proxy = { ...controls.handle.position }; // m: move it in each step`)}
    return {
      step({ handle }) {
        const { x, y, z } = handle.position; // m: to the right, up, and towards you
        const force = { x: 0, y: 0, z: 0 }; // N: work it out from x, y, z${ifProxy(', proxy')} and params
        handle.push({ force });
      },
      draw(pen, { handle }) {
        const centre = { x: params.centreX, y: params.centreY, z: params.centreZ };
        const { ${SIZES[solid]} } = params;
        pen.${solid === 'box' ? 'cuboid' : solid}({ ...centre, ${SIZES[solid]}, colour: 'teal', opacity: 0.6 });
        pen.sphere({ ...handle.position, radius: 0.002, colour: 'red' });${ifProxy(`
        pen.sphere({ ...proxy, radius: 0.0025, colour: 'white', opacity: 0.7 });
        pen.line({ from: proxy, to: handle.position });`)}
      },
    };
  },`,
  };
}
