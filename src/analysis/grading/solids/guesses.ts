/** The usual mistakes in a solid's size, place and law. One is named only if it gives every force at rest. */
import { figure } from '../comparison.ts';
import { explainFactor, SI_UNITS } from '../explain.ts';
import { finding, type Finding } from '../findings.ts';
import { factorOf } from '../fit.ts';
import { inMillimetres, type SolidComparison } from './comparison.ts';
import { AXES, depthsOf, FACE_OF_ENTRY, isInBox, lengthOf, NEAREST_FACE } from './laws.ts';
import { minus, penalty, radial, scaled, SPHERE, ZERO, type Law, type Solid } from './laws.ts';

type Cause = readonly [mistake: Finding['mistake'], what: string, advice: string];

/** Something that an answer may have used, and why that is wrong, if it is. */
type Guess<Used> = readonly [used: Used, cause?: Cause];

export const OUTWARDS =
  'The force on the hand points out of the solid, as does the normal of a wall.';

export const REMEMBER =
  'Keep the proxy from one tick to the next, and hold it on its face however deep the handle goes.';

const NORMALISE = 'Divide the offset from the centre by its length, s, to get the direction.';

const ALL_AXES = penalty((offset, half) =>
  isInBox(offset, half)
    ? depthsOf(offset, half).map((depth, axis) => depth * Math.sign(offset[axis]))
    : ZERO,
);

/** The sphere's force at its right size, but along the line from the origin. */
const FROM_ORIGIN: Law = (solid, places, ticks) =>
  SPHERE(solid, places, ticks).map((force, index) => {
    const place = places[ticks[index]];
    return scaled(place, lengthOf(force) / lengthOf(place) || 0);
  });

/** A proxy that is wherever the handle last was outside the box. */
const LAST_FREE_PLACE: Law = ({ centre, half, stiffness }, places, ticks) => {
  let [free] = places;
  const proxies = places.map((place) => {
    if (!isInBox(minus(place, centre), half)) free = place;
    return free;
  });
  return ticks.map((tick) => scaled(minus(proxies[tick], places[tick]), stiffness));
};

/** For each task, laws that are mistaken for its own. */
const WRONG_LAWS: Readonly<Record<string, readonly Guess<Law>[]>> = {
  sphere: [
    [
      radial((radius, s) => Math.max(0, radius - s) * s),
      ['not-normalised', 'the force is multiplied by the distance from the centre', NORMALISE],
    ],
    [
      radial((radius, s) => Math.max(0, radius - s) / s),
      ['not-normalised', 'the force is divided by the distance once too often', NORMALISE],
    ],
    [
      radial((radius, s) => (Math.max(0, radius - s) * s) / radius),
      ['not-normalised', 'the offset is divided by the radius', NORMALISE],
    ],
    [
      radial((radius, s) => Math.max(0, radius - s ** 2) / s),
      ['wrong-law', 'it uses the square of the distance as s', 'Take the square root.'],
    ],
    [
      FROM_ORIGIN,
      [
        'wrong-centre',
        'it pushes away from the origin',
        'Subtract the centre for the direction too.',
      ],
    ],
    [
      radial((radius, s) => radius - s),
      ['force-outside', 'it also pulls the handle in', 'Give a force only where s < radius.'],
    ],
    [
      radial((radius, s) => Math.min(0, radius - s)),
      ['wrong-sign', 'the sphere is hollow, and solid outside', OUTWARDS],
    ],
    [
      radial((radius, s) => (s < radius ? s : 0)),
      ['wrong-law', 'the force grows with s', 'It must grow with the depth, radius − s.'],
    ],
  ],
  box: [
    [
      ALL_AXES,
      ['wrong-face', 'it pushes along all three axes at once', 'Use only the least of the depths.'],
    ],
  ],
  proxy: [
    [NEAREST_FACE, ['pops-through', 'it pushes the handle out of the nearest face', REMEMBER]],
    [FACE_OF_ENTRY, ['pops-through', 'it lets go when the handle leaves the far face', REMEMBER]],
    [
      LAST_FREE_PLACE,
      [
        'proxy-sticks',
        'it stays where the handle last was outside',
        'Put it on the face, let it slide there, and hold it even beyond the far face.',
      ],
    ],
  ],
};

