import { FrameReader, FrameWriter } from '../../../src/devices/hapkit/driver/frames.ts';
import {
  FLAG,
  FULL_FORCE,
  MESSAGE,
  PROTOCOL_VERSION,
  RESULT,
  STATE_PERIOD_MS,
  ZERO,
} from '../../../src/devices/hapkit/driver/protocol.ts';
import { decodeSettings, DEFAULT_SETTINGS } from '../../../src/devices/hapkit/driver/settings.ts';
import { Unwrapper } from '../../../src/devices/hapkit/simulation/magnetic-sensor.ts';
import { decodeFeel } from './decode-feel.ts';
import { TwinServo } from './twin-servo.ts';
import { same, TwinSettings } from './twin-settings.ts';

const SAMPLES_PER_MS = 10;
const SAMPLES_PER_TICK = 5;
const BYTES_PER_SAMPLE = 5;
const EEPROM_SAMPLES_PER_BYTE = 34;

/** The Hapkit's messages, sensor and EEPROM in TypeScript, around the compiled library's servo. */
export class TwinChip {
  private reader = new FrameReader();
  private out = new FrameWriter();
  private sequence = 0;
  private outgoing = [];
  private samples = 0;
  private greeted = false;
  private paced = false;
  private brief = false;
  private stateAtSample = 0;
  private echo = 0;
  private railZero = undefined;
  private store;
  private settings = DEFAULT_SETTINGS;
  private save = undefined;
  private bootedAtMs;
  private encoderAtBoot;
  private unwrapper;
  private extremes;
  private servo;

  constructor(
    private wiring,
    private protocolVersion = PROTOCOL_VERSION,
  ) {
    const { kit } = wiring;
    this.bootedAtMs = kit.timeMs;
    this.encoderAtBoot = kit.encoderCounts();
    const reading = kit.sampleSensor();
    this.unwrapper = new Unwrapper(reading, reading);
    this.extremes = [reading, reading];
    this.servo = new TwinServo(this.settings);
    this.store = new TwinSettings(wiring.eeprom);
    this.configure();
  }

  runUntil(timeMs) {
    const { kit, usb } = this.wiring;
    while (this.samples + 1 <= (timeMs - this.bootedAtMs) * SAMPLES_PER_MS + 1e-6) {
      kit.advanceTo(this.bootedAtMs + ++this.samples / SAMPLES_PER_MS);
      // The output follows a tick one sample later, as the firmware's does.
      kit.drive = this.servo.drive;
      this.sample(kit.sampleSensor());
      for (let byte = 0; byte < BYTES_PER_SAMPLE; byte++) {
        if (usb.hasByteForBoard && this.reader.add(usb.nextForBoard())) this.serve();
        if (this.outgoing.length > 0) usb.fromBoard(this.outgoing.shift());
      }
      if (this.samples % SAMPLES_PER_TICK === 0) this.tick();
      if (this.samples % SAMPLES_PER_MS === 0) this.sendState();
      if (this.save && this.samples % EEPROM_SAMPLES_PER_BYTE === 0) this.continueSave();
    }
    return true;
  }

  private get encoder() {
    return this.wiring.kit.encoderCounts() - this.encoderAtBoot;
  }

  private sample(reading) {
    const { unwrapper, extremes } = this;
    extremes[0] = Math.min(extremes[0], reading);
    extremes[1] = Math.max(extremes[1], reading);
    unwrapper.add(reading);
  }

  private tick() {
    const { positionSource, countsPerWrap, vibration } = this.settings;
    const { wraps, lastReading, coast } = this.unwrapper;
    const magnetic = wraps * countsPerWrap + lastReading + coast;
    this.servo.tick(positionSource === 'encoder' ? this.encoder : magnetic);
    const outputs = this.wiring.kit.vibration;
    outputs.m2 = vibration === 'm2' ? this.servo.rumble / 255 : 0;
    outputs.d9 = outputs.d10 = vibration === 'd9-d10' ? this.servo.rumble / 255 : 0;
  }

  private configure() {
    const { positionSource, countsPerWrap } = this.settings;
    this.settings = decodeSettings(this.store.record);
    if (
      positionSource !== this.settings.positionSource ||
      countsPerWrap !== this.settings.countsPerWrap
    ) {
      this.servo.zero = undefined;
    }
    this.unwrapper.countsPerWrap = this.settings.countsPerWrap;
    this.servo.configure(this.settings);
  }

