/** Runs an answer to a task in space, and judges its forces. */
import { TICK_S } from '../../../core/time.ts';
import { SI_UNITS } from '../explain.ts';
import { failureOf, finding, type Finding } from '../findings.ts';
import { Probe, type Answer } from '../probe.ts';
import type { Values } from '../tasks.ts';
import { inMillimetres } from './comparison.ts';
import { diagnoseSolid } from './diagnose.ts';
import { OUTWARDS } from './guesses.ts';
import { lengthOf, minus, scaled, ZERO, type Solid, type Triple } from './laws.ts';
import { watchingLibrary } from './library-use.ts';
import { routeThrough, type Route } from './route.ts';
import { boxStrokes, sphereStrokes } from './strokes.ts';
import { solidOf, type SolidTask } from './tasks.ts';

/** Throws what the scene threw. */
export async function judgeSolid(
  answer: Answer,
  task: SolidTask,
  values: Values,
): Promise<Finding[]> {
  const solid = solidOf(task, values);
  const strokes = (task.solid === 'sphere' ? sphereStrokes : boxStrokes)(solid.half);
  const route = routeThrough(strokes, solid);
  const [forces, usesLibrary] = await Probe.run(answer, (probe) =>
    watchingLibrary(() => follow(probe, route)),
  );
  if (usesLibrary) {
    const advice = 'The task is to work out the force yourself.';
    return [finding('uses-library', `it calls HapticProxy from tactum/touch. ${advice}`)];
  }
  if (forces.every((force) => lengthOf(force) === 0)) return [noForce(answer, task)];
  return [...diagnoseSolid({ task, solid, route, forces }), ...(await tryCentre(answer, solid))];
}

function noForce({ control }: Answer, { solid, hasProxy }: SolidTask): Finding {
  const sentences = [
    `the handle felt nothing in or around the ${solid}.`,
    `See that step calls ${control}.push({ force }), with a force that is not 0.`,
    hasProxy
      ? `${control}.position is one object that changes, so give the proxy a copy of it.`
      : OUTWARDS,
    SI_UNITS,
  ];
  return finding('no-force', sentences.join(' '));
}

/** The force at the servo in each tick, N. */
function follow(probe: Probe, { places }: Route): Triple[] {
  return places.map((place, tick) => {
    probe.step(place, scaled(minus(place, places[tick - 1] ?? place), 1 / TICK_S));
    const { force } = probe.render();
    return [force[0], force[1], force[2]];
  });
}

/** No direction leads out of the very centre sooner than its opposite, so any force is right there. */
async function tryCentre(answer: Answer, solid: Solid): Promise<Finding[]> {
  const above = [0, 2 * solid.half[1], 0];
  try {
    await Probe.run(answer, (probe) => follow(probe, routeThrough([[above, ZERO, above]], solid)));
    return [];
  } catch (thrown) {
    const seen = `on the way straight down to ${inMillimetres(solid.centre)} it stopped`;
    const advice = 'The distance from the centre is 0 there, so test for that before you use it.';
    return [finding('fails-at-centre', `${seen}: ${failureOf(thrown)}. ${advice}`)];
  }
}
