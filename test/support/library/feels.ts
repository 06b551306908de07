import { createFeel, FEEL, KICK, TABLE, WALL } from '../../../src/core/feel.ts';

/** A Feel with any of its terms, around `centre`, m. `isLongest` gives it all of them. */
export function randomFeel(random, dimensions, centre, maxForce, isLongest = false) {
  const feel = createFeel();
  const signed = (size) => random.between(-size, size);
  const has = () => isLongest || random.between(0, 1) < 0.6;
  const some = (low, high) => (has() ? random.between(low, high) : 0);
  const vector = (size) => Array.from({ length: dimensions }, () => signed(size));
  feel[FEEL.gain] = random.between(0.5, 1);
  feel[FEEL.maxForce] = maxForce;
  feel.set(vector(0.3 * maxForce), FEEL.bias);
  vector(0.004).forEach((away, axis) => (feel[FEEL.anchor + axis] = centre[axis] + away));
  feel[FEEL.stiffness] = some(-50, 200);
  feel[FEEL.damping] = some(0, 4);
  feel[FEEL.friction] = some(0.05, 0.6);
  feel[FEEL.wallCount] = isLongest ? 4 : Math.floor(random.between(0, 5));
  for (let wall = 0; wall < feel[FEEL.wallCount]; wall++) {
    const at = FEEL.walls + wall * WALL.size;
    const direction = vector(1);
    const normal = direction.map((each) => each / Math.hypot(...direction));
    feel.set(normal, at + WALL.normal);
    feel[at + WALL.offset] = normal.reduce((sum, n, axis) => sum + n * centre[axis], signed(0.001));
    feel[at + WALL.speed] = some(-0.03, 0.03);
    feel[at + WALL.stiffness] = random.between(100, 3000);
    feel[at + WALL.damping] = some(0, 5);
  }
  for (const at of [FEEL.kicks, FEEL.kicks + KICK.size].filter(has)) {
    feel[at + KICK.id] = Math.ceil(random.between(0, 255));
    feel.set(vector(0.4 * maxForce), at + KICK.force);
    feel[at + KICK.decayTime] = random.between(0.003, 0.1);
    feel[at + KICK.frequency] = some(10, 300);
  }
  if (!has()) return feel;
  const count = isLongest ? 32 : Math.floor(random.between(2, 33));
  feel[FEEL.table + TABLE.count] = count;
  feel[FEEL.table + TABLE.repeat] = has() ? 1 : 0;
  feel[FEEL.table + TABLE.from] = feel[FEEL.table + TABLE.repeat] ? 0 : centre[0] + signed(0.002);
  feel[FEEL.table + TABLE.spacing] = random.between(0.0001, 0.001);
  for (let point = 0; point < count; point++) {
    feel[FEEL.table + TABLE.forces + point] = signed(0.3 * maxForce);
  }
  return feel;
}
