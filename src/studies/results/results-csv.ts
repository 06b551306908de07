/** Results as a tidy table: a row for each value that was observed. */
import { spreadsheetCsv } from '../../io/spreadsheet-csv.ts';
import { ordersOf } from '../running/orders.ts';
import { entriesByParticipant, isKept, type Entry, type Results } from './results.ts';
import { progressIn } from '../running/steps.ts';
import type { Condition } from '../definition/study.ts';

// prettier-ignore
const COLUMNS = [
  'study', 'study_id', 'participant', 'participant_id', 'simulated_participant', 'simulated_device',
  'order', 'condition', 'part', 'practice', 'force', 'kind', 'trial', 'attempt', 'kept', 'flags',
  'variable', 'value', 'text', 'expected', 'case', 'fraction', 'device', 'gain', 'ticks',
  'late_ticks', 'clipped_ticks', 'fault', 'time', 'entry_id',
] as const;

type Cells = Partial<Record<(typeof COLUMNS)[number], string | number | boolean>>;

export function resultsCsv(results: Results): string {
  const { study, studyId, participants } = results;
  const entries = entriesByParticipant(results);
  const orders = ordersOf(study);
  const rows = participants.flatMap((participant) => {
    const done = entries.get(participant.id) ?? new Map<string, Entry>();
    const who: Cells = {
      study: study.name,
      study_id: studyId,
      participant: participant.code,
      participant_id: participant.id,
      simulated_participant: participant.simulated,
      simulated_device: participant.simulatedDevice,
      order: participant.order,
    };
    const inOrder = [...done.values()].sort((a, b) => NATURAL.compare(a.id, b.id));
    return [...orders[participant.order - 1], undefined].flatMap((condition, at) => {
      const own = inOrder.filter((entry) => entry.condition === condition?.name).flatMap(rowsOf);
      const { due, staircase } = condition ? progressIn(study, participant, condition, done) : {};
      const value = due ? undefined : staircase?.estimate;
      if (value !== undefined) own.push({ kind: 'staircase', variable: 'weber', value });
      return own.map((cells) => ({ ...who, ...(condition && partOf(condition, at)), ...cells }));
    });
  });
  return spreadsheetCsv([COLUMNS, ...rows.map((row) => COLUMNS.map((name) => row[name]))]);
}

const NATURAL = new Intl.Collator('en', { numeric: true });

function partOf({ name, practice, force }: Condition, at: number): Cells {
  return { condition: name, part: at + 1, practice, force };
}

function rowsOf(entry: Entry): Cells[] {
  const shared = { kind: entry.kind, time: entry.time, entry_id: entry.id };
  if (entry.kind === 'survey') {
    return Object.entries(entry.answers).map(([variable, answer]) => {
      return { ...shared, variable, [typeof answer === 'number' ? 'value' : 'text']: answer };
    });
  }
  const { trial, attempt, expected, response, fraction, device, gain, ticks, fault } = entry;
  const cells: Cells = {
    ...{ ...shared, trial, attempt, expected, case: entry.case, fraction, device, gain, fault },
    ...{ ticks, late_ticks: entry.lateTicks, clipped_ticks: entry.clippedTicks },
    kept: isKept(entry),
    flags: entry.flags.join(' '),
  };
  const values = Object.entries(entry.measures).map(([variable, value]): Cells => {
    return { ...cells, variable, value: Number(value) };
  });
  if (response !== undefined) {
    values.push({
      ...cells,
      variable: 'correct',
      value: Number(response === expected),
      text: response,
    });
  }
  return values.length > 0 ? values : [cells];
}
