/** The mistakes that students make in each lab, and all that the check may say of each. */
import { describe, expect, test } from 'vitest';
import { linearAxis, number } from '../../index.ts';
import { checkAnswer } from './index.ts';

const { abs, cos, exp, max, min, PI, sign } = Math;
const sine = (turns) => Math.sin(2 * PI * turns);

/** `law` gets x, v, and the newest contact with a surface at `at`. */
const answer = (law, at = 0.015) => ({
  controls: { handle: linearAxis({ travel: 0.1 }) },
  start({ dt }) {
    const contact = { t: 0, speed: 0, count: 0, clock: 0 };
    let wasInside = false;
    return {
      step({ handle }) {
        const { position: x, velocity: v } = handle;
        if (x > at && !wasInside)
          Object.assign(contact, { t: 0, speed: v, count: contact.count + 1 });
        wasInside = x > at;
        handle.push({ force: law(x, v, contact) });
        contact.t += dt;
        contact.clock += dt;
      },
    };
  },
});

const wall = (x, at = 0.015, k = 1000) => min(0, -k * (x - at));
const inside = (x, force) => (x > 0.015 ? force : 0);
const hard = (ring) => (x, v, contact) => wall(x, 0.015, 400) + (x > 0.015 ? ring(contact, v) : 0);
const ring = ({ t, speed }) => -10 * speed * exp(-t / 0.025) * sine(60 * t);
const hill = (x, width = 0.03) => (abs(x) < width / 2 ? 0.8 * sine(x / width) : 0);
const hills = (x, at = 0.02, width = 0.03) => hill(x + at, width) - hill(x - at, width);

/** No cause is named: only where the force differs. */
const PLAIN = 'wrong-law';
const REVERSED = 'wrong-sign: the force is reversed';
const times = (words, subject = 'the force') =>
  `wrong-law: the shape is right, but ${subject} is ${words}`;
const actsAs = (words) => `wrong-law: it acts as if ${words}`;
const law = (words) => `wrong-law: ${words}`;
const SILENT = law('nothing rings after an impact');
const STUCK = 'transient-restarts: its sine gets the same angle in every tick';

