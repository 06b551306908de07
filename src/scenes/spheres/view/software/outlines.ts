/** The room, the rings and the cursor's marks, as lines and flat shapes. */
import { Vector3 } from 'three';
import { COLOURS, drawArrow, drawDisc } from '../../../../view.ts';
import type { CursorMarker, Rings } from '../markers.ts';
import { GRID_CELLS, WIRE_COLOUR } from '../room.ts';
import { circleOf, type Lens } from './lens.ts';

const [AMBER, , BLUE] = COLOURS.series;
const WIRE_PX = 1.3;

/** The signs of x and z at each corner, in order round the box. */
const CORNERS = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];

const white = (opacity: number): string => `rgb(255 255 255 / ${opacity})`;

function squareOf(side: number, y: number): Vector3[] {
  return CORNERS.map(([x, z]) => new Vector3((x * side) / 2, y, (z * side) / 2));
}

export function drawFloor(lens: Lens, boxSize: number): void {
  const [top, bottom] = [0, -0.026].map((y) => squareOf(1.03 * boxSize, y * boxSize));
  top.forEach((corner, at) => {
    const next = (at + 1) % 4;
    lens.fill([corner, top[next], bottom[next], bottom[at]], '#0c1424');
  });
  lens.fill(top, '#1a2540');
  lens.fill(squareOf(boxSize, 0), '#324368');
  const half = boxSize / 2;
  for (let line = 1; line < GRID_CELLS; line++) {
    const at = (line * boxSize) / GRID_CELLS - half;
    lens.stroke([new Vector3(at, 0, -half), new Vector3(at, 0, half)], '#485c86', 1);
    lens.stroke([new Vector3(-half, 0, at), new Vector3(half, 0, at)], '#485c86', 1);
  }
}

/** The edges of the walls that face the camera are in front of the balls, and the rest behind. */
export function drawWires(lens: Lens, boxSize: number, inFront: boolean): void {
  const [low, high] = [0, boxSize].map((y) => squareOf(boxSize, y));
  const faces = low.map((corner, at) => {
    const middle = corner.clone().lerp(low[(at + 1) % 4], 0.5);
    return middle.dot(lens.camera.position) > middle.lengthSq();
  });
  const draw = (from: Vector3, to: Vector3): void => lens.stroke([from, to], WIRE_COLOUR, WIRE_PX);
  faces.forEach((isFacing, at) => {
    const next = (at + 1) % 4;
    if (isFacing === inFront) for (const ends of [low, high]) draw(ends[at], ends[next]);
    if ((isFacing || faces[next]) === inFront) draw(low[next], high[next]);
  });
}

export function drawRings(lens: Lens, { group, rings, burst }: Rings): void {
  if (!group.visible) return;
  const band = (centre: Vector3, radius: number, inner: number): Vector3[] => [
    ...circleOf(centre, radius),
    ...circleOf(centre, inner * radius).reverse(),
  ];
  for (const { position, scale } of rings) {
    const rim = circleOf(position, scale.x);
    lens.fill(rim, `${BLUE}48`);
    lens.fill(band(position, scale.x, 0.88), BLUE);
    lens.fill([...rim, ...circleOf(position, scale.x, scale.y / 2).reverse()], `${BLUE}30`);
  }
  const { opacity } = burst.material;
  if (opacity > 0) lens.fill(band(burst.position, burst.scale.x, 0.85), white(opacity));
}

/** On the floor, from wall to wall. */
export function drawGuides(lens: Lens, { ball }: CursorMarker, boxSize: number): void {
  const [{ x, z }, half] = [ball.position, boxSize / 2];
  lens.stroke([new Vector3(x, 0, -half), new Vector3(x, 0, half)], white(0.25), 1);
  lens.stroke([new Vector3(-half, 0, z), new Vector3(half, 0, z)], white(0.25), 1);
}

/** All that shows through the balls. */
export function drawCursorMarks(lens: Lens, { ball, halo, foot, arrow, head }: CursorMarker): void {
  const { pen } = lens;
  const [centre, tail, tip] = [0, 1, 2].map(() => ({ x: 0, y: 0, radius: 0 }));
  if (!lens.see(ball.position, ball.scale.x, centre)) return;
  const under = ball.position.clone().setY(Math.max(0, ball.position.y - ball.scale.x));
  lens.stroke([under, foot.position], white(0.45), 1);
  lens.stroke(circleOf(foot.position, 0.9 * foot.scale.x), white(0.8), 0.2 * centre.radius);
  drawDisc(pen, centre, centre.radius, white(0.45));
  if (halo.visible) {
    const radius = (0.9 * centre.radius * halo.scale.x) / ball.scale.x;
    pen.lineWidth = radius / 4.5;
    pen.beginPath();
    pen.arc(centre.x, centre.y, radius, 0, 2 * Math.PI);
    pen.stroke();
  }
  if (!arrow.visible) return;
  lens.see(arrow.localToWorld(new Vector3(0, 1, 0)), 1, tail);
  if (lens.see(head.localToWorld(new Vector3(0, 0.5, 0)), 1, tip)) {
    drawArrow(pen, tail, tip, AMBER, Math.max(2, 0.32 * centre.radius));
  }
}
