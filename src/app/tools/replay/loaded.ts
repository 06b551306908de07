import type { Column } from '../../../core/columns.ts';
import type { Params } from '../../../core/params.ts';
import { csvHeading, csvRow } from '../../../io/csv-row.ts';
import { TICKS_PER_SECOND } from '../../../core/time.ts';
import { rowWidth } from '../../../recording/format.ts';
import type { RunEvent, RunInfo, Snapshot, TimedSound } from '../../../recording/format.ts';
import { blobSource } from '../../../recording/mcap-records.ts';
import { RecordingReader } from '../../../recording/reader.ts';
import { loadScene, SCENE_NAMES } from '../../../scenes/index.ts';
import { contentsOf, type Entry } from '../../storage/recording-library.ts';
import { LONGEST_MINUTES, LONGEST_TICKS } from '../../client/page-recorder.ts';

/** Reading stops here too, for a scene with very many signals or large pictures. */
const MAX_HELD_BYTES = 2 ** 29;

/** As `STATUS_FIELDS`. A signal's name starts with a letter, so none can be one of these. */
const STATUS_COLUMNS = [
  { name: '/armed', label: 'Force on', unit: '' },
  { name: '/clipped', label: 'Clipping', unit: '' },
  { name: '/late', label: 'Late ticks', unit: '' },
  { name: '/interval', label: 'Time between ticks', unit: 's' },
  { name: '/age', label: 'Age of the reading', unit: 's' },
].map((column): Column => ({ ...column, role: 'signal' }));

/** A recording, in memory for viewing. */
export interface Loaded {
  readonly entry: Entry;
  readonly run: RunInfo;
  /** The parameters that its scene declares, if that is built in. */
  readonly declared: Params;
  readonly ticks: number;
  /** The run's columns, then its status. */
  readonly columns: readonly Column[];
  /** By column. Single precision is enough to look at. */
  readonly series: ReadonlyMap<string, Float32Array>;
  readonly events: readonly RunEvent[];
  readonly snapshots: readonly Snapshot[];
  readonly sounds: readonly TimedSound[];
  readonly results: readonly Snapshot[];
  /** The ticks that damage has cost: the first of each stretch, and the one after its last. */
  readonly gaps: readonly (readonly [number, number])[];
  /** Why this is not all of the run. */
  readonly warning: string | undefined;
}

interface Part {
  readonly firstTick: number;
  readonly rows: Float32Array;
}

async function open(entry: Entry): Promise<RecordingReader> {
  return RecordingReader.open(blobSource(entry.name, await contentsOf(entry)));
}

/** Of a damaged file, it gives every good row, with NaN in the gaps. It throws if there is none. */
export async function load(
  entry: Entry,
  signal: AbortSignal,
  progress: (seconds: number) => void,
): Promise<Loaded> {
  const reader = await open(entry);
  const { run } = reader;
  const parts: Part[] = [];
  const events: RunEvent[] = [];
  const snapshots: Snapshot[] = [];
  const sounds: TimedSound[] = [];
  const results: Snapshot[] = [];
  const gaps: [number, number][] = [];
  let heldBytes = 0;
  let ticks = 0;
  const warnings: string[] = [];
  for await (const batch of reader.batches()) {
    signal.throwIfAborted();
    if (batch.firstTick > LONGEST_TICKS + TICKS_PER_SECOND || heldBytes > MAX_HELD_BYTES) {
      warnings.push(
        `Only the start is shown: the page holds ${LONGEST_MINUTES} minutes or 512 MB. The CSV has all of it.`,
      );
      break;
    }
    if (batch.firstTick > ticks) gaps.push([ticks, batch.firstTick]);
    parts.push({ firstTick: batch.firstTick, rows: new Float32Array(batch.rows) });
    events.push(...batch.events);
    snapshots.push(...batch.snapshots);
    sounds.push(...(batch.sounds ?? []));
    results.push(...(batch.results ?? []));
    heldBytes += [...batch.snapshots, ...(batch.results ?? [])].reduce(
      (sum, { json }) => sum + json.length,
      batch.rows.byteLength,
    );
    ticks = reader.ticks;
    progress(ticks / TICKS_PER_SECOND);
  }
  if (ticks === 0) throw new Error(reader.damage ?? `${entry.name} ends before its first tick`);
  if (reader.damageReport !== undefined) {
    warnings.push(`${reader.damageReport} The plots and the CSV have the good rows.`);
  } else if (reader.truncated) {
    warnings.push('This recording was never closed, so its end may be missing.');
  }
  const warning = warnings.join(' ') || undefined;
  const columns = [...run.columns, ...STATUS_COLUMNS];
  const series = new Map(
    columns.map(({ name }, index) => [name, columnOf(parts, index, columns.length, ticks)]),
  );
  const declared = (SCENE_NAMES.includes(run.scene) && (await loadScene(run.scene)).params) || {};
  return {
    entry,
    run,
    declared,
    ticks,
    columns,
    series,
    events,
    snapshots,
    sounds,
    results,
    gaps,
    warning,
  };
}

function columnOf(parts: Part[], index: number, width: number, ticks: number): Float32Array {
  const column = new Float32Array(ticks).fill(NaN);
  for (const { firstTick, rows } of parts) {
    let tick = firstTick;
    for (let at = index; at < rows.length; at += width) column[tick++] = rows[at];
  }
  return column;
}

/** The same bytes as `tactum replay --csv` writes. */
export async function toCsv(entry: Entry): Promise<Blob> {
  const reader = await open(entry);
  const { columns } = reader.run;
  const width = rowWidth(reader.run);
  const parts: BlobPart[] = [csvHeading(columns)];
  for await (const { firstTick, ticks, rows } of reader.batches()) {
    const lines = Array.from({ length: ticks }, (_, row) =>
      csvRow(firstTick + row, rows.subarray(row * width, row * width + columns.length), columns),
    );
    parts.push(new Blob([lines.join('')]));
  }
  return new Blob(parts);
}
