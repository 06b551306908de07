import type { UserFiles } from './user-files.ts';

interface ParamBase {
  /** Shown beside the slider. The default is the parameter's name, split into words. */
  readonly label?: string;
  /** One sentence for the page and the reference. */
  readonly help?: string;
  /** The heading that the page lists it under. */
  readonly group?: string;
  /** A live parameter changes in `params` while the scene runs. Any other restarts the scene. */
  readonly live?: boolean;
}

export interface NumberParam extends ParamBase {
  readonly kind: 'number';
  readonly default: number;
  readonly min: number;
  readonly max: number;
  /** An SI unit, such as `N/m`. */
  readonly unit?: string;
  readonly integer?: boolean;
  /** The part of the range that the slider covers, when the whole is too wide to be useful. */
  readonly slider?: readonly [number, number];
}

export interface ChoiceParam<Option extends string = string> extends ParamBase {
  readonly kind: 'choice';
  readonly default: Option;
  readonly options: readonly Option[];
  /** Defaults that an option gives to other parameters. A value that the user sets still wins. */
  readonly presets?: { readonly [O in Option]?: Readonly<Record<string, number | boolean>> };
}

export interface ToggleParam extends ParamBase {
  readonly kind: 'toggle';
  readonly default: boolean;
}

export interface ListField {
  readonly min: number;
  readonly max: number;
  readonly unit?: string;
  /** A field with a default may be left out. */
  readonly default?: number;
}

export interface ListParam<Field extends string = string> extends ParamBase {
  readonly kind: 'list';
  readonly default: readonly Readonly<Record<Field, number>>[];
  readonly fields: Readonly<Record<Field, ListField>>;
  readonly maxItems: number;
  /**
   * For things that stack: the parameters that build a tower of `count` of them. `tactum qualify`
   * then raises the tower until the result `lost` is above zero.
   */
  readonly tower?: (count: number) => Readonly<Record<string, unknown>>;
}

/** What a user's files were read into. */
export interface FileValue<Data = unknown> {
  readonly name: string;
  /** A hash of `data`. */
  readonly id: string;
  readonly data: Data;
}

export interface FileParam<Option extends string = string, Data = unknown> extends ParamBase {
  readonly kind: 'file';
  readonly default: Option | FileValue<Data>;
  /** The built-in names, which need no file. */
  readonly options: readonly Option[];
  /** How its files' names end, as in `['.obj', '.stl']`. The page brings such a dropped file here. */
  readonly endings?: readonly string[];
  /** The size of the largest file that it takes. The default is 16 MB, and the most is 1,024 MB. */
  readonly maxBytes?: number;
  /** Turns files into plain JSON data, or throws an error for the user to read. */
  readonly read: (files: UserFiles) => Promise<{ name: string; data: Data }>;
  /** Sorts the files of one drop into sets that are read one by one. Without it, they are one set. */
  readonly sets?: (given: UserFiles['given']) => Promise<UserFiles['given'][]>;
  /** Checks data that comes back from storage or from a recording. */
  readonly holds?: (data: unknown) => boolean;
}

export type Param = NumberParam | ChoiceParam | ToggleParam | ListParam | FileParam;
export type Params = Readonly<Record<string, Param>>;
export type ParamValue = Param['default'];

/** The values of a set of declarations, as a scene reads them. */
export type ParamValues<P extends Params = Params> = {
  readonly [Name in keyof P]: P[Name]['default'];
};

/** Declares a number with a range and a unit. */
export function number(options: Omit<NumberParam, 'kind'>): NumberParam {
  return { ...options, kind: 'number' };
}

/** Declares one of several named options. */
export function choice<const Option extends string>(
  options: Omit<ChoiceParam<NoInfer<Option>>, 'kind' | 'options'> & { options: readonly Option[] },
): ChoiceParam<Option> {
  return { ...options, kind: 'choice' };
}

/** Declares something that is on or off. */
export function toggle(options: Omit<ToggleParam, 'kind'>): ToggleParam {
  return { ...options, kind: 'toggle' };
}

/** Declares a list of records of numbers, such as positions. It starts empty. */
export function list<Field extends string>(
  options: Omit<ListParam<Field>, 'kind' | 'default'>,
): ListParam<Field> {
  return { ...options, kind: 'list', default: [] };
}

/** Declares one of several built-in names, or the data that `read` makes of a user's files. */
export function file<const Option extends string, Data>(
  options: Omit<FileParam<Option, Data>, 'kind' | 'default'> & { default: NoInfer<Option> },
): FileParam<Option, Data> {
  return { ...options, kind: 'file' };
}

/** `blockMass` becomes "Block mass". */
export function labelOf(name: string, declared: { readonly label?: string } = {}): string {
  const words = name.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase();
  return declared.label ?? words.charAt(0).toUpperCase() + words.slice(1);
}
