/** A glTF accessor: a table of numbers, which may be interleaved, quantised or sparse. */
import { viewOf } from '../../data-view.ts';
import { NUMBER_KINDS, type NumberKind } from '../binary-numbers.ts';
import { remembering, type ViewBytes } from './buffers.ts';
import type { Entry } from './entry.ts';

export interface Accessor {
  readonly count: number;
  readonly at: (item: number, component: number) => number;
}

const WIDTHS = { SCALAR: 1, VEC3: 3, VEC4: 4, MAT4: 16 };

/** Opens the accessor that `key` of `owner` names. It must have at least `least` items. */
export type OpenAccessor = (
  owner: Entry,
  key: string,
  type: keyof typeof WIDTHS,
  least?: number,
) => Accessor;

/** By `componentType`: the kind of number, and the value that stands for 1 if it is normalised. */
const COMPONENTS = new Map<number, [NumberKind, number]>([
  [5120, [NUMBER_KINDS.int8, 127]],
  [5121, [NUMBER_KINDS.uint8, 255]],
  [5122, [NUMBER_KINDS.int16, 32767]],
  [5123, [NUMBER_KINDS.uint16, 65535]],
  [5125, [NUMBER_KINDS.uint32, 2 ** 32 - 1]],
  [5126, [NUMBER_KINDS.float32, 1]],
]);

export function accessorsIn(viewBytes: ViewBytes): OpenAccessor {
  const open = remembering((accessor) => readAccessor(accessor, viewBytes));
  return (owner, key, type, least = 0) => {
    const accessor = owner.link(key, 'accessors');
    if (accessor.get('type') !== type) throw accessor.mustBe('type', `"${type}"`);
    if (accessor.whole('count') < least) throw accessor.mustBe('count', `at least ${least}`);
    return open(accessor);
  };
}

function readAccessor(accessor: Entry, viewBytes: ViewBytes): Accessor {
  const count = accessor.whole('count');
  const width = WIDTHS[accessor.get('type') as keyof typeof WIDTHS];
  const table = (place: Entry, format: Entry, rows: number, columns: number): Accessor['at'] => {
    const [kind, one] = COMPONENTS.get(format.whole('componentType')) ?? [];
    if (!kind || !one) throw format.mustBe('componentType', [...COMPONENTS.keys()].join(' or '));
    const bufferView = place.link('bufferView', 'bufferViews');
    const rowBytes = columns * kind.bytes;
    const stride = bufferView.whole('byteStride', 0) || rowBytes;
    if (stride < rowBytes) throw bufferView.mustBe('byteStride', `at least ${rowBytes}`);
    const [view, start] = [viewOf(viewBytes(bufferView)), place.whole('byteOffset', 0)];
    if (start + (rows - 1) * stride + rowBytes > view.byteLength) {
      throw place.error(`its ${rows} items do not fit in ${bufferView.path}`);
    }
    const read: Accessor['at'] = (row, column) =>
      kind.read(view, start + row * stride + column * kind.bytes, true);
    if (format.get('normalized') !== true || one === 1) return read;
    return (row, column) => Math.max(read(row, column) / one, -1);
  };
  const dense = accessor.has('bufferView') ? table(accessor, accessor, count, width) : () => 0;
  if (!accessor.has('sparse')) return { count, at: dense };

  const sparse = accessor.child('sparse');
  const [changes, indices] = [sparse.whole('count'), sparse.child('indices')];
  const itemOf = table(indices, indices, changes, 1);
  const changed = table(sparse.child('values'), accessor, changes, width);
  const rows = new Map<number, number>();
  for (let row = 0; row < changes; row++) {
    const item = itemOf(row, 0);
    if (!(item < count)) throw sparse.error(`it changes item ${item}, but there are ${count}`);
    rows.set(item, row);
  }
  return {
    count,
    at(item, component) {
      const row = rows.get(item);
      return row === undefined ? dense(item, component) : changed(row, component);
    },
  };
}
