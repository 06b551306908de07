import { FEEL, TABLE, type Feel } from '../core/feel.ts';
import { scalar, type Scalar } from '../core/scalar.ts';

/** The force of a Feel's table at a position: linear between its points. */
export function tableForce(feel: Feel, { value: position }: Scalar): Scalar {
  const count = feel[FEEL.table + TABLE.count];
  const repeats = feel[FEEL.table + TABLE.repeat] !== 0;
  let place = (position - feel[FEEL.table + TABLE.from]) / feel[FEEL.table + TABLE.spacing];
  if (repeats) place -= Math.floor(place / count) * count;
  let force = 0;
  const isOutside = !repeats && (place < 0 || place > count - 1);
  if (count >= 2 && !isOutside) {
    const index = Math.min(Math.floor(place), count - 1);
    const left = feel[FEEL.table + TABLE.forces + index];
    const right = feel[FEEL.table + TABLE.forces + ((index + 1) % count)];
    force = left + (right - left) * (place - index);
  }
  return scalar(force);
}

/** The work of a Feel's table from its first point to a position, J: the area under its force. */
export function tableWork(feel: Feel, { value: position }: Scalar): Scalar {
  const count = feel[FEEL.table + TABLE.count];
  if (count < 2) return scalar(0);
  const spacing = feel[FEEL.table + TABLE.spacing];
  const repeats = feel[FEEL.table + TABLE.repeat] !== 0;
  const place = (position - feel[FEEL.table + TABLE.from]) / spacing;
  const periods = repeats ? Math.floor(place / count) : 0;
  let area = 0;
  for (let index = 0; index < (repeats ? count : count - 1); index++) {
    const left = feel[FEEL.table + TABLE.forces + index];
    const rise = feel[FEEL.table + TABLE.forces + ((index + 1) % count)] - left;
    const part = Math.min(Math.max(place - periods * count - index, 0), 1);
    if (periods === 0 && part === 0) break;
    area += periods * (left + rise / 2) + part * (left + (rise * part) / 2);
  }
  return scalar(area * spacing);
}
