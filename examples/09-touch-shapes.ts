/** Things to touch in 3D: a stone floor, a rubber ball, and a metal block that turns. */
import { defineScene, point } from 'tactum';
import { box, HapticProxy, MATERIALS, plane, sphere } from 'tactum/touch';

const { stone, rubber, metal } = MATERIALS;
export default defineScene({
  title: 'Touch shapes',
  summary: 'Stroke the stone floor and the rubber ball, and let the metal block push you aside.',
  controls: { tip: point({ dimensions: 3, travel: 0.09, start: { y: 0.02 } }) },
  start({ dt }) {
    const floor = plane({ y: -0.03, normal: { y: 1 }, material: stone, colour: '#77808c' });
    const ball = sphere({ x: 0.022, y: -0.014, radius: 0.016, material: rubber, colour: 'red' });
    const at = { x: -0.022, y: -0.02 }; // m
    const block = box({ ...at, width: 0.03, height: 0.02, depth: 0.015, material: metal });
    const proxy = new HapticProxy({ radius: 0.003, shapes: [floor, ball, block], colour: 'white' });
    let time = 0;
    return {
      step({ tip }) {
        time += dt;
        block.place({ ...at, rotation: { y: 0.5 * time } });
        proxy.apply(tip); // it follows the tip, but stays outside the shapes
      },
      autopilot: (aims) => void (aims.tip = { x: 0.022 * Math.sin(time), y: -0.009, z: 0.003 }),
      draw(pen) {
        pen.camera({ y: -0.022, size: 0.08, floor: -0.031 });
        proxy.draw(pen, 0.09);
      },
    };
  },
});
