import { createFeel, FEEL, KICK, MAX_KICKS, TABLE, WALL } from '../../../src/core/feel.ts';
import { LAYOUT, SCALE } from '../../../src/devices/hapkit/driver/feel-encoder.ts';
import { FULL_FORCE, SERVO_PERIOD_S } from '../../../src/devices/hapkit/driver/protocol.ts';

/** A Feel message's payload, back in m and N. It throws a RangeError if that is cut short. */
export function decodeFeel(payload: Uint8Array, { metresPerCount, maxForce }) {
  let at = 0;
  const unsigned = (bytes) => {
    if (at + bytes > payload.length) throw new RangeError('the Feel is cut short');
    return payload.subarray(at, (at += bytes)).reduceRight((sum, byte) => sum * 256 + byte, 0);
  };
  const signed = (bytes) => (unsigned(bytes) << (32 - 8 * bytes)) >> (32 - 8 * bytes);
  const force = maxForce / FULL_FORCE;
  const length = metresPerCount / SCALE.position;
  const stiffness = force / metresPerCount / SCALE.stiffness;
  const damping = (force * SERVO_PERIOD_S) / metresPerCount / SCALE.damping;

  const feel = createFeel();
  feel[FEEL.gain] = 1;
  feel[FEEL.maxForce] = unsigned(2) * force;
  feel[FEEL.rumble] = unsigned(1) / 255;
  feel[FEEL.bias] = signed(4) * force;
  feel[FEEL.stiffness] = signed(3) * stiffness;
  feel[FEEL.damping] = unsigned(2) * damping;
  feel[FEEL.friction] = unsigned(2) * force;
  const layout = unsigned(1);
  feel[FEEL.wallCount] = layout & LAYOUT.walls;
  for (let wall = 0; wall < feel[FEEL.wallCount]; wall++) {
    const slots = feel.subarray(FEEL.walls + wall * WALL.size);
    slots[WALL.normal] = signed(1);
    slots[WALL.offset] = signed(4) * length;
    slots[WALL.speed] = (signed(3) * length) / SERVO_PERIOD_S;
    slots[WALL.stiffness] = unsigned(3) * stiffness;
    slots[WALL.damping] = unsigned(2) * damping;
  }
  for (let slot = 0; slot < MAX_KICKS; slot++) {
    if (!(layout & (LAYOUT.firstKick << slot))) continue;
    const slots = feel.subarray(FEEL.kicks + slot * KICK.size);
    slots[KICK.id] = unsigned(1);
    slots[KICK.force] = (signed(2) * force) / SCALE.coarseForce;
    slots[KICK.decayTime] = SERVO_PERIOD_S / Math.abs(Math.log1p(-unsigned(3) / 2 ** 24));
    slots[KICK.frequency] = unsigned(3) / 2 ** 24 / SERVO_PERIOD_S;
  }
  if (layout & LAYOUT.table) {
    const slots = feel.subarray(FEEL.table);
    const count = (slots[TABLE.count] = unsigned(1));
    const [first, last] = [signed(2), signed(2)];
    const [phase, rate] = [unsigned(4) / 2 ** 32, unsigned(4) / 2 ** 32];
    slots[TABLE.repeat] = Number(first === -32767 && last === 32767);
    slots[TABLE.spacing] = metresPerCount / rate / count;
    slots[TABLE.from] = ((Math.round(phase + rate * first) - phase) / rate) * metresPerCount;
    for (let point = 0; point < count; point++) {
      slots[TABLE.forces + point] = (signed(2) * force) / SCALE.coarseForce;
    }
  }
  return feel;
}
