/**
 * The AVR's arithmetic. Each function sets the status register in `data` bit for bit as avr8js does,
 * which takes the half carry from bit 0, and returns the result.
 */
export const SREG = 0x5f;

const CARRY = 0x01;
const ZERO = 0x02;

/** The flags Z, N, V and S = N ⊕ V. `overflow` is 0 or 1. */
function flagsOf(result: number, overflow: number): number {
  const negative = (result >> 7) & 1;
  return (+(result === 0) << 1) | (negative << 2) | (overflow << 3) | ((negative ^ overflow) << 4);
}

export function add(data: Uint8Array, a: number, b: number, carry: number): number {
  const sum = a + b + carry;
  const overflow = (((sum ^ a) & (sum ^ b)) >> 7) & 1;
  const half = ((a & b) | ((a | b) & ~sum)) & 1;
  data[SREG] = (data[SREG] & 0xc0) | flagsOf(sum & 255, overflow) | (half << 5) | (sum >> 8);
  return sum;
}

/** @param isChained It goes on from a lower byte, so it takes the borrow, and can only clear Z. */
export function subtract(data: Uint8Array, a: number, b: number, isChained: boolean): number {
  const before = data[SREG];
  const rest = a - b - (isChained ? before & CARRY : 0);
  const overflow = (((a ^ b) & (a ^ rest)) >> 7) & 1;
  const half = ((~a & b) | ((~a | b) & rest)) & 1;
  const flags = flagsOf(rest, overflow) & (isChained ? before | ~ZERO : ~0);
  data[SREG] = (before & 0xc0) | flags | (half << 5) | (rest >>> 31);
  return rest;
}

export function logical(data: Uint8Array, result: number): number {
  data[SREG] = (data[SREG] & 0xe1) | flagsOf(result, 0);
  return result;
}

/** @param top The bit that comes in. The one that goes out is the carry, and V = N ⊕ C. */
export function shiftRight(data: Uint8Array, a: number, top: number): number {
  const result = (a >> 1) | (top << 7);
  data[SREG] = (data[SREG] & 0xe0) | flagsOf(result, top ^ (a & 1)) | (a & 1);
  return result;
}

export function decrement(data: Uint8Array, a: number): number {
  data[SREG] = (data[SREG] & 0xe1) | flagsOf(a - 1, +(a === 0x80));
  return a - 1;
}

export function multiply(data: Uint8Array, a: number, b: number): number {
  const product = a * b;
  data[SREG] = (data[SREG] & 0xfc) | (product === 0 ? ZERO : 0) | (product >> 15);
  return product;
}