// prettier-ignore
const MISTAKES = {
  spring: [
    ['no minus', (x) => 100 * x, REVERSED],
    ['another gain', (x) => -60 * x, times('1.67 times too weak')],
    ['a huge gain', (x) => -7000 * x, times('70 times too strong')],
    ['N/mm', (x) => -0.1 * x, 'wrong-units: the force is 1000 times too weak'],
    ['x in cm', (x) => -100 * (100 * x), 'wrong-units: the force is 100 times too strong'],
    ['1 mm out', (x) => -100 * (x - 0.001), actsAs('position were 1 mm, and not 0 mm')],
    ['offset and gain', (x) => -200 * (x + 0.01), actsAs('position were −10 mm'), law('the force is also 2 times too strong')],
    ['one side', (x) => min(0, -100 * x), law('it pushes back only on the right')],
    ['abs', (x) => -100 * abs(x), 'wrong-sign: it pushes the same way on both sides'],
    ['sign of x', (x) => -2 * sign(x), law('the force does not grow with the distance')],
    ['no x', () => -100, law('the force is the same whatever the handle does')],
    ['v for x', (x, v) => -100 * v, law('there is a force only while the handle moves')],
    ['added damping', (x, v) => -100 * x - 2 * v, law('it has 2 N·s/m of damping')],
    ['a clamp', (x) => max(-3.5, min(3.5, -100 * x)), PLAIN],
    ['a dead band', (x) => (abs(x) < 0.002 ? 0 : -100 * x), PLAIN],
    ['nothing', () => 0, 'no-force: the handle felt nothing'],
  ],
  wall: [
    ['1 mm far', (x) => wall(x, 0.016), actsAs('position were 16 mm, and not 15 mm')],
    ['1 mm near', (x) => wall(x, 0.014), actsAs('position were 14 mm')],
    ['0.2 mm far', (x) => wall(x, 0.0152), actsAs('position were 15.2 mm')],
    ['damped, 1 mm far', (x, v) => (x > 0.016 ? min(0, wall(x, 0.016) - 5 * v) : 0), actsAs('position were 16 mm')],
    ['at 0', (x) => wall(x, 0), actsAs('position were 0 mm')],
    ['x + position', (x) => wall(x, -0.015), actsAs('position were −15 mm')],
    ['out of reach', (x) => wall(x, 0.05), law('there is no force until x is about 0.05 m')],
    ['position in mm', (x) => wall(x, 15), 'wrong-units: there is no force until x is about 15 m'],
    ['offset and gain', (x) => wall(x, 0.005, 250), actsAs('position were 5 mm'), law('the force is also 4 times too weak')],
    ['another gain', (x) => wall(x, 0.015, 900), times('1.11 times too weak')],
    ['N/mm', (x) => wall(x, 0.015, 1), 'wrong-units: the force is 1000 times too weak'],
    ['no minus', (x) => -wall(x), REVERSED],
    ['< for >', (x) => (x < 0.015 ? 15 - 1000 * x : 0), 'wrong-sign: the wall fills the wrong side'],
    ['no condition', (x) => 15 - 1000 * x, 'wall-pulls: it acts on both sides'],
    ['depth from 0', (x) => inside(x, -1000 * x), law('the force jumps at the surface')],
    ['no depth', (x) => inside(x, -3), law('the force does not grow with the depth')],
    ['two walls', (x) => wall(x) - wall(-x), law('there is a second wall on the left')],
    ['sticky', (x, v) => inside(x, wall(x) - 5 * v), 'wall-pulls'],
    ['overdamped', (x, v) => inside(x, min(0, wall(x) - 30 * v)), law('it has 30 N·s/m of damping, over the 10')],
    ['damped outside', (x, v) => wall(x) - 2 * v, law('it has 2 N·s/m of damping outside the wall')],
    ['damping reversed', (x, v) => inside(x, min(0, wall(x) + 5 * v)), 'wrong-sign: the damping helps the motion'],
    ['two positions', (x) => inside(x, wall(x, 0.014)), PLAIN],
    ['a clamp', (x) => max(-3.2, wall(x)), PLAIN],
    ['depth squared', (x) => -(wall(x) ** 2) / 25, PLAIN],
  ],
  damper: [
    ['no minus', (x, v) => 4 * v, REVERSED],
    ['another gain', (x, v) => -2 * v, times('2 times too weak')],
    ['no division by dt', (x, v) => -0.004 * v, 'wrong-units: the force is 1000 times too weak'],
    ['x for v', (x) => -4 * x, law('the force follows the position x')],
    ['sign of v', (x, v) => -4 * sign(v), law('the force does not grow with the speed')],
    ['abs', (x, v) => -4 * abs(v), 'wrong-sign: it pushes the same way in both directions'],
    ['drag', (x, v) => -13 * v * abs(v), law('the force grows with the square of the speed')],
    ['one way', (x, v) => -4 * max(v, 0), law('it resists only motion to the right')],
    ['a spring left in', (x, v) => -4 * v - 2 * x, PLAIN],
    ['a wide dead band', (x, v) => (abs(v) < 0.03 ? 0 : -4 * v), PLAIN],
  ],
  friction: [
    ['no minus', (x, v) => 0.3 * sign(v), REVERSED],
    ['times g', (x, v) => -0.3 * 9.81 * sign(v), times('9.81 times too strong')],
    ['no sign', (x, v) => -0.3 * v, law('the force grows with the speed')],
    ['no v', () => -0.3, law('the force is the same whatever the handle does')],
    ['sign of x', (x) => -0.3 * sign(x), law('the force follows the position x')],
    ['no else', (x, v) => (v > 0 ? -0.3 : 0), law('it resists only motion to the right')],
    ['too smooth', (x, v) => -0.3 * Math.tanh(v / 0.02), PLAIN],
    ['added damping', (x, v) => -0.3 * sign(v) - v, PLAIN],
  ],
  hardSurface: [
    ['a plain wall', hard(() => 0), SILENT],
    ['a damped wall', hard((_, v) => -2 * v), SILENT],
    ["the last lab's wall", (x) => wall(x), times('2.5 times too strong')],
    ['no wall', (x, v, contact) => inside(x, ring(contact)), law('there is a force only while the handle moves')],
    ['t set back', hard((_, v) => ring({ t: 0, speed: v })), STUCK],
    ['dt for t', hard(({ speed }) => ring({ t: 0.001, speed })), STUCK],
    ['t in ticks', hard(({ t, speed }) => ring({ t: 1000 * t, speed })), SILENT],
    ['t never set back', hard(({ clock, speed }) => ring({ t: clock, speed })), SILENT],
    ['only once', hard((c) => (c.count === 1 ? ring(c) : 0)), law('it rings at the first impact, and never again')],
    ['no minus', hard((c) => -ring(c)), 'wrong-sign: the ringing is reversed'],
    ['no tap', hard((c) => ring(c) / 10), times('10 times too weak', 'the ringing')],
    ['no speed', hard(({ t }) => ring({ t, speed: 1 })), law('the ringing does not grow with the speed')],
    ['the present speed', hard(({ t }, v) => ring({ t, speed: v })), law('the ringing follows the present speed')],
    ['no 2π', hard(({ t, speed }) => -10 * speed * exp(-40 * t) * Math.sin(60 * t)), actsAs('frequency were 9.55 Hz')],
    ['another decay', hard((c) => ring(c) * exp(20 * c.t)), actsAs('decayTime were 0.05 s')],
    ['t times decayTime', hard((c) => ring(c) * exp(39.975 * c.t)), law('the ringing does not die away')],
    ['no minus in e', hard((c) => ring(c) * exp(80 * c.t)), 'does-not-run: a value given to "handle"'],
    ['cos', hard(({ t, speed }) => -10 * speed * exp(-40 * t) * cos(120 * PI * t)), law('the ringing starts at its peak')],
    ['no sine', hard(({ t, speed }) => -10 * speed * exp(-40 * t)), law('the tap dies away without swinging')],
    ['a slow clock', hard(({ t, speed }) => ring({ t: t / 2, speed })), PLAIN],
    ['1 mm far', (x, v, c) => wall(x, 0.016, 400) + inside(x, ring(c)), actsAs('position were 16 mm')],
    ['no condition', (x, v, c) => 6 - 400 * x + ring(c), 'wall-pulls: it acts on both sides'],
  ],
  bumpAndValley: [
    ['swapped', (x) => -hills(x), REVERSED],
    ['no force value', (x) => hills(x) / 0.8, times('1.25 times too strong')],
    ['no valley', (x) => hill(x + 0.02), law('the valley is missing')],
    ['no bump', (x) => -hill(x - 0.02), law('the bump is missing')],
    ['two bumps', (x) => hill(x + 0.02) + hill(x - 0.02), 'wrong-sign: the valley is a second bump'],
    ['1 mm far', (x) => hills(x, 0.021), actsAs('position were 21 mm, and not 20 mm')],
    ['half as wide', (x) => hills(x, 0.02, 0.015), actsAs('width were 15 mm, and not 30 mm')],
    ['lengths in mm', (x) => hills(x, 20, 30), 'wrong-units: there is no force until x is about 5 m'],
    ['no window', (x) => 0.8 * sine((x + 0.02) / 0.03), PLAIN],
    ['both moved right', (x) => hills(x - 0.001), PLAIN],
  ],
  texture: [
    ['a minus', (x) => -0.3 * sine(x / 0.005), REVERSED],
    ['no force value', (x) => sine(x / 0.005), times('3.33 times too strong')],
    ['no 2π', (x) => 0.3 * Math.sin(x / 0.005), actsAs('wavelength were 31.4 mm')],
    ['π for 2π', (x) => 0.3 * sine(x / 0.01), actsAs('wavelength were 10 mm')],
    ['wavelength in mm', (x) => 0.3 * sine(x / 5), 'wrong-units: it acts as if wavelength were 5 m'],
    ['x in mm', (x) => 0.3 * sine(x / 0.000005), 'wrong-units: it acts as if wavelength were 0.005 mm'],
    ['cos', (x) => 0.3 * cos((2 * PI * x) / 0.005), law('the grating is a quarter of a wavelength out')],
    ['damping stripes', (x, v) => -v * max(0, sign(sine(x / 0.005))), law('there is a force only while the handle moves')],
    ['time for x', (x, v, { clock }) => 0.3 * sine(clock / 0.005), PLAIN],
    ['a square wave', (x) => 0.3 * sign(sine(x / 0.005)), PLAIN],
  ],
};