  private serve() {
    const { type, sequence, payload: view } = this.reader;
    const payload = this.reader.copyPayload();
    const reply = (result, fields = []) => this.reply(type, sequence, result, fields);
    this.echo = sequence;
    if (type === MESSAGE.hello) {
      this.servo.stop();
      this.paced = false;
      this.greeted = payload[0] === this.protocolVersion;
      const uptime = Math.floor(this.samples / SAMPLES_PER_MS);
      const words = [parseInt(this.settings.id, 16), uptime, this.servo.zero ?? 0, this.railZero];
      const versions = [this.protocolVersion, 1, 1, 0];
      reply(RESULT.done, [...versions, ...new Uint8Array(Int32Array.from(words).buffer)]);
    } else if (!this.greeted || type >= MESSAGE.state) return;
    else if (type === MESSAGE.feel) {
      if (!this.save) this.servo.render(decodeFeel(payload, this.settings));
    } else if (type === MESSAGE.push) {
      if (!this.save) this.servo.testPush(view.getInt16(0, true) / FULL_FORCE);
    } else if (type === MESSAGE.pace) {
      this.paced = payload[0] !== 0;
    } else if (type === MESSAGE.setZero) {
      if (payload[0] & ZERO.handle) {
        this.servo.stop();
        this.servo.zero = view.getInt32(1, true);
      }
      if (payload[0] & ZERO.rail) this.railZero = view.getInt32(5, true);
      reply(RESULT.done);
    } else if (type === MESSAGE.readSettings) {
      if (!this.save) reply(RESULT.done, this.store.record);
    } else if (type === MESSAGE.writeSettings) {
      if (this.save) return;
      const record = this.store.accept(payload);
      if (!record) return reply(RESULT.invalid);
      if (same(record, this.store.record)) return reply(RESULT.done);
      this.servo.stop();
      this.store.beginSave(record);
      this.save = { sequence };
    } else if (type === MESSAGE.clearExtremes) {
      this.extremes.fill(this.unwrapper.lastReading);
      reply(RESULT.done);
    } else reply(RESULT.unknown);
  }

  private continueSave() {
    const { save } = this;
    if (!this.store.continueSave()) return;
    this.save = undefined;
    this.configure();
    this.reply(MESSAGE.writeSettings, save.sequence, RESULT.done, []);
  }

  private reply(type, sequence, result, bytes) {
    this.out.begin(MESSAGE.reply, ++this.sequence);
    this.out.putBytes(Uint8Array.of(type, sequence, result, ...bytes));
    this.send();
  }

  private sendState() {
    const periodMs = this.paced ? STATE_PERIOD_MS.paced : STATE_PERIOD_MS.full;
    if (this.samples - this.stateAtSample < periodMs * SAMPLES_PER_MS) return;
    this.stateAtSample = this.samples;
    if (this.outgoing.length > 27) return;
    this.brief = this.paced && !this.brief;
    const { out, servo } = this;
    const own = (this.greeted && FLAG.greeted) | (this.railZero !== undefined && FLAG.railZeroed);
    out.begin(this.brief ? MESSAGE.briefState : MESSAGE.state, ++this.sequence);
    out.put(servo.flags | own | (this.paced && FLAG.paced), 2);
    out.put(this.echo, 1);
    out.put(this.samples / SAMPLES_PER_TICK - 1000, 2);
    for (const value of [servo.position, Math.round(servo.velocity * 64), servo.drive]) {
      out.put(value, 2);
    }
    out.put(servo.rumble, 1);
    const { wraps, lastReading } = this.unwrapper;
    const rest = this.brief ? [wraps, this.encoder] : [...this.extremes, wraps];
    for (const value of [lastReading, ...rest]) out.put(value, 2);
    if (this.brief) return this.send();
    out.put(this.encoder, 4);
    out.put(Math.floor(servo.heatShare * 255), 1);
    out.put(this.reader.rejected, 1);
    out.put(0, 1);
    this.send();
  }

  private send() {
    this.outgoing.push(...this.out.wire.subarray(0, this.out.finish()));
  }
}
