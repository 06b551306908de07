import { defineScene } from '../../index.ts';
import { loadPhysics } from '../../world2d/index.ts';
import { Autopilot } from './autopilot.ts';
import { Course } from './course.ts';
import { CONTROLS, PARAMS, RESULTS } from './declarations.ts';
import { Game } from './game.ts';
import { Mud } from './mud.ts';
import { Noises } from './noises.ts';
import { drawPicture } from './picture.ts';

const CHIME = { force: { x: 0, y: 0.3 }, decayTime: 0.04, frequency: 70 };

export default defineScene({
  title: 'Maze',
  summary:
    'Find the way to the flag, and collect the stars. Push the crates or hold Grip to carry ' +
    'them, and feel the ice, the seesaw and the mud.',
  controls: CONTROLS,
  params: PARAMS,
  signals: {
    ball_x_m: { label: 'Ball, across', unit: 'm', plot: false },
    ball_y_m: { label: 'Ball, up', unit: 'm', plot: false },
    seesaw_rad: { label: 'Seesaw', unit: 'rad', plot: false },
  },
  results: RESULTS,
  load: loadPhysics,
  start({ params, signals, sound, dt }) {
    const course = new Course(params, dt);
    const { world, ball, plank } = course;
    const game = new Game(params, dt);
    const mud = new Mud(params.mud, dt);
    const noises = new Noises(course, sound, dt);
    const autopilot = new Autopilot(dt);
    return {
      step({ hand, grip }) {
        const hasBall = game.phase !== 'away';
        if (hasBall) {
          ball.apply(hand, grip);
          mud.apply(hand, ball.position);
        }
        course.step();
        const place = hasBall ? ball.position : hand.position;
        const event = game.step(place);
        if (event) hand.kick(CHIME);
        if (event === 'star') noises.star(game.stars);
        if (event === 'goal') noises.goal();
        noises.step(mud.depth > 0.5);
        signals.ball_x_m = place.x;
        signals.ball_y_m = place.y;
        signals.seesaw_rad = plank.angle;
      },
      autopilot(aims) {
        autopilot.step();
        aims.hand.x = autopilot.aim.x;
        aims.hand.y = autopilot.aim.y;
        aims.grip = autopilot.grips ? 1 : 0;
      },
      draw: (pen, { hand }) => drawPicture(pen, course, game, hand.position),
      results: () => game.results(),
      dispose: () => world.dispose(),
    };
  },
});