/** A finding's mistake, and its words between the heading and the figures. */
function claimOf({ mistake, message }) {
  const words = message.replace(/^[^:]*/, '').replace(/: at x = .*/, '');
  return mistake + words;
}

describe.each(Object.keys(MISTAKES))('%s', (lab) => {
  test.each(MISTAKES[lab])('%s', async (_, force, ...claims) => {
    const said = (await checkAnswer(lab, answer(force))).map(claimOf);
    const starts = said.map((claim, at) => {
      return claims[at]?.includes(':') ? claim.slice(0, claims[at].length) : claim;
    });
    expect(starts).toEqual(claims);
  });
});

test("a teacher's position is the one that an offset is measured from", async () => {
  const [{ message }] = await checkAnswer(
    'wall',
    answer((x) => wall(x)),
    { position: -0.01 },
  );
  expect(message).toContain('as if position were 15 mm, and not −10 mm');
});

test("a default that is thousands of times off is not replaced by the task's", async () => {
  const scene = {
    controls: { handle: linearAxis({ travel: 0.1 }) },
    params: { stiffness: number({ default: 0.03, min: 0, max: 500 }) },
    start: ({ params }) => ({ step: ({ handle }) => handle.spring({ at: 0, ...params }) }),
  };
  expect((await checkAnswer('spring', scene))[0].message).toContain('3330 times too weak');
});
