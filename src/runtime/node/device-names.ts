/** What `--device` can name. */
import { existsSync } from 'node:fs';
import type { ControlSpecs } from '../../core/controls.ts';
import { InputError, looseName, matchName, unknownName } from '../../core/errors.ts';
import { SCRIPT_ENDING } from '../../core/user-files.ts';
import type { DriverOptions, HostedDriver, SerialDriver } from '../../devices/driver.ts';
import { driversOn } from '../../devices/drivers.ts';
import { DEVICE_NAMES, findVirtualRig } from '../../devices/index.ts';
import { FIVE_BAR, readFiveBar, USUAL_LENGTHS } from '../../devices/linkage/settings.ts';
import { hostedSource, serialOpener, type Source } from '../../devices/manager/source.ts';
import { listUsbPorts, nodePort } from '../../devices/transport/node-port.ts';
import { readTextFile } from '../../io/node-files.ts';

const REAL_NAMES = ['usb', ...[...driversOn('native'), ...driversOn('hosted')].map(({ id }) => id)];

const MODELS = driversOn('serial').flatMap(
  ({ options }) => options?.models.map(({ id }) => id) ?? [],
);

export const DEVICE_HELP =
  `${[...DEVICE_NAMES, ...REAL_NAMES].join(', ')}, a serial port, a driver's .ts or .js file, or PORT=MODEL for a board ` +
  `without Tactum's firmware, such as PORT=${MODELS[0]}; repeats for several real devices`;

export interface DeviceChoice {
  /** The simulated device that was named, or else `sim`. */
  readonly simulated: string;
  /** Lists the places of the real devices, if any were named. */
  readonly find?: () => Promise<Source[]>;
}

/** @param controls Of the scene, when there is only one. */
export async function readDeviceFlags(
  given: readonly string[],
  controls: ControlSpecs = {},
): Promise<DeviceChoice> {
  const fiveBars = given.filter((each) => findVirtualRig(each)?.id === FIVE_BAR);
  if (fiveBars.length > 0) return withFiveBar(fiveBars, given, controls);
  const simulated = given.map((each) => matchName(each, DEVICE_NAMES)).find(Boolean);
  if (simulated !== undefined && given.length > 1) {
    throw new InputError(`--device ${simulated} is a whole rig, and cannot go with another device`);
  }
  if (simulated !== undefined || given.length === 0) return { simulated: simulated ?? 'sim' };

  const everyUsb = given.some((each) => matchName(each, REAL_NAMES) === 'usb');
  const named: Source[] = [];
  for (const each of given) {
    if (matchName(each, REAL_NAMES) === 'usb') continue;
    const source =
      nativeSource(each, controls) ?? (await readHosted(each)) ?? (await readSource(each));
    if (named.some(({ id }) => id === source.id)) {
      throw new InputError(`--device names ${source.name} twice; keep one`);
    }
    named.push(source);
  }
  const find = async (): Promise<Source[]> => {
    const paths = everyUsb ? (await listUsbPorts()).map(({ path }) => path) : [];
    return [...named, ...paths.filter((path) => named.every(({ id }) => id !== path)).map(atPath)];
  };
  return { simulated: 'sim', find };
}

/** By itself, `five-bar` is a simulated one. Beside real devices, it says how two of them are joined. */
async function withFiveBar(
  fiveBars: readonly string[],
  given: readonly string[],
  controls: ControlSpecs,
): Promise<DeviceChoice> {
  if (fiveBars.length > 1) throw new InputError(`--device names ${FIVE_BAR} twice; keep one`);
  const linkage = fiveBars[0].split(/=(.*)/s).at(1);
  if (linkage !== undefined) readFiveBar(linkage);
  const others = given.filter((each) => each !== fiveBars[0]);
  if (others.length === 0) return { simulated: fiveBars[0] };
  const { find, simulated } = await readDeviceFlags(others, controls);
  if (!find) {
    throw new InputError(`--device ${simulated} is a whole rig, and cannot go with another device`);
  }
  if (linkage === undefined) {
    throw new InputError(
      `a real five-bar needs its lengths in mm, as in --device ${FIVE_BAR}=${USUAL_LENGTHS}`,
    );
  }
  const findJoined = async (): Promise<Source[]> =>
    (await find()).map((source) => ({ ...source, linkage }));
  return { simulated, find: findJoined };
}

function nativeSource(given: string, controls: ControlSpecs): Source | undefined {
  const driver = driversOn('native').find(({ id }) => id === matchName(given, REAL_NAMES));
  if (!driver) return undefined;
  return {
    id: driver.id,
    name: driver.label,
    opener: { driver, open: () => driver.open(controls) },
  };
}

/** A driver that was written with `tactum/driver`: `inverse3` or a file, alone or after `ADDRESS=`. */
async function readHosted(given: string): Promise<Source | undefined> {
  const split = existsSync(given) ? -1 : given.lastIndexOf('=');
  const [address, name] = [split > 0 ? given.slice(0, split) : undefined, given.slice(split + 1)];
  const builtIn = (text: string): HostedDriver | undefined =>
    driversOn('hosted').find(({ id }) => id === matchName(text, REAL_NAMES));
  if (address !== undefined && (builtIn(address) ?? SCRIPT_ENDING.test(address))) {
    throw new InputError(`the address goes first, as in --device ${name}=${address}`);
  }
  const driver = SCRIPT_ENDING.test(name)
    ? await (await import('./driver-file.ts')).loadDriver(name)
    : builtIn(name);
  return driver && hostedSource(driver, address);
}

function atPath(path: string): Source {
  return { id: path, name: path, port: nodePort(path) };
}

async function readSource(given: string): Promise<Source> {
  const [path, model] = given.split(/=(.*)/s) as [string, string?];
  if (!/[/\\]|^COM\d+$/i.test(path)) throw notAPort(given, path);
  if (model === undefined) return atPath(path);
  return { ...atPath(path), opener: await serialOpener(...driverFor(model)) };
}

/** A file goes to the driver that reads such files, and any other text to the first that knows it. */
function driverFor(text: string): [SerialDriver, DriverOptions] {
  for (const driver of driversOn('serial')) {
    const file = driver.options?.file;
    if (!file || !text.toLowerCase().endsWith(file.extension)) continue;
    return [driver, { text: readTextFile(text, file.maxBytes), file: text }];
  }
  const driver = driversOn('serial').find(({ options }) => options?.recognises(text));
  if (!driver) throw new InputError(unknownName('model', text, MODELS));
  return [driver, { text }];
}

function notAPort(given: string, path: string): InputError {
  if (given.startsWith(`${FIVE_BAR},`)) {
    const whole = given.replace(',', `=${USUAL_LENGTHS},`);
    return new InputError(`a five-bar's lengths come first, as in ${whole}`);
  }
  for (const { id, label, options } of driversOn('serial')) {
    if (!looseName(path).startsWith(looseName(id))) continue;
    const model = options?.models.at(0)?.id;
    const [needs, example] = model
      ? ['its port and its model', `COM3=${model}`]
      : ['its port', 'COM3'];
    return new InputError(`${label} needs ${needs}, as in --device ${example}`);
  }
  const unknown = unknownName('device', given, [...DEVICE_NAMES, ...REAL_NAMES]);
  return new InputError(`${unknown}, or a serial port such as /dev/ttyUSB0 or COM3`);
}