/** The task's solid, and those that a slip makes of it. */
function solidsFor({ trial, expected }: SolidComparison): Guess<Solid>[] {
  const { task, solid, route, forces } = trial;
  const { centre, half } = solid;
  const [whole, part] = task.solid === 'sphere' ? ['diameter', 'radius'] : ['side', 'half side'];
  const reach = `The surface lies one ${part} from the centre, and a ${whole} is twice that.`;
  const subtract = `Subtract the centre, ${inMillimetres(centre)}, from the handle's position.`;
  const sized = (factor: number): Solid => ({ ...solid, half: scaled(half, factor) });
  const itIs = (words: string): string => `it acts as if the ${task.solid} were ${words}`;
  // The first press is a light one, so the extra force there tells how far out the surface lies.
  const press = route.rests.find((tick) => lengthOf(expected[tick]) > 0) ?? 0;
  const extra = (lengthOf(forces[press]) - lengthOf(expected[press])) / solid.stiffness;
  const margin = `${figure(1000 * Math.abs(extra))} mm too far ${extra > 0 ? 'out' : 'in'}`;
  return [
    [solid],
    [sized(2), ['wrong-size', itIs('twice as large'), reach]],
    [sized(0.5), ['wrong-size', itIs('half as large'), reach]],
    [{ ...solid, centre: ZERO }, ['wrong-centre', itIs('at the origin'), subtract]],
    [
      { ...solid, centre: scaled(centre, -1) },
      ['wrong-centre', itIs('on the other side of the origin'), subtract],
    ],
    ...[1000, 100].flatMap((slip) =>
      [centre, scaled(centre, slip)].map((at): Guess<Solid> => [
        { ...sized(slip), centre: at },
        ['wrong-units', itIs(`${slip} times as large`), SI_UNITS],
      ]),
    ),
    [
      { ...solid, half: half.map((each) => each + extra) },
      ['wrong-size', `its surface lies ${margin}`, 'Take the handle as a point, with no radius.'],
    ],
  ];
}

/** Empty if no guess gives the answer's forces. `seen` says where they are off. */
export function guessMistakes(comparison: SolidComparison, seen: string): Finding[] {
  const { task, route, forces } = comparison.trial;
  const { places, rests } = route;
  const evidence = rests.flatMap((tick, rest) =>
    AXES.map((axis) => ({ state: { rest, axis }, force: forces[tick][axis] })),
  );
  const laws = [...task.laws.map((law): Guess<Law> => [law]), ...WRONG_LAWS[task.name]];
  for (const [solid, ofSolid] of solidsFor(comparison)) {
    const fits = laws.flatMap(([law, ofLaw]) => {
      const guessed = law(solid, places, rests);
      const factor = factorOf(evidence, ({ rest, axis }) => guessed[rest][axis], {});
      return factor === undefined ? [] : { ofLaw, factor, misfit: Math.abs(Math.log(factor ** 2)) };
    });
    if (fits.length === 0) continue;
    // Two laws may differ only by a factor.
    const [{ ofLaw, factor }] = fits.sort((a, b) => a.misfit - b.misfit);
    const causes = [ofSolid, ofLaw].filter((cause) => cause !== undefined);
    return [
      ...causes.map(([mistake, what, advice], index) =>
        finding(mistake, `${what}${index === 0 ? `: ${seen}` : ''}. ${advice}`),
      ),
      ...explainFactor({ subject: 'the force', seen }, factor, causes.length > 0, OUTWARDS),
    ];
  }
  return [];
}
