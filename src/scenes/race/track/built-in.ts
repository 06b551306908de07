import { maths } from '../../../index.ts';
import type { TrackData, TrackPoint } from '../../../tracks/index.ts';
import { nearestTurn, wrap } from '../maths.ts';

/** A corner of a polygon, and the radius of the arc that rounds it: x, y and radius in m. */
type Corner = readonly [number, number, number];

/** The points of an arc are about this far apart, m. */
const ARC_STEP = 3;

/** A circuit of straights and arcs. It starts midway between its last corner and its first. */
export function roundedCircuit(name: string, width: number, corners: readonly Corner[]): TrackData {
  const at = (x: number, y: number): TrackPoint => ({ x, y, left: width / 2, right: width / 2 });
  const cornerAt = (index: number): Corner => corners[wrap(index, corners.length)];
  const arcs = corners.flatMap(([x, y, radius], index) => {
    const [[fromX, fromY], [toX, toY]] = [cornerAt(index - 1), cornerAt(index + 1)];
    const entry = maths.atan2(y - fromY, x - fromX);
    const turn = nearestTurn(maths.atan2(toY - y, toX - x) - entry);
    const early = radius * maths.tan(Math.abs(turn) / 2);
    const toCentre = Math.sign(turn) * radius;
    const centreX = x - early * maths.cos(entry) - toCentre * maths.sin(entry);
    const centreY = y - early * maths.sin(entry) + toCentre * maths.cos(entry);
    const steps = Math.ceil((radius * Math.abs(turn)) / ARC_STEP);
    return Array.from({ length: steps + 1 }, (_, step) => {
      const heading = entry + (turn * step) / steps;
      return at(centreX + toCentre * maths.sin(heading), centreY - toCentre * maths.cos(heading));
    });
  });
  const [first, last] = [arcs[0], arcs[arcs.length - 1]];
  return { name, points: [at((first.x + last.x) / 2, (first.y + last.y) / 2), ...arcs] };
}

// prettier-ignore
export const BUILT_IN_TRACKS = {
  // Wide and flowing, for a first lap.
  meadow: roundedCircuit('Meadow', 14, [
    [330, 0, 55], [350, 170, 45], [235, 215, 50], [165, 115, 42], [70, 135, 55],
    [-15, 225, 40], [-110, 150, 60], [-85, 0, 50],
  ]),
  // Tight and technical, with two hairpins.
  orchard: roundedCircuit('Orchard', 11, [
    [-130, 0, 24], [-150, 150, 22], [-80, 160, 22], [-75, 60, 19], [-15, 60, 19], [-5, 135, 28],
    [70, 185, 30], [165, 160, 20], [150, 105, 18], [75, 105, 17], [80, 55, 17], [165, 55, 22],
    [160, 0, 22],
  ]),
  // Long straights into heavy braking, with a chicane and a run of fast bends.
  ridge: roundedCircuit('Ridge', 14, [
    [560, 0, 32], [585, 105, 45], [480, 175, 70], [520, 330, 48], [400, 410, 75], [290, 310, 85],
    [180, 385, 85], [70, 320, 90], [-90, 420, 42], [-190, 345, 45], [-95, 225, 30],
    [-135, 180, 30], [-215, 130, 60], [-170, 0, 65],
  ]),
  // A figure of eight: the road crosses itself.
  knot: roundedCircuit('Knot', 13, [
    [330, -90, 55], [365, 55, 60], [270, 130, 60], [120, 105, 90], [-70, -115, 55],
    [-200, -95, 50], [-175, 0, 45], [-215, 100, 38], [-90, 135, 55], [70, -90, 70],
  ]),
};
