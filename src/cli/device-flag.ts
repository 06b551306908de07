/** What `--device` can name. */
import type { ControlSpecs } from '../core/controls.ts';
import type { Device } from '../core/device.ts';
import { InputError, matchName, unknownName } from '../core/errors.ts';
import { sketchOpener } from '../devices/manager/sketch.ts';
import type { Source } from '../devices/manager/device-connection.ts';
import { namesHaply } from '../devices/haply/versions.ts';
import { DEVICE_NAMES } from '../devices/index.ts';
import { listUsbPorts, nodePort } from '../devices/transport/node-port.ts';
import { MAX_DESCRIPTION_BYTES } from '../devices/text-line/presets.ts';
import { readTextFile } from './files.ts';

const REAL_NAMES = ['usb', 'phantom'];

export const DEVICE_HELP =
  `${[...DEVICE_NAMES, ...REAL_NAMES].join(', ')}, a serial port, or PORT=SKETCH for a board ` +
  'with a sketch of its own, such as PORT=haply-v3; repeats for several real devices';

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
  const simulated = given.map((each) => matchName(each, DEVICE_NAMES)).find(Boolean);
  if (simulated !== undefined && given.length > 1) {
    throw new InputError(`--device ${simulated} is a whole rig, and cannot go with another device`);
  }
  if (simulated !== undefined || given.length === 0) return { simulated: simulated ?? 'sim' };

  const everyUsb = given.some((each) => matchName(each, REAL_NAMES) === 'usb');
  const named: Source[] = [];
  for (const each of given) {
    if (matchName(each, REAL_NAMES) === 'usb') continue;
    const isPhantom = matchName(each, REAL_NAMES) === 'phantom';
    const source = isPhantom ? phantomFor(controls) : await readSource(each);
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

function phantomFor(controls: ControlSpecs): Source {
  const dimensions = Object.values(controls).find((spec) => spec.kind === 'point')?.dimensions ?? 3;
  const open = async (): Promise<Device> =>
    (await import('../devices/phantom/phantom.ts')).openPhantom(dimensions);
  return { id: 'phantom', name: 'Phantom', open };
}

function atPath(path: string): Source {
  return { id: path, name: path, port: nodePort(path) };
}

async function readSource(given: string): Promise<Source> {
  const [path, sketch] = given.split(/=(.*)/s) as [string, string?];
  if (/^haply[^/\\]*$/i.test(path)) {
    throw new InputError('a Haply needs its port and its version, as in --device COM3=haply-v3');
  }
  if (!/[/\\]|^COM\d+$/i.test(path)) {
    const names = [...DEVICE_NAMES, ...REAL_NAMES];
    throw new InputError(
      `${unknownName('device', given, names)}, or a serial port such as /dev/ttyUSB0 or COM3`,
    );
  }
  if (sketch === undefined) return atPath(path);
  const described = /\.json$/i.test(sketch)
    ? { text: readTextFile(sketch, MAX_DESCRIPTION_BYTES), file: sketch }
    : namesHaply(sketch)
      ? { haply: sketch }
      : { preset: sketch };
  return { ...atPath(path), open: await sketchOpener(described) };
}
