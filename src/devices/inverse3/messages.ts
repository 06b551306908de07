/** The JSON of Haply's Inverse service, version 3.5. Its x is right, y is forward and z is up. */

export interface Vector {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

/** Only the first frame has `config`. Any part may be missing. */
export interface Arm {
  readonly device_id?: string;
  readonly config?: { readonly type?: string; readonly preset?: string };
  readonly state?: { readonly cursor_position?: Vector; readonly current_cursor_force?: Vector };
  readonly status?: Readonly<Record<string, boolean | undefined>>;
}

interface Grip {
  readonly state?: {
    readonly button?: boolean;
    readonly buttons?: Readonly<Record<string, boolean | undefined>>;
  };
}

export interface Frame {
  readonly arms: readonly Arm[];
  readonly grips: readonly Grip[];
}

export function readFrame(text: string): Frame {
  let frame: unknown;
  try {
    frame = JSON.parse(text);
  } catch {
    // It is refused below.
  }
  if (!isObject(frame)) {
    const start = JSON.stringify(text.slice(0, 40));
    throw new Error(`the service sent ${start}, which is not what Haply's Inverse service sends`);
  }
  const listed = (key: string): object[] => {
    const list: unknown = Reflect.get(frame, key);
    return Array.isArray(list) ? list.filter(isObject) : [];
  };
  return {
    arms: listed('inverse3'),
    grips: listed('wireless_verse_grip').concat(listed('verse_grip')),
  };
}

export function isVector(value: Vector | undefined): value is Vector {
  return Number.isFinite(value?.x) && Number.isFinite(value?.y) && Number.isFinite(value?.z);
}

function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

/** The Hub reapplies settings by profile name, so the axes and the origin are set each time. */
export function greeting(id: string): string {
  return JSON.stringify({
    session: { configure: { profile: { name: 'tactum' }, basis: { permutation: 'XYZ' } } },
    inverse3: [{ device_id: id, configure: { preset: { preset: 'arm_front_centered' } } }],
  });
}

/** @param force In the service's axes, N. */
export function forceMessage(id: string, force: Vector): string {
  const commands = { set_cursor_force: { vector: force } };
  return JSON.stringify({ inverse3: [{ device_id: id, commands }] });
}
