import { avrInstruction, CPU } from 'avr8js';
import { expect, test } from 'vitest';
import { Random } from '../../../../core/random.ts';
import { SREG } from './alu.ts';
import { runPlainInstructions } from './plain-instructions.ts';

const START = 2048;

/** The earliest deadline that leaves time for the longest instruction, and so for only one. */
const DEADLINE = 5;

/** Two processors with one flash, of which avr8js runs the second. */
function twoProcessors() {
  const flash = new Uint16Array(2 * START).map((_, at) => 40_503 * at);
  const [own, theirs] = [new CPU(flash, 256), new CPU(flash, 256)];
  /** Runs one instruction on both from the first one's state, and says whether it was a plain one. */
  const compare = (opcode, operand = 0) => {
    flash[START] = opcode;
    flash[START + 1] = operand;
    theirs.data.set(own.data);
    for (const cpu of [own, theirs]) [cpu.pc, cpu.cycles] = [START, 0];
    runPlainInstructions(own, DEADLINE);
    if (own.cycles > 0) avrInstruction(theirs);
    const isSame = own.pc === theirs.pc && own.cycles === theirs.cycles;
    if (!isSame || own.cycles >= DEADLINE || Buffer.compare(own.data, theirs.data) !== 0) {
      expect.fail(`0x${opcode.toString(16)} differs`);
    }
    return own.cycles > 0;
  };
  return { own, theirs, compare };
}

test('every opcode does what it does in avr8js, or is left to it, as are all the peripherals', () => {
  const { own, theirs, compare } = twoProcessors();
  for (let address = 32; address < 256; address++) {
    theirs.readHooks[address] = theirs.writeHooks[address] = () => expect.fail('a peripheral');
  }
  const random = new Random(1, 1);
  const plain = new Set();
  for (let round = 0; round < 8; round++) {
    own.data.set(own.data.map(() => random.bits()));
    for (let opcode = 0; opcode <= 0xffff; opcode++) {
      for (let at = 0; at < 32; at++) own.data[at] = random.bits();
      own.data[SREG] = random.bits();
      // Y, Z and the stack point at the registers in some rounds, and at the RAM in the others.
      own.data[29] = own.data[31] = round & 1;
      own.SP = random.bits() % 510;
      if (compare(opcode, random.bits() & 511)) plain.add(opcode);
    }
  }
  expect(plain.size).toBeGreaterThan(50_000);
});

test('CPSE skips one word or two, as avr8js does, whatever follows it', () => {
  const { compare } = twoProcessors();
  for (let next = 0; next <= 0xffff; next++) expect(compare(0x1000, next)).toBe(true);
});

test.each([
  ['ADC', 0x1c01],
  ['SBC', 0x0801],
  ['SUB', 0x1801],
  ['MUL', 0x9c01],
  ['ROR', 0x9407],
  ['DEC', 0x940a],
])("%s sets avr8js's flags for every pair of bytes", (_, opcode) => {
  const { own, compare } = twoProcessors();
  let plain = 0;
  for (let state = 0; state < 4 << 16; state++) {
    own.data16[0] = state;
    own.data[SREG] = state >> 16;
    if (compare(opcode)) plain++;
  }
  expect(plain).toBe(4 << 16);
});
