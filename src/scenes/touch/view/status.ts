import type { Box3 } from 'three';
import { formatFixed, type ViewStatus } from '../../../view.ts';
import type { TouchFrame } from './frame.ts';
import type { Statue } from './statue.ts';

/** @param force On the hand, N. */
export function statusOf(frame: TouchFrame, statue: Statue, force: number): ViewStatus {
  const triangles = { label: 'Triangles', value: statue.triangleCount.toLocaleString('en') };
  const asked = { label: 'Force', value: `${formatFixed(force, 1)} N` };
  const isReady = statue.probe !== undefined && frame.snapshot.ghost !== 'loading';
  const waiting = frame.paused ? 'The model is prepared when you go on.' : 'Preparing the model…';
  return {
    readouts: frame.hideForces ? [triangles] : [triangles, asked],
    note: isReady ? noteOf(frame, statue.box) : waiting,
  };
}

function noteOf({ snapshot, byPerson }: TouchFrame, { min, max }: Box3): string | undefined {
  const { ghost, inPlane, reach = Infinity } = snapshot;
  const extent = Math.max(-min.x, -min.y, max.x, max.y, ...(inPlane ? [] : [-min.z, max.z]));
  if (inPlane && (min.z > 0 || max.z < 0)) return 'The cut misses the model. Change Setback.';
  if (extent > 1.001 * reach) {
    const across = formatFixed(2000 * reach, 0);
    return `The model reaches past the device's ${across} mm. A smaller Size above 0 fits it in.`;
  }
  return ghost === 'enclosed' && byPerson
    ? 'The handle is inside the model. Move it out, and you will feel the surface.'
    : undefined;
}
