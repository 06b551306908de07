/** An object in a glTF file's JSON. Its members are checked as they are read. */
import { quote, type InputError } from '../../../core/errors.ts';
import { isRecord } from '../../../core/stored-format.ts';
import type { MeshBuilder } from '../mesh-builder.ts';

export class Entry {
  private readonly members: Record<string, unknown>;
  private readonly lists = new Map<string, Entry[]>();
  private readonly root: Entry;

  /** `path` is such as `meshes[0].primitives[1]`. */
  constructor(
    given: unknown,
    private readonly mesh: MeshBuilder,
    readonly path = '',
    root?: Entry,
  ) {
    if (!isRecord(given)) throw this.error(`it is ${quote(given)}, but must be an object`);
    this.members = given;
    this.root = root ?? this;
  }

  error(problem: string): InputError {
    return this.mesh.error(`${problem}; export the model again`, this.path);
  }

  mustBe(key: string, what: string): InputError {
    return this.error(
      `${key} is ${this.has(key) ? quote(this.get(key)) : 'missing'}, but must be ${what}`,
    );
  }

  get(key: string): unknown {
    return this.members[key] ?? undefined;
  }

  has(key: string): boolean {
    return this.get(key) !== undefined;
  }

  /** A whole number from 0 up. Without a `fallback`, it must be there. */
  whole(key: string, fallback?: number): number {
    const value = this.get(key) ?? fallback;
    if (typeof value === 'number' && Number.isSafeInteger(value) && value >= 0) return value;
    throw this.mustBe(key, 'a whole number');
  }

  numbers(key: string, length?: number): number[] | undefined {
    if (!this.has(key)) return undefined;
    const items = this.items(key);
    const fits = items.length === (length ?? items.length) && items.every(Number.isFinite);
    if (!fits) throw this.mustBe(key, `a list of ${length ?? 'some'} numbers`);
    return items as number[];
  }

  items(key: string): unknown[] {
    const items = this.get(key) ?? [];
    if (!Array.isArray(items)) throw this.mustBe(key, 'a list');
    return items;
  }

  child(key: string): Entry {
    return new Entry(this.get(key), this.mesh, this.pathOf(key), this.root);
  }

  extension(name: string): Entry | undefined {
    const extensions = this.has('extensions') ? this.child('extensions') : undefined;
    return extensions?.has(name) ? extensions.child(name) : undefined;
  }

  /** Each call gives the same entries, so they can be the keys of a map. */
  list(key: string): Entry[] {
    const entries =
      this.lists.get(key) ??
      this.items(key).map(
        (item, at) => new Entry(item, this.mesh, `${this.pathOf(key)}[${at}]`, this.root),
      );
    this.lists.set(key, entries);
    return entries;
  }

  /** The entry whose number `key` holds, in one of the file's lists, such as `accessors`. */
  link(key: string, list: string): Entry {
    return this.entryIn(list, this.whole(key), key);
  }

  links(key: string, list: string): Entry[] {
    return (this.numbers(key) ?? []).map((index) => this.entryIn(list, index, key));
  }

  private entryIn(list: string, index: number, key: string): Entry {
    const entries = this.root.list(list);
    if (index in entries) return entries[index];
    throw this.error(`${key} names ${list}[${index}], but the file has only ${entries.length}`);
  }

  private pathOf(key: string): string {
    return this.path === '' ? key : `${this.path}.${key}`;
  }
}
