import { FLAG } from './protocol.ts';

export const STATE_BYTES = 27;
export const BRIEF_STATE_BYTES = 18;
/** What a report has before its parts. */
export const REPORT_HEAD_BYTES = 5;

/** The newest state that a board has sent, in its own units. It is refilled in place. */
export class BoardStatus {
  /** States received since connecting. */
  samples = 0;
  /** Servo periods, modulo 65,536. */
  tick = 0;
  /** The sequence number of the last frame that the board accepted. */
  echo = 0;
  /** Counts from the zero, in the handle's direction. */
  position = 0;
  /** Counts in a servo period, in the handle's direction. */
  velocity = 0;
  /** The motor's duty, −255 to 255. It is positive when the direction pin is high. */
  drive = 0;
  /** The vibration motors' duty, 0 to 255. */
  rumble = 0;
  /** The magnetic sensor's reading, 0 to 1023, with stray samples left out. */
  sensor = 0;
  /** The extremes of every sample since boot or `clearExtremes`. */
  sensorMin = 0;
  sensorMax = 0;
  /** Times that the reading has snapped down, less times that it has snapped up. */
  wraps = 0;
  /** The encoder's count since boot. */
  encoder = 0;
  /** The handle's raw count, with no zero or polarity: wraps · countsPerWrap + sensor, or `encoder`. */
  counts = 0;
  /** The share of the heat budget that is spent, 0 to 1. */
  heat = 0;
  /** Damaged frames that the board has dropped, and servo periods it has missed, modulo 256. */
  rejectedFrames = 0;
  missedTicks = 0;

  calibrated = false;
  zeroed = false;
  railZeroed = false;
  /** No Feel or push has arrived lately. */
  timedOut = false;
  runaway = false;
  /** The heat budget is spent, so the force is limited to half. */
  hot = false;
  clipped = false;
  atStop = false;
  pushExpired = false;
  /** The board sends few states, to suit a slow USB timer. */
  paced = false;

  /** Reads a state message, and returns its flags. */
  decode(state: DataView): number {
    this.sensorMin = state.getUint16(14, true);
    this.sensorMax = state.getUint16(16, true);
    this.wraps = state.getInt16(18, true);
    this.encoder = state.getInt32(20, true);
    this.heat = state.getUint8(24) / 255;
    this.rejectedFrames = state.getUint8(25);
    this.missedTicks = state.getUint8(26);
    return this.decodeStart(state);
  }

  /** Reads a brief state. It has only the low half of the encoder's count. */
  decodeBrief(state: DataView): number {
    this.wraps = state.getInt16(14, true);
    const moved = ((state.getUint16(16, true) - this.encoder) << 16) >> 16;
    this.encoder = (this.encoder + moved) | 0;
    return this.decodeStart(state);
  }

  /** Reads the three bytes with which every state and report begins. */
  decodeHead(state: DataView): number {
    const flags = state.getUint16(0, true);
    this.samples++;
    this.echo = state.getUint8(2);
    this.zeroed = (flags & FLAG.zeroed) !== 0;
    this.paced = (flags & FLAG.paced) !== 0;
    return flags;
  }

  private decodeStart(state: DataView): number {
    const flags = this.decodeHead(state);
    this.tick = state.getUint16(3, true);
    this.position = state.getInt16(5, true);
    this.velocity = state.getInt16(7, true) / 64;
    this.drive = state.getInt16(9, true);
    this.rumble = state.getUint8(11);
    this.sensor = state.getUint16(12, true);
    this.calibrated = (flags & FLAG.calibrated) !== 0;
    this.railZeroed = (flags & FLAG.railZeroed) !== 0;
    this.timedOut = (flags & FLAG.timedOut) !== 0;
    this.runaway = (flags & FLAG.runaway) !== 0;
    this.hot = (flags & FLAG.hot) !== 0;
    this.clipped = (flags & FLAG.clipped) !== 0;
    this.atStop = (flags & FLAG.atStop) !== 0;
    this.pushExpired = (flags & FLAG.pushExpired) !== 0;
    return flags;
  }
}
