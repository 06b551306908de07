import type { CPU } from 'avr8js';
import type { UsbBridge } from '../usb-bridge.ts';
import { UBRR0, UCSR0A, UCSR0B, UDR0 } from './registers.ts';

const REGISTERS = { flagRegister: UCSR0A, enableRegister: UCSR0B, constant: true };
const RECEIVED = { ...REGISTERS, address: 0x24, flagMask: 0x80, enableMask: 0x80 };
const EMPTY = { ...REGISTERS, address: 0x26, flagMask: 0x20, enableMask: 0x20 };
const DOUBLE_SPEED = 0x02;
const RECEIVER_ON = 0x10;
const TRANSMITTER_ON = 0x08;
const FIFO_BYTES = 2;

/**
 * The USART at 8N1. avr8js's own has no receive FIFO or transmit buffer, and drops a waiting byte
 * when a control register is written.
 */
export class Usart {
  /** Bytes that were lost because the firmware read too late. */
  overruns = 0;

  private fifo = 0;
  private fifoLength = 0;
  private receiveAt = -1;
  private shifting = -1;
  private buffered = -1;
  private transmitAt = 0;

  constructor(
    private readonly cpu: CPU,
    private readonly usb: UsbBridge,
  ) {
    const { data, writeHooks, readHooks } = cpu;
    data[UCSR0A] = EMPTY.flagMask;
    writeHooks[UCSR0A] = (value) => {
      data[UCSR0A] = (data[UCSR0A] & ~DOUBLE_SPEED) | (value & DOUBLE_SPEED);
      return true;
    };
    writeHooks[UCSR0B] = (value) => {
      cpu.updateInterruptEnable(RECEIVED, value);
      cpu.updateInterruptEnable(EMPTY, value);
    };
    readHooks[UDR0] = () => {
      const byte = this.fifo & 255;
      this.fifo >>= 8;
      if (this.fifoLength > 0 && --this.fifoLength === 0) cpu.clearInterrupt(RECEIVED);
      return byte;
    };
    writeHooks[UDR0] = (value) => {
      if (!(data[UCSR0B] & TRANSMITTER_ON) || this.buffered >= 0) return;
      if (this.shifting < 0) return this.shift(value, cpu.cycles);
      this.buffered = value;
      cpu.clearInterrupt(EMPTY);
    };
  }

  /** Starts on the host's bytes, if there are any and the line is idle. */
  listen(from = this.cpu.cycles): void {
    if (this.receiveAt >= 0 || !this.usb.hasByteForBoard) return;
    this.receiveAt = from + this.characterCycles();
    this.cpu.addClockEvent(this.received, this.receiveAt - this.cpu.cycles);
  }

  private characterCycles(): number {
    const { data, data16 } = this.cpu;
    return 10 * (data16[UBRR0 / 2] + 1) * (data[UCSR0A] & DOUBLE_SPEED ? 8 : 16);
  }

  private readonly received = (): void => {
    const { cpu, receiveAt } = this;
    const byte = this.usb.nextForBoard();
    if (this.fifoLength === FIFO_BYTES) this.overruns++;
    else if (cpu.data[UCSR0B] & RECEIVER_ON) {
      this.fifo |= byte << (8 * this.fifoLength++);
      cpu.setInterruptFlag(RECEIVED);
    }
    this.receiveAt = -1;
    this.listen(receiveAt);
  };

  private shift(byte: number, from: number): void {
    this.shifting = byte;
    this.transmitAt = from + this.characterCycles();
    this.cpu.addClockEvent(this.transmitted, this.transmitAt - this.cpu.cycles);
  }

  private readonly transmitted = (): void => {
    this.usb.fromBoard(this.shifting);
    this.shifting = -1;
    if (this.buffered < 0) return;
    this.shift(this.buffered, this.transmitAt);
    this.buffered = -1;
    this.cpu.setInterruptFlag(EMPTY);
  };
}
