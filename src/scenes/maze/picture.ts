/** The picture shows where the ball is, and not how hard the hand presses it. */
import type { SceneRun, Vector } from '../../index.ts';
import { COLOURS, type Course } from './course.ts';
import type { Game } from './game.ts';
import {
  at,
  BALL_RADIUS,
  GOAL,
  ICE,
  INSIDE,
  MM,
  MUD,
  SEESAW,
  START,
  STARS,
  WALLS,
} from './layout.ts';

type Pen = Parameters<NonNullable<SceneRun['draw']>>[0];

const [GOLD, GREEN, PALE] = ['#ffe27a', '#5fe3a1', '#dbe6ff'];

/** How long the sparks of a star or of the goal fly, s. */
const SPARKS_S = 0.7;

const STAR = Array.from({ length: 10 }, (_, corner) => {
  const [reach, angle] = [corner % 2 === 0 ? 2.5 : 1.1, (corner * Math.PI) / 5];
  return at(reach * Math.sin(angle), reach * Math.cos(angle));
});

export function drawPicture(pen: Pen, course: Course, game: Game, hand: Readonly<Vector>): void {
  pen.view({ y: 3 * MM, width: 84 * MM, height: 90 * MM });
  pen.background({ colour: '#101a30', bottom: '#1b1526' });
  drawBackWall(pen);
  drawPads(pen, game);
  course.world.draw(pen);
  drawGround(pen, game.time);
  drawStars(pen, game);
  drawSparks(pen, GOAL, game.time - game.finishedAt, 22 * MM);
  if (game.phase === 'away') {
    pen.arrow({ from: hand, to: START, colour: PALE, opacity: 0.6 });
    pen.circle({ x: hand.x, y: hand.y, radius: BALL_RADIUS, colour: COLOURS.ball, opacity: 0.6 });
  }
  pen.text({ y: 44.5 * MM, text: adviceFor(course, game), size: 3.4 * MM, colour: PALE });
}

function adviceFor({ ball, isOpen, plank }: Course, game: Game): string {
  const { x, y } = ball.position;
  if (game.phase === 'away') return 'Bring the ball to the ring';
  if (game.phase === 'finished') {
    return game.penalty > 0 ? `Stars left behind add ${game.penalty} s` : 'Every star!';
  }
  if (y > ICE.y) return 'Push the block across the ice';
  if (x < 8 * MM && y < plank.y - 9 * MM) return 'Wade through the mud to the flag';
  if (y < 8 * MM && x > 8 * MM) return 'Climb to the flag';
  return isOpen ? 'Slip under the seesaw' : 'Push or grip the crate onto the seesaw';
}

/** Bricks, with the walls' shadows on them. */
function drawBackWall(pen: Pen): void {
  pen.box({ ...INSIDE, colour: '#17223b' });
  for (let row = 0; row < 16; row++) {
    for (let column = 0; column < 7; column++) {
      if ((row * 5 + column * 3 + row * column) % 4 !== 0) continue;
      const place = at(-32.5 + 10 * column + 5 * (row % 2), -35.6 + 4.75 * row);
      pen.box({ ...place, width: 9.2 * MM, height: 4 * MM, colour: '#1b2846' });
    }
  }
  for (const { x, y, width, height } of [...WALLS, ICE]) {
    pen.box({ x: x + 0.5 * MM, y: y - 0.7 * MM, width, height, colour: '#0d1426' });
  }
  const tray = at(SEESAW.pivot.x / MM + 11, 21.5);
  const arrow = [at(-1.5, 0), at(0, -1.5), at(1.5, 0)];
  pen.path({ ...tray, points: arrow, colour: PALE, opacity: 0.35, lineWidth: 0.5 * MM });
}

function drawPads(pen: Pen, { time, phase }: Game): void {
  const ring = { colour: 'transparent', lineWidth: 0.4 * MM };
  pen.circle({ ...START, ...ring, outline: PALE, opacity: phase === 'away' ? 1 : 0.4 });
  const glow = GOAL.radius * (1.25 + 0.15 * Math.sin(3 * time));
  pen.circle({ ...GOAL, radius: glow, colour: GREEN, opacity: 0.16 });
  const foot = { x: GOAL.x - 1.8 * MM, y: -4 * MM };
  const wave = 0.4 * Math.sin(5 * time);
  pen.polygon({ ...foot, points: [at(0, 9), at(5.2, 7 + wave), at(0, 5)], colour: GREEN });
  pen.path({ ...foot, points: [at(0, 0), at(0, 9)], colour: PALE, lineWidth: 0.5 * MM });
}

function drawStars(pen: Pen, { time, takenAt }: Game): void {
  STARS.forEach((star, index) => {
    if (takenAt[index] < Infinity) return drawSparks(pen, star, time - takenAt[index], 8 * MM);
    pen.circle({ ...star, radius: 3.2 * MM, colour: GOLD, opacity: 0.12 });
    pen.polygon({ ...star, points: STAR, angle: 0.25 * Math.sin(2 * time + index), colour: GOLD });
  });
}

function drawSparks(pen: Pen, from: Vector, age: number, reach: number): void {
  const share = age / SPARKS_S;
  if (!(share >= 0 && share < 1)) return;
  for (let spark = 0; spark < 14; spark++) {
    const flown = reach * Math.sqrt(share) * (spark % 2 === 0 ? 1 : 0.6);
    const [x, y] = [
      from.x + flown * Math.cos(0.45 * spark),
      from.y + flown * Math.sin(0.45 * spark),
    ];
    pen.circle({ x, y, radius: 0.07 * reach * (1 - share), colour: GOLD });
  }
}

/** Glints on the ice, and bubbles in the mud. */
function drawGround(pen: Pen, time: number): void {
  for (const along of [-11, -9.5, -1, 7, 8.5]) {
    const glint = { x: ICE.x + along * MM, y: ICE.y, points: [at(-0.6, -0.7), at(0.6, 0.7)] };
    pen.path({ ...glint, colour: '#ffffff', lineWidth: 0.35 * MM });
  }
  for (let bubble = 0; bubble < 12; bubble++) {
    const risen = (0.13 * time + 0.618 * bubble) % 1;
    const [x, y] = [(-34 + 6.2 * bubble) * MM, MUD.y + (risen - 0.55) * 0.75 * MUD.height];
    const opacity = 0.5 * Math.sin(Math.PI * risen);
    pen.circle({ x, y, radius: (0.3 + 0.4 * risen) * MM, colour: '#d9ab74', opacity });
  }
}
