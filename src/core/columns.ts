/** The names and units of what a run reports each tick, in the CSV and on the plots. */
import { ALTERATIONS } from './alterations.ts';
import {
  dimensionsOf,
  isEndless,
  isMotion,
  type ControlSpec,
  type ControlSpecs,
} from './controls.ts';
import { labelOf } from './params.ts';

export interface Column {
  /** Such as `weight_Nm`. */
  readonly name: string;
  readonly label: string;
  /** Such as `N·m`; empty for a plain number. */
  readonly unit: string;
  readonly role: 'position' | 'term' | 'signal' | 'device' | 'alteration';
  /** The control that it belongs to. */
  readonly control?: string;
  /** It is an endless knob's angle, which needs its decimals however large it grows. */
  readonly isEndless?: boolean;
}

/** A number that a scene reports every tick. Its name is its CSV column, such as `speed_mps`. */
export interface SignalSpec {
  readonly label?: string;
  readonly unit?: string;
  /** With false, the page does not plot it while the scene runs. */
  readonly plot?: boolean;
}

/** The part of a scene that decides its columns. */
interface Reporting {
  readonly controls: ControlSpecs;
  readonly signals?: Readonly<Record<string, SignalSpec>>;
}

const UNITS = {
  rotary: { position: 'rad', force: 'N·m', damping: 'N·m·s' },
  linear: { position: 'm', force: 'N', damping: 'N·s/m' },
} as const;

/** One column, or one for each axis of a point. */
function expand(stem: string, dimensions: number, column: Omit<Column, 'name'>): Column[] {
  const suffix = column.unit && `_${column.unit.replaceAll('·', '').replace('/', 'p')}`;
  if (dimensions <= 1) return [{ ...column, name: stem + suffix }];
  return ['x', 'y', 'z'].slice(0, dimensions).map((axis) => ({
    ...column,
    name: `${stem}_${axis}${suffix}`,
    label: `${column.label} ${axis}`,
  }));
}

function unitsOf(spec: ControlSpec): (typeof UNITS)[keyof typeof UNITS] {
  return UNITS[spec.kind === 'rotary' ? 'rotary' : 'linear'];
}

/** One column for each number that a hand gives. An input file uses the same names. */
export function positionColumns(controls: ControlSpecs): Column[] {
  return Object.entries(controls).flatMap(([control, spec]) => {
    if (spec.kind === 'rumble') return [];
    const unitless = !isMotion(spec) || (spec.kind === 'linear' && spec.unitless);
    const unit = unitless ? '' : unitsOf(spec).position;
    const label = labelOf(control, spec);
    const endless = isEndless(spec) && { isEndless: true };
    return expand(control, dimensionsOf(spec), {
      label,
      unit,
      role: 'position',
      control,
      ...endless,
    });
  });
}

/**
 * A control's named terms, in the scene's units. A rumble is its own term. Where one of `others` has
 * a term of the same name, the control's name goes in front of the label, and of a column that is taken.
 */
export function termColumns(
  control: string,
  spec: ControlSpec,
  others: readonly ControlSpec[] = [],
): Column[] {
  if (spec.kind === 'rumble') {
    const isAlone = others.every(({ kind }) => kind !== 'rumble');
    const label = isAlone ? 'Vibration' : `${labelOf(control, spec)}: vibration`;
    return expand(control, 1, { role: 'term', control, label, unit: '' });
  }
  if (spec.kind === 'button') return [];
  return Object.keys(spec.terms ?? {}).flatMap((term) => {
    const plain = columnsOfTerm(term, spec);
    const namesakes = others.flatMap((other) => columnsOfTerm(term, other));
    const isTaken = namesakes.some(({ name }) => plain.some((own) => own.name === name));
    return plain.map(({ name, label, ...rest }) => ({
      name: isTaken ? `${control}_${name}` : name,
      label: namesakes.length > 0 ? `${labelOf(control, spec)}: ${label.toLowerCase()}` : label,
      ...rest,
      control,
    }));
  });
}

function columnsOfTerm(term: string, spec: ControlSpec): Column[] {
  if (!isMotion(spec) || !spec.terms || !Object.hasOwn(spec.terms, term)) return [];
  const { signal = 'force' } = spec.terms[term];
  const dimensions = signal === 'force' ? dimensionsOf(spec) : 1;
  return expand(term, dimensions, {
    role: 'term',
    label: labelOf(term),
    unit: unitsOf(spec)[signal],
  });
}

/** What the scene half reports: every control's terms, then the scene's own signals. */
export function signalColumns(scene: Reporting): Column[] {
  const specs = Object.values(scene.controls);
  const terms = Object.keys(scene.controls).flatMap((name, at) => {
    return termColumns(
      name,
      specs[at],
      specs.filter((_, other) => other !== at),
    );
  });
  const own = Object.entries(scene.signals ?? {}).map(([name, spec]): Column => {
    return { name, label: spec.label ?? name, unit: spec.unit ?? '', role: 'signal' };
  });
  return [...terms, ...own];
}

/** What a control's motor was given, after scaling, floors, safety and the servo. */
export function deviceColumns(control: string, spec: ControlSpec): Column[] {
  const label = `${labelOf(control, spec)} at the device`;
  const column = { label, role: 'device', control } as const;
  if (spec.kind === 'rumble') return expand(`${control}_device`, 1, { ...column, unit: '' });
  if (spec.kind === 'button' || spec.inputOnly) return [];
  return expand(`${control}_device`, dimensionsOf(spec), { ...column, unit: 'N' });
}

/** Every column of a row, after `time_s`. The last ones are 1 while the force is altered that way. */
export function rowColumns(scene: Reporting): Column[] {
  const own = [
    ...positionColumns(scene.controls),
    ...signalColumns(scene),
    ...Object.entries(scene.controls).flatMap(([name, spec]) => deviceColumns(name, spec)),
  ];
  const flags = ALTERATIONS.map((alteration): Column => {
    let name = `is_${alteration}`;
    // A scene keeps its own signal of that name.
    while (own.some((column) => column.name === name)) name += '_';
    return { name, label: labelOf(alteration), unit: '', role: 'alteration' };
  });
  return [...own, ...flags];
}

/** Where a control is, by the values of one tick: a number for each of its dimensions. */
export function positionIn(
  values: Readonly<Record<string, number>>,
  columns: readonly Column[],
  name: string,
): number[] {
  return columns
    .filter(({ role, control }) => role === 'position' && control === name)
    .map((column) => values[column.name]);
}
