/** What a person is told about the devices, and can choose. The built-in page and the panel share it. */
import type { DriverOptions, TaskName } from '../../devices/driver.ts';
import { driversOn } from '../../devices/drivers.ts';
import type { ConnectionState, ConnectionView } from '../../devices/manager/messages.ts';
import type { DeviceRequest, DevicesView, TaskView } from '../../devices/manager/messages.ts';
import { chooseWebPort } from '../../devices/transport/web-port.ts';
import { readSocketAddress } from '../../devices/transport/socket.ts';
import { InputError } from '../../core/errors.ts';
import { decodeText } from '../../io/decode-text.ts';
import { chooseHidDevice } from './hid-devices.ts';

export const TASK_LABELS: Record<TaskName, string> = {
  zero: 'Set zero',
  calibrate: 'Calibrate',
  doctor: 'Doctor',
  identify: 'Identify',
  flash: 'Flash firmware',
};

/** What each state is called, why a scene would not use a device in it, and the task that leads on. */
export const STATES: Record<ConnectionState, { label: string; why: string; next?: TaskName }> = {
  connecting: { label: 'Connecting…', why: 'it is still connecting' },
  failed: { label: 'Not connected', why: 'it could not be opened', next: 'flash' },
  lost: { label: 'Lost; looking for it…', why: 'its connection was lost' },
  uncalibrated: { label: 'Not calibrated', why: 'it is not calibrated', next: 'calibrate' },
  unzeroed: { label: 'Needs its zero', why: 'it needs its zero', next: 'zero' },
  busy: { label: 'Being set up…', why: 'it is being set up' },
  ready: { label: 'Ready', why: 'it cannot play this scene' },
};

export const EXTRAS_HINT = 'If your unit differs, say how before you choose its model:';

/** Only a window may show a chooser. After one, a scan has the worker open what was chosen. */
export function choosers({ transports }: Pick<DevicesView, 'transports'>): {
  label: string;
  choose: () => Promise<unknown>;
}[] {
  return [
    { label: 'Connect a board', choose: chooseWebPort },
    ...driversOn('hid').map((driver) => ({
      label: `Connect a ${driver.noun}`,
      choose: () => chooseHidDevice(driver, transports?.includes('hid') ?? true),
    })),
  ];
}

/** The devices that are reached through a service on this computer, whose address a person can change. */
export function services({ transports }: Pick<DevicesView, 'transports'>): {
  label: string;
  address: string;
  requestFor: (address: string) => DeviceRequest;
}[] {
  return (transports?.includes('hosted') ? driversOn('hosted') : []).map((driver) => ({
    label: `Connect a ${driver.label}`,
    address: driver.address ?? '',
    requestFor(given) {
      const { protocol, hostname, href } = readSocketAddress(given);
      if (protocol !== 'ws:' || !['localhost', '127.0.0.1'].includes(hostname)) {
        throw new InputError('the page can reach only ws://localhost and ws://127.0.0.1');
      }
      const address = href.replace(/\/$/, '');
      return { type: 'dock', action: 'connect', driver: driver.id, address };
    },
  }));
}

export const ADDRESS_LABEL = 'The address of its service';

/** What can be done with a device now. The primary one leads towards its being ready. */
export function actionsFor({ key, state, tasks }: ConnectionView): {
  label: string;
  isPrimary: boolean;
  request: DeviceRequest;
}[] {
  const labels = { ...TASK_LABELS, retry: 'Try again', remove: 'Disconnect' };
  const retry = state === 'failed' ? (['retry'] as const) : [];
  return [...tasks, ...retry, 'remove' as const].map((action) => ({
    label: labels[action],
    isPrimary: action === STATES[state].next,
    request: { type: 'dock', action, key },
  }));
}

/** Firmware that is being written is best not cut short. */
export function canDismiss({ name, prompt, findings }: TaskView): boolean {
  return prompt !== undefined || findings !== undefined || name !== 'flash';
}

/** A driver's options, from a model and the form of its extras. */
export function optionsOfModel(model: string, extras?: HTMLFormElement): DriverOptions {
  const parts = ([...new FormData(extras)] as [string, string][])
    .filter(([, value]) => value.trim() !== '')
    .map(([id, value]) => (value === id ? id : `${id}=${value.trim()}`));
  return { text: [model, ...parts].join() };
}

/** A driver's options, from the file that was chosen in `input`, if any. */
export async function optionsOfFile(
  input: HTMLInputElement,
  maxBytes: number,
): Promise<DriverOptions | undefined> {
  const chosen = input.files?.item(0);
  // So that the same file, once mended, can be chosen again.
  input.value = '';
  if (!chosen) return undefined;
  const { name, size } = chosen;
  if (size > maxBytes) throw new Error(`${name} is larger than ${maxBytes / 2 ** 20} MB`);
  return { text: decodeText(new Uint8Array(await chosen.arrayBuffer()), name), file: name };
}
