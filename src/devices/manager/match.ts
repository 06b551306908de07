import { dimensionsOf, type ControlSpec, type ControlSpecs } from '../../core/controls.ts';
import type { Channel } from '../../core/device.ts';
import { looseName } from '../../core/errors.ts';
import type { Bindings } from '../../core/rig.ts';
import { bindInOrder } from '../bind.ts';

/** A ready device, as far as matching goes. */
export interface Candidate {
  /** Decides between equals, so that the plug order never does. */
  readonly identity: string;
  /** A board's stored role. Without one, and for a button or a sensor, a channel's name is its role. */
  readonly role?: string;
  readonly channels: readonly Channel[];
}

/** The controls that a role is made for. Any role also serves the control of its own name. */
const CONTROLS_OF_ROLE = new Map(
  Object.entries({
    balance: ['tilt', 'slide'],
    wheel: ['steer'],
    pedals: ['pedal'],
    vibration: ['rumble'],
  }),
);

function isMadeFor(role: string, control: string): boolean {
  const loose = looseName(role);
  return loose === looseName(control) || (CONTROLS_OF_ROLE.get(loose) ?? []).includes(control);
}

/** Each control gets the device that was made for it, and the others what is left. */
export function matchControls(controls: ControlSpecs, candidates: readonly Candidate[]): Bindings {
  const offers = candidates
    .toSorted((a, b) => a.identity.localeCompare(b.identity, 'en'))
    .flatMap(({ role, channels }) =>
      channels
        // Such a board may have no handle on it.
        .filter(({ spec }) => role !== 'vibration' || spec.kind !== 'motion')
        .map((channel) => {
          const { kind, name } = channel.spec;
          return { channel, role: kind === 'button' || kind === 'sensor' ? name : (role ?? name) };
        }),
    );
  const free = new Set(offers.map(({ channel }) => channel));
  const bindings: Record<string, readonly Channel[] | undefined> = {};
  const unbound: Record<string, ControlSpec> = {};
  for (const [name, spec] of Object.entries(controls)) {
    const made = offers
      .filter(({ role }) => isMadeFor(role, name))
      .map(({ channel }) => channel)
      .filter((channel) => free.has(channel));
    const channel = bind({ [name]: spec }, made)[name]?.[0] ?? sensorNamed(name, spec, made);
    if (channel) {
      bindings[name] = [channel];
      free.delete(channel);
    } else unbound[name] = spec;
  }
  return { ...bindings, ...bind(unbound, [...free]) };
}

function bind(controls: ControlSpecs, channels: readonly Channel[]): Bindings {
  const pool = { name: 'pool', channels, read: () => undefined, write: () => undefined };
  return bindInOrder(controls, [pool]).bindings;
}

/** A pedal with no motor is still the pedal, although the scene's spring cannot be felt on it. */
function sensorNamed(
  name: string,
  control: ControlSpec,
  channels: readonly Channel[],
): Channel | undefined {
  return channels.find(({ spec }) => {
    const fits = spec.kind === 'motion' && spec.dimensions === dimensionsOf(control);
    return fits && isMadeFor(spec.name, name);
  });
}
