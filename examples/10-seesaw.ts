/** Rigid bodies: a seesaw, and crates of three weights to balance on it. */
import { button, defineScene, point } from 'tactum';
import { loadPhysics, World } from 'tactum/world2d';

export default defineScene({
  title: 'Seesaw',
  summary: 'Press on the plank to weigh the crates. Hold Grip to pick one up, and move it.',
  controls: { hand: point({ dimensions: 2, travel: 0.08, start: { y: 0.02 } }), grip: button() },
  load: loadPhysics,
  start() {
    const world = new World({ gravity: 9.81 }); // lengths are in m, and masses in kg
    world.box({ y: -0.07, width: 1, height: 0.08, fixed: true });
    const stand = world.box({ y: -0.025, width: 0.004, height: 0.014, fixed: true });
    const plank = world.box({ y: -0.019, width: 0.07, height: 0.003, colour: '#62b79a' });
    world.hinge({ body: plank, to: stand, limits: [-0.25, 0.25] });
    world.box({ x: -0.015, y: -0.009, width: 0.016, height: 0.016, mass: 0.04, friction: 1 });
    world.box({ x: 0.025, y: -0.011, width: 0.012, height: 0.012, mass: 0.03, friction: 1 });
    world.box({ x: 0.025, y: 0, width: 0.008, height: 0.008, mass: 0.01, friction: 1 });
    const handle = world.handle();
    return {
      step({ hand, grip }) {
        handle.apply(hand, grip);
        world.step();
      },
      draw: (pen) => world.draw(pen),
      dispose: () => world.dispose(),
    };
  },
});
