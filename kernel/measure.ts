// Reads the bodies of some contacts, and finds how they lie and move against each other.
import { factors } from './factors';
import { add, column0, column1, column2, column3, div, dot, mul, sub } from './lanes';
import { Contact, CONTACT_BYTES } from './law';

export function measureSpheres(start: usize, end: usize): void {
  const lastSign = factors.lastSign;
  const tiny = factors.tiny;
  for (let at = start; at < end; at += CONTACT_BYTES) {
    const contact = changetype<Contact>(at);
    const d0 = sub(contact.first0.place, v128.xor(contact.second0.place, lastSign));
    const d1 = sub(contact.first1.place, v128.xor(contact.second1.place, lastSign));
    const d2 = sub(contact.first2.place, v128.xor(contact.second2.place, lastSign));
    const d3 = sub(contact.first3.place, v128.xor(contact.second3.place, lastSign));
    const x = column0(d0, d1, d2, d3);
    const y = column1(d0, d1, d2, d3);
    const z = column2(d0, d1, d2, d3);
    contact.nx = x;
    contact.ny = y;
    contact.nz = z;
    const distance = (contact.length = f32x4.sqrt(add(dot(x, y, z, x, y, z), tiny)));
    contact.overlap = sub(column3(d0, d1, d2, d3), distance);
  }
}

export function measureWalls(start: usize, end: usize): void {
  for (let at = start; at < end; at += CONTACT_BYTES) {
    const contact = changetype<Contact>(at);
    const a0 = contact.first0.place;
    const a1 = contact.first1.place;
    const a2 = contact.first2.place;
    const a3 = contact.first3.place;
    const b0 = contact.second0.place;
    const b1 = contact.second1.place;
    const b2 = contact.second2.place;
    const b3 = contact.second3.place;
    const nx = (contact.nx = column0(b0, b1, b2, b3));
    const ny = (contact.ny = column1(b0, b1, b2, b3));
    const nz = (contact.nz = column2(b0, b1, b2, b3));
    const x = column0(a0, a1, a2, a3);
    const y = column1(a0, a1, a2, a3);
    const z = column2(a0, a1, a2, a3);
    const height = sub(dot(x, y, z, nx, ny, nz), column3(b0, b1, b2, b3));
    contact.overlap = sub(column3(a0, a1, a2, a3), height);
    contact.length = factors.one;
  }
}

/** Makes each normal a unit vector n, and finds s × n, where s is the sum of both bodies' `spin`. */
export function measureSpin(start: usize, end: usize): void {
  const one = factors.one;
  for (let at = start; at < end; at += CONTACT_BYTES) {
    const contact = changetype<Contact>(at);
    const perLength = div(one, contact.length);
    const nx = (contact.nx = mul(contact.nx, perLength));
    const ny = (contact.ny = mul(contact.ny, perLength));
    const nz = (contact.nz = mul(contact.nz, perLength));
    const s0 = add(contact.first0.spin, contact.second0.spin);
    const s1 = add(contact.first1.spin, contact.second1.spin);
    const s2 = add(contact.first2.spin, contact.second2.spin);
    const s3 = add(contact.first3.spin, contact.second3.spin);
    const sx = column0(s0, s1, s2, s3);
    const sy = column1(s0, s1, s2, s3);
    const sz = column2(s0, s1, s2, s3);
    contact.x = sub(mul(sy, nz), mul(sz, ny));
    contact.y = sub(mul(sz, nx), mul(sx, nz));
    contact.z = sub(mul(sx, ny), mul(sy, nx));
  }
}

/** The surfaces slide at v − s × n − (v·n)n. */
export function measureSliding(start: usize, end: usize): void {
  for (let at = start; at < end; at += CONTACT_BYTES) {
    const contact = changetype<Contact>(at);
    const v0 = sub(contact.first0.velocity, contact.second0.velocity);
    const v1 = sub(contact.first1.velocity, contact.second1.velocity);
    const v2 = sub(contact.first2.velocity, contact.second2.velocity);
    const v3 = sub(contact.first3.velocity, contact.second3.velocity);
    const x = column0(v0, v1, v2, v3);
    const y = column1(v0, v1, v2, v3);
    const z = column2(v0, v1, v2, v3);
    const nx = contact.nx;
    const ny = contact.ny;
    const nz = contact.nz;
    const parting = (contact.parting = dot(x, y, z, nx, ny, nz));
    contact.x = sub(sub(x, contact.x), mul(parting, nx));
    contact.y = sub(sub(y, contact.y), mul(parting, ny));
    contact.z = sub(sub(z, contact.z), mul(parting, nz));
  }
}
