import { InputError, messageOf, quote } from '../core/errors.ts';
import { readSound } from '../core/sounds.ts';
import { TICKS_PER_SECOND } from '../core/time.ts';
import { SentFiles } from './sent-files.ts';
import { FORMAT_VERSION, LIBRARY, NANOSECONDS_A_TICK, rowWidth, STATUS_FIELDS } from './format.ts';
import type { Batch, RunEvent, RunInfo, Snapshot, TimedSound } from './format.ts';
import { McapRecords, type ByteSource, type Damage } from './mcap-records.ts';
import { readHappening, readRun, readSteps } from './message-shapes.ts';
import { MessageSorter, type Message } from './message-sorter.ts';
import { unpackSteps } from './step-table.ts';

/** A batch holds under two seconds, so only a made-up one has more numbers than this. */
const MAX_BATCH_NUMBERS = 2 ** 22;

const utf8 = new TextDecoder();

/**
 * Reads a recording in constant memory. One whose set-up cannot be read is an InputError. Damage
 * after that costs only the chunks that it touches.
 */
export class RecordingReader {
  run!: RunInfo;
  /** The version of Tactum that wrote it. */
  program = '';
  /** The tick after the last row. This and the fields below change as the batches are read. */
  ticks = 0;
  /** How many rows were read. It is less than `ticks` if damage has left gaps. */
  rows = 0;
  /** A message about the first damage. */
  damage: string | undefined;
  /** The damage is known to have cost rows. A damaged index costs none. */
  lostRows = false;
  /** When the "felt wrong" key was pressed, s. */
  readonly marks: number[] = [];
  readonly faults: { time_s: number; message: string }[] = [];

  private readonly records: McapRecords;
  private readonly messages: AsyncGenerator<Message[] | Damage>;
  private readonly topics = new Map<number, string>();
  private library: string | undefined;
  /** Another tool's copy may lack the metadata, or have it at the end, but it keeps the schemas. */
  private isOurs = false;
  private afterRun: Message[] = [];
  private status: number[] = STATUS_FIELDS.map(() => 0);

  private constructor(private readonly source: ByteSource) {
    this.records = new McapRecords(source);
    this.messages = this.readMessages();
  }

  static async open(source: ByteSource): Promise<RecordingReader> {
    const reader = new RecordingReader(source);
    await reader.readStart().catch((thrown: unknown) => {
      throw reader.explain(thrown);
    });
    return reader;
  }

  /** Its writer never ended it. Known once all batches are read. */
  get truncated(): boolean {
    return this.records.truncated;
  }

  /** How much of the file has been read, from 0 to 1. */
  get share(): number {
    return this.records.position / this.source.size;
  }

  /** The damage and what is left, in whole sentences. Known once all batches are read. */
  get damageReport(): string | undefined {
    if (this.damage === undefined) return undefined;
    const missing = this.ticks - this.rows;
    const gaps = missing > 0 ? `, and ${missing} among them are missing` : '';
    return `${this.damage}. ${this.rows} rows are good, up to ${this.ticks / TICKS_PER_SECOND} s${gaps}.`;
  }

  /** In order, and once. After damage, a batch may start later than the one before it ended. */
  async *batches(): AsyncGenerator<Batch> {
    const sentFiles = new SentFiles(this.run.params);
    for await (const messages of this.stretches()) {
      if (messages.length === 0) continue;
      let batch: Batch;
      try {
        batch = this.toBatch(messages, sentFiles);
      } catch (thrown) {
        this.noteDamage(thrown, true);
        continue;
      }
      yield batch;
    }
  }

  private async readStart(): Promise<void> {
    const { name, size } = this.source;
    if (size === 0) throw new InputError(`${name} is empty, so it is not a recording`);
    if (!(await this.records.startsWithMagic())) {
      throw new InputError(`${name} is not a recording: it is not an MCAP file`);
    }
    for (let next; !(next = await this.messages.next()).done;) {
      if (!Array.isArray(next.value)) {
        this.noteDamage(next.value.cause, next.value.inChunk);
        continue;
      }
      const [first, ...rest] = next.value;
      if (!this.isOurs || first.topic !== '/run') break;
      this.run = readRun(first.json);
      this.afterRun = rest;
      return;
    }
    if (this.damage !== undefined) throw new InputError(this.damage);
    throw new Error(this.truncated ? 'it is cut off before its first tick' : 'it has no set-up');
  }

  private async *stretches(): AsyncGenerator<Message[]> {
    const sorter = new MessageSorter(this.source.name);
    function* sort(messages: readonly Message[]): Generator<Message[]> {
      for (const message of messages) {
        const stretch = sorter.add(message);
        if (stretch) yield stretch;
      }
    }
    yield* sort(this.afterRun.splice(0));
    for await (const next of this.messages) {
      if (Array.isArray(next)) yield* sort(next);
      else {
        // The rows before the damage come first, so that its message can say where it is.
        yield sorter.take();
        this.noteDamage(next.cause, next.inChunk);
      }
    }
    yield sorter.take();
  }

