/** Paints the knob and what surrounds it. The origin is its middle, and the dial's radius is 1. */
import { COLOURS } from '../../../view.ts';
import { FULL_TORQUE, TURN, type KnobParams } from '../declarations.ts';
import type { Snapshot } from '../dial.ts';

type Pen = CanvasRenderingContext2D;

const KNOB_RADIUS = 0.66;
const RING = 0.87;
const UNLIT = '#2b3750';
const KNURLS = 48;
const COILS = 9;

/** Angles count anticlockwise from straight up. */
function trace(pen: Pen, radius: number, angle: number): void {
  pen.lineTo(-radius * Math.sin(angle), -radius * Math.cos(angle));
}

function stroke(pen: Pen, colour: string, width: number): void {
  Object.assign(pen, {
    strokeStyle: colour,
    lineWidth: width,
    lineCap: 'round',
    lineJoin: 'round',
  });
  pen.stroke();
}

function spoke(pen: Pen, angle: number, [from, to]: number[], colour: string, width: number): void {
  pen.beginPath();
  trace(pen, from, angle);
  trace(pen, to, angle);
  stroke(pen, colour, width);
}

function arc(pen: Pen, radius: number, [from, to]: number[], colour: string, width: number): void {
  pen.beginPath();
  pen.arc(0, 0, radius, -TURN / 4 - from, -TURN / 4 - to, to > from);
  stroke(pen, colour, width);
}

function disc(pen: Pen, radius: number, fill: string | CanvasGradient, y = 0): void {
  pen.beginPath();
  pen.arc(0, y, radius, 0, TURN);
  pen.fillStyle = fill;
  pen.fill();
}

/** The mechanism that the motor imitates. */
export function paintMechanism(
  pen: Pen,
  state: Snapshot,
  params: KnobParams,
  colour: string,
): void {
  const glow = pen.createRadialGradient(0, 0, KNOB_RADIUS, 0, 0, 1.35);
  glow.addColorStop(0, `${colour}30`);
  glow.addColorStop(1, `${colour}00`);
  disc(pen, 1.35, glow);
  disc(pen, 1, '#131c2e');
  arc(pen, 1, [0, TURN], '#27334b', 0.012);
  const { feel, angle } = state;
  if (feel === 'coarse') paintClicks(pen, angle, params.coarseClicks, colour);
  else if (feel === 'fine') paintClicks(pen, angle, params.fineClicks, colour);
  else if (feel === 'stops') paintStops(pen, angle, params.range / 2, colour);
  else if (feel === 'centre') paintSpring(pen, angle, colour);
  else paintWheel(pen, state.wheelAngle, colour);
}

function paintClicks(pen: Pen, angle: number, count: number, colour: string): void {
  const nearest = Math.round((angle * count) / TURN);
  const width = Math.min(0.075, 1.3 / count);
  for (let click = 0; click < count; click++) {
    const isLit = (nearest - click) % count === 0;
    const ends = isLit ? [RING - 0.06, RING + 0.06] : [RING - 0.035, RING + 0.035];
    spoke(pen, (TURN * click) / count, ends, isLit ? colour : '#465779', width);
  }
}

function paintStops(pen: Pen, angle: number, end: number, colour: string): void {
  arc(pen, RING, [end, -end], UNLIT, 0.07);
  arc(pen, RING, [end, Math.min(Math.max(angle, -end), end)], colour, 0.07);
  for (const side of [-1, 1]) {
    const ink = side * angle >= end ? COLOURS.text : '#66758f';
    spoke(pen, side * (end + 0.07), [RING - 0.08, RING + 0.07], ink, 0.07);
  }
}

/** Two springs from a post at the bottom hold a tab on the knob: one stretches, and one shortens. */
function paintSpring(pen: Pen, angle: number, colour: string): void {
  for (const post of [-TURN / 2, TURN / 2]) {
    const steps = 24 * COILS;
    pen.beginPath();
    for (let step = 0; step <= steps; step++) {
      const share = step / steps;
      trace(pen, RING + 0.06 * Math.sin(TURN * COILS * share), angle + (post - angle) * share);
    }
    stroke(pen, colour, 0.022);
  }
  spoke(pen, TURN / 2, [RING - 0.07, RING + 0.07], '#66758f', 0.08);
  spoke(pen, angle, [KNOB_RADIUS, RING + 0.05], COLOURS.text, 0.06);
}

function paintWheel(pen: Pen, angle: number, colour: string): void {
  arc(pen, RING, [0, TURN], '#3a4968', 0.17);
  for (let third = 0; third < 3; third++) {
    const at = angle + (TURN * third) / 3;
    arc(pen, RING, [at - 0.3, at + 0.3], colour, 0.09);
  }
}

/** The grip turns with the knob itself. The mark is the dial's, and stays behind when a stop slips. */
export function paintKnob(pen: Pen, { position, angle }: Snapshot, colour: string): void {
  const shadow = pen.createRadialGradient(0, 0.05, 0.9 * KNOB_RADIUS, 0, 0.05, 1.15 * KNOB_RADIUS);
  shadow.addColorStop(0, 'rgba(0, 0, 0, 0.6)');
  shadow.addColorStop(1, 'rgba(0, 0, 0, 0)');
  disc(pen, 1.15 * KNOB_RADIUS, shadow, 0.05);
  disc(pen, KNOB_RADIUS, lit(pen, '#9aa7bd', '#39445a'));
  for (let knurl = 0; knurl < KNURLS; knurl++) {
    const at = position + (TURN * knurl) / KNURLS;
    spoke(pen, at, [KNOB_RADIUS - 0.06, KNOB_RADIUS - 0.012], 'rgba(16, 23, 37, 0.55)', 0.022);
  }
  disc(pen, KNOB_RADIUS - 0.085, lit(pen, '#eef2f8', '#8793a9'));
  disc(pen, 0.37, lit(pen, '#5b6880', '#dfe5ef'));
  disc(pen, 0.35, '#0b121e');
  spoke(pen, angle, [0.43, 0.52], '#0b121e', 0.085);
  spoke(pen, angle, [0.43, 0.52], colour, 0.05);
}

/** The light comes from the top left. */
function lit(pen: Pen, near: string, far: string): CanvasGradient {
  const shade = pen.createLinearGradient(-0.35, -0.6, 0.35, 0.6);
  shade.addColorStop(0, near);
  shade.addColorStop(1, far);
  return shade;
}

/** An arrow from the mark, the way that the motor pushes. A quarter turn is the full torque. */
export function paintTorque(pen: Pen, angle: number, torque: number): void {
  const length = (TURN / 4) * Math.min(Math.max(torque / FULL_TORQUE, -1), 1);
  if (Math.abs(length) < 0.04) return;
  const [radius, tip, colour] = [1.08, angle + length, COLOURS.text];
  const neck = tip - Math.sign(length) * Math.min(0.09, Math.abs(length));
  arc(pen, radius, [angle, neck], colour, 0.028);
  pen.beginPath();
  trace(pen, radius - 0.05, neck);
  trace(pen, radius, tip);
  trace(pen, radius + 0.05, neck);
  pen.fillStyle = colour;
  pen.fill();
}
