/**
 * avr8js tests each opcode against up to a hundred patterns, and then looks for events. This runs
 * the common instructions that no peripheral can notice, with one jump for each.
 */
import type { CPU } from 'avr8js';
import { add, decrement, logical, multiply, shiftRight, SREG, subtract } from './alu.ts';

/** `RJMP .-4`, with which the firmware waits. */
export const JUMP_BACK_ONE = 0xcffe;

/** No instruction here takes longer. */
const MOST_CYCLES = 4;

const JMP = 0x940c;
const RET = 0x9508;

/** Below this address lie the registers, which the peripherals watch. */
const RAM_START = 0x100;
const STACK_POINTER = 0x5d;
const [Y, Z] = [28, 30];

const wordAt = (data: Uint8Array, address: number): number =>
  data[address] | (data[address + 1] << 8);

function setWord(data: Uint8Array, address: number, value: number): void {
  data[address] = value;
  data[address + 1] = value >> 8;
}

/** LDS, STS, JMP and CALL take a second word. */
const wordsOf = (opcode: number): number =>
  (opcode & 0xfc0f) === 0x9000 || (opcode & 0xfe0c) === JMP ? 2 : 1;

/**
 * Stops before the cycle `deadline`, and at any instruction that it leaves to avr8js. The size of
 * the flash must be a power of two, and at most 128 KiB.
 */
export function runPlainInstructions(cpu: CPU, deadline: number): void {
  const { data, progMem, progBytes } = cpu;
  const lastWord = progMem.length - 1;
  // Cycles are counted from here, so that they stay small integers however long the chip has run.
  const budget = (deadline - cpu.cycles - MOST_CYCLES) | 0;
  let spent = 0;
  let { pc } = cpu;
  running: while (spent < budget) {
    const opcode = progMem[pc];
    // Most opcodes name two registers, d and r, or one of the upper sixteen and a constant.
    const d = (opcode >> 4) & 31;
    const r = (opcode & 15) | ((opcode >> 5) & 16);
    const upper = d | 16;
    const constant = (opcode & 15) | ((opcode >> 4) & 0xf0);
    // prettier-ignore
    switch (opcode >> 10) {
      case 0x00: // MOVW
        if (opcode >> 8 !== 1) break running;
        setWord(data, 2 * (d & 15), wordAt(data, 2 * (r & 15)));
        break;
      case 0x01: subtract(data, data[d], data[r], true); break; // CPC
      case 0x02: data[d] = subtract(data, data[d], data[r], true); break; // SBC
      case 0x03: data[d] = add(data, data[d], data[r], 0); break; // ADD
      case 0x04: { // CPSE
        const skipped = data[d] === data[r] ? wordsOf(progMem[pc + 1]) : 0;
        pc += skipped;
        spent += skipped;
        break;
      }
      case 0x05: subtract(data, data[d], data[r], false); break; // CP
      case 0x06: data[d] = subtract(data, data[d], data[r], false); break; // SUB
      case 0x07: data[d] = add(data, data[d], data[r], data[SREG] & 1); break; // ADC
      case 0x08: data[d] = logical(data, data[d] & data[r]); break; // AND
      case 0x09: data[d] = logical(data, data[d] ^ data[r]); break; // EOR
      case 0x0a: data[d] = logical(data, data[d] | data[r]); break; // OR
      case 0x0b: data[d] = data[r]; break; // MOV
      case 0x0c: case 0x0d: case 0x0e: case 0x0f: // CPI
        subtract(data, data[upper], constant, false);
        break;
      case 0x10: case 0x11: case 0x12: case 0x13: // SBCI
        data[upper] = subtract(data, data[upper], constant, true);
        break;
      case 0x14: case 0x15: case 0x16: case 0x17: // SUBI
        data[upper] = subtract(data, data[upper], constant, false);
        break;
      case 0x18: case 0x19: case 0x1a: case 0x1b: // ORI
        data[upper] = logical(data, data[upper] | constant);
        break;
      case 0x1c: case 0x1d: case 0x1e: case 0x1f: // ANDI
        data[upper] = logical(data, data[upper] & constant);
        break;
      case 0x20: case 0x21: case 0x22: case 0x23: case 0x28: case 0x29: case 0x2a: case 0x2b: { // LDD, STD
        const offset = (opcode & 7) | ((opcode >> 7) & 0x18) | ((opcode >> 8) & 0x20);
        const address = wordAt(data, opcode & 8 ? Y : Z) + offset;
        if (address < RAM_START) break running;
        if (opcode & 0x200) data[address] = data[d];
        else data[d] = data[address];
        spent++;
        break;
      }
      case 0x24: {
        if ((opcode & 0x20e) === 4) { // LPM
          const address = wordAt(data, Z);
          data[d] = progBytes[address];
          if (opcode & 1) setWord(data, Z, address + 1);
          spent += 2;
          break;
        }
        // LDS, STS, POP, PUSH
        const isStore = (opcode & 0x200) !== 0;
        const isOnStack = (opcode & 15) === 15;
        if (!isOnStack && (opcode & 15) !== 0) break running;
        const address = isOnStack ? wordAt(data, STACK_POINTER) + +!isStore : progMem[pc + 1];
        if (address < RAM_START) break running;
        if (isStore) data[address] = data[d];
        else data[d] = data[address];
        if (isOnStack) setWord(data, STACK_POINTER, address - +isStore);
        else pc++;
        spent++;
        break;
      }
      case 0x25:
        switch (opcode & 0x20f) {
          case 5: data[d] = shiftRight(data, data[d], data[d] >> 7); break; // ASR
          case 6: data[d] = shiftRight(data, data[d], 0); break; // LSR
          case 7: data[d] = shiftRight(data, data[d], data[SREG] & 1); break; // ROR
          case 10: data[d] = decrement(data, data[d]); break; // DEC
          case 8: { // RET
            const top = wordAt(data, STACK_POINTER) + 2;
            if (opcode !== RET || top < RAM_START) break running;
            setWord(data, STACK_POINTER, top);
            pc = (data[top - 1] << 8) + data[top] - 1;
            spent += 3;
            break;
          }
          case 12: // JMP
            if (opcode !== JMP) break running;
            pc = progMem[pc + 1] - 1;
            spent += 2;
            break;
          default: break running;
        }
        break;
      case 0x27: setWord(data, 0, multiply(data, data[d], data[r])); spent++; break; // MUL
      case 0x30: case 0x31: case 0x32: case 0x33: // RJMP
        if (opcode === JUMP_BACK_ONE) break running;
        pc += (opcode << 20) >> 20;
        spent++;
        break;
      case 0x38: case 0x39: case 0x3a: case 0x3b: data[upper] = constant; break; // LDI
      case 0x3c: case 0x3d: // BRBS, BRBC
        if (((data[SREG] >> (opcode & 7)) & 1) === ((opcode >> 10) & 1)) break;
        pc += (opcode << 22) >> 25;
        spent++;
        break;
      default: break running;
    }
    pc = (pc + 1) & lastWord;
    spent++;
  }
  cpu.pc = pc;
  cpu.cycles += spent;
}
