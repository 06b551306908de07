/** Which columns are plotted together. */
import type { Column } from '../../../core/columns.ts';

export interface TraceGroup {
  readonly title: string;
  readonly columns: readonly Column[];
  /** What is along the bottom, if it is not time. */
  readonly across?: Column;
}

const ROLE_TITLES = {
  term: 'Terms',
  device: 'At the device',
  position: 'Position',
  alteration: 'Force altered',
} as const;

export function withUnit({ label, unit }: Pick<Column, 'label' | 'unit'>): string {
  return unit ? `${label}, ${unit}` : label;
}

/** Terms, applied forces and positions, each by unit; then every other signal alone. */
export function againstTime(columns: readonly Column[]): TraceGroup[] {
  const groups = new Map<string, Column[]>();
  for (const role of ['term', 'device', 'position', 'signal', 'alteration'] as const) {
    for (const column of columns.filter((each) => each.role === role)) {
      const { unit } = column;
      const isAlone = role === 'signal' || (unit === '' && role !== 'alteration');
      const label = isAlone ? column.label : ROLE_TITLES[role];
      const title = withUnit({ label, unit });
      const key = role === 'signal' && groups.has(title) ? column.name : title;
      groups.set(key, [...(groups.get(key) ?? []), column]);
    }
  }
  return [...groups].map(([title, members]) => ({ title, columns: members }));
}

/** Each force, against the position of its own axis. */
export function againstPosition(columns: readonly Column[]): TraceGroup[] {
  const forces = columns.filter(({ role, unit }) => role !== 'signal' && /^N(·m)?$/.test(unit));
  return forces.flatMap((force) => {
    const places = columns.filter(
      ({ role, control }) => role === 'position' && control === force.control,
    );
    // The labels of a point's columns end in their axis.
    const across = places.find(
      ({ label }) => places.length === 1 || label.at(-1) === force.label.at(-1),
    );
    return across
      ? [{ title: `${force.label} against ${withUnit(across)}`, columns: [force], across }]
      : [];
  });
}
