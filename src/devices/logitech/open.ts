/** Logitech G25, G27, G29 and Driving Force GT over WebHID, in a page or a dedicated worker. */
import { InputError, messageOf, quote } from '../../core/errors.ts';
import { readNumber } from '../../core/param-values.ts';
import { REAL_CLOCK, type LinkClock } from '../transport/link.ts';
import { isWheel, modelNamed, MODELS } from './models.ts';
import {
  AUTOCENTRE_OFF,
  FASTEST_LOOP,
  RANGE_DEG,
  rangeCommand,
  reportFor,
  STOP_ALL_FORCES,
} from './reports.ts';
import { LogitechWheel } from './wheel.ts';

const SUPPORTED = 'Logitech G25, G27, G29 (in PS3 mode) or Driving Force GT';

export interface WheelOptions {
  /** From lock to lock, 40 to 900 degrees. A game's whole steering is fitted to it. */
  readonly rangeDeg?: number;
  /** What tells of an unplugged wheel. It is `navigator.hid` unless it is given. */
  readonly hid?: HID;
  readonly clock?: LinkClock;
}

/**
 * Opens a wheel, with its force and its own centring spring off. One that is in a compatibility
 * mode is switched instead, and the InputError says to connect it again when it has restarted.
 */
export async function openWheel(
  device: HIDDevice,
  options: WheelOptions = {},
): Promise<LogitechWheel> {
  const { hid = (globalThis.navigator as Navigator | undefined)?.hid } = options;
  const rangeDeg = readNumber('rangeDeg', RANGE_DEG, options.rangeDeg ?? RANGE_DEG.max);
  const native = MODELS.find(({ productId }) => productId === device.productId);
  const model = native ?? modelNamed(device.productName);
  if (!model || !isWheel(device)) {
    throw new InputError(`${quote(device.productName)} is not the wheel of a ${SUPPORTED}`);
  }
  try {
    if (!device.opened) await device.open();
  } catch (error) {
    throw new InputError(
      `cannot open the ${model.name} (${messageOf(error)}). Close other programs that use it. ` +
        'On Linux, give your user access to its /dev/hidraw file with a udev rule',
    );
  }
  if (!native) {
    await switchMode(device, model.toNative);
    throw new InputError(
      `the ${model.name} is restarting in its native mode, and may turn by itself. ` +
        'Keep your hands off it, and connect it again when it is still',
    );
  }
  const wheel = new LogitechWheel(device, model, rangeDeg, hid, options.clock ?? REAL_CLOCK);
  try {
    await sendAll(device, [STOP_ALL_FORCES, AUTOCENTRE_OFF, FASTEST_LOOP, rangeCommand(rangeDeg)]);
  } catch (error) {
    await wheel.close();
    throw new InputError(`the ${model.name} refused a command (${messageOf(error)})`);
  }
  return wheel;
}

/**
 * Stops the force at once, from any thread, and never throws: for `pagehide`, and for a worker
 * that has died. Open this thread's `device` beforehand, since a closing page cannot wait for that.
 */
export function stopWheel(device: HIDDevice): void {
  if (!isWheel(device)) return;
  const stop = (): Promise<void> => sendAll(device, [STOP_ALL_FORCES]);
  (device.opened ? stop() : device.open().then(stop)).catch(() => undefined);
}

async function sendAll(device: HIDDevice, commands: readonly (readonly number[])[]): Promise<void> {
  for (const command of commands) await device.sendReport(0, reportFor(command));
}

/** The last command makes the wheel leave the bus, so it may never be acknowledged. */
async function switchMode(
  device: HIDDevice,
  commands: readonly (readonly number[])[],
): Promise<void> {
  try {
    await sendAll(device, [STOP_ALL_FORCES, ...commands.slice(0, -1)]);
    await Promise.allSettled([sendAll(device, commands.slice(-1))]);
  } catch (error) {
    throw new InputError(`the wheel refused to change its mode (${messageOf(error)})`);
  } finally {
    await Promise.allSettled([device.close()]);
  }
}