  private async *readMessages(): AsyncGenerator<Message[] | Damage> {
    for await (const group of this.records.groups()) {
      const messages: Message[] = [];
      for (const record of group) {
        if (record.type === 'Message') {
          const tick = Math.round(Number(record.logTime) / NANOSECONDS_A_TICK);
          const topic = this.topics.get(record.channelId);
          messages.push({ topic, tick, json: utf8.decode(record.data) });
        } else if (record.type === 'Damage') yield record;
        else if (record.type === 'Channel') this.topics.set(record.id, record.topic);
        else if (record.type === 'Schema') this.isOurs ||= record.name === `${LIBRARY}.run`;
        else if (record.type === 'Header') {
          this.library = record.library;
          this.program = /^tactum ([\w.+-]+)$/.exec(record.library)?.[1] ?? '';
        } else if (record.type === 'Metadata' && record.name === LIBRARY) {
          this.checkFormat(Number(record.metadata.get('format')));
        }
      }
      if (messages.length > 0) yield messages;
    }
  }

  private checkFormat(format: number): void {
    if (format > FORMAT_VERSION) {
      throw new InputError(
        `${this.source.name} is from a newer version of Tactum: its format is ${format}, and ` +
          `this one reads up to ${FORMAT_VERSION}; update Tactum to open it`,
      );
    }
    this.isOurs ||= format >= 1;
  }

  private toBatch(messages: readonly Message[], sentFiles: SentFiles): Batch {
    const { run } = this;
    const firstRow = messages.find(({ topic }) => topic === '/signals');
    const firstTick = Math.max(firstRow?.tick ?? 0, this.ticks);
    if (firstTick > this.ticks) this.noteDamage('some ticks are missing', true);
    const names = run.columns.map(({ name }) => name);
    const rows: number[] = [];
    const tables: Message[] = [];
    const events: RunEvent[] = [];
    const snapshots: Snapshot[] = [];
    const sounds: TimedSound[] = [];
    const results: Snapshot[] = [];
    // A tool that sorts by time may put a tick's status after its row.
    const statuses = messages.filter(({ topic }) => topic === '/status');
    let [ticks, told] = [0, 0];
    for (const { topic, tick, json } of messages) {
      if (topic === '/signals') {
        if (tick !== firstTick + ticks++) throw new Error('some ticks are missing');
        while (told < statuses.length && statuses[told].tick <= tick) {
          this.status = readFields(statuses[told++].json, STATUS_FIELDS);
        }
        rows.push(...readFields(json, names), ...this.status);
      } else if (topic === '/events')
        events.push(sentFiles.restore({ ...readHappening(json), tick }));
      else if (topic === '/snapshots') snapshots.push({ tick, json: unwrap(json) });
      else if (topic === '/sounds') sounds.push({ tick, sound: readSound(JSON.parse(json)) });
      else if (topic === '/results') results.push({ tick, json });
      else if (topic === '/steps') tables.push({ topic, tick, json });
      if (rows.length > MAX_BATCH_NUMBERS) throw new Error('a chunk is too large');
    }
    const numbers = { firstTick, ticks, rows: new Float64Array(rows) };
    const steps = this.stepsOf(tables, numbers);
    this.ticks = firstTick + ticks;
    this.rows += ticks;
    for (const event of events) {
      const seconds = event.tick / TICKS_PER_SECOND;
      if (event.type === 'mark') this.marks.push(seconds);
      if (event.type === 'fault') this.faults.push({ time_s: seconds, message: event.message });
    }
    return { ...numbers, steps, events, snapshots, sounds, results };
  }

  /** Damage or a cut in another tool's chunks may part a table from its rows. It is then left out. */
  private stepsOf(
    tables: readonly Message[],
    { firstTick, ticks, rows }: Pick<Batch, 'firstTick' | 'ticks' | 'rows'>,
  ): Float64Array {
    const { run } = this;
    const steps: number[] = [];
    for (const { tick, json } of tables) {
      const table = readSteps(json);
      const row = tick - firstTick;
      if (!run.ownThread && (row < 0 || row + table.count > ticks)) continue;
      const numbers = unpackSteps(run, table, rows.subarray(row * rowWidth(run)));
      for (let at = 0; at < numbers.length; at++) steps.push(numbers[at]);
      if (steps.length > MAX_BATCH_NUMBERS) throw new Error('a chunk is too large');
    }
    return new Float64Array(steps);
  }

  private noteDamage(cause: unknown, lostRows: boolean): void {
    this.lostRows ||= lostRows;
    this.damage ??= this.explain(cause).message;
  }

  private explain(thrown: unknown): InputError {
    if (thrown instanceof InputError) return thrown;
    const { name } = this.source;
    const { library } = this;
    // Damage may hide the schemas, which show whose file it is.
    const isForeign = !this.isOurs && !this.lostRows && !library?.startsWith(LIBRARY);
    if (library !== undefined && isForeign) {
      const writer = library === '' ? 'another program' : quote(library);
      return new InputError(`${name} is not a Tactum recording: it is an MCAP file from ${writer}`);
    }
    const where = this.ticks > 0 ? ` after ${this.ticks / TICKS_PER_SECOND} s` : '';
    const cause = messageOf(thrown)
      .replace(/^Incorrect chunk CRC.*/s, 'a checksum is wrong')
      .replace(/ \[(library|no header).*/s, '')
      .replace(/\p{Cc}/gu, ' ');
    return new InputError(`${name} is damaged${where}: ${cause.slice(0, 120)}`);
  }
}

/** A field that is missing was not a finite number. */
function readFields(json: string, names: readonly string[]): number[] {
  const fields = JSON.parse(json) as Record<string, unknown>;
  return names.map((name) => (typeof fields[name] === 'number' ? fields[name] : NaN));
}

/** It is parsed only when it is shown. */
function unwrap(json: string): string {
  return json.slice(json.indexOf(':') + 1, json.lastIndexOf('}'));
}
