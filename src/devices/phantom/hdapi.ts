/** The part of OpenHaptics HDAPI that the driver uses. Lengths are in mm and forces in N. */
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { promisify } from 'node:util';
import type { LibraryHandle } from 'koffi';
import { messageOf } from '../../core/errors.ts';
import { libraryPlaces, LIBRARY_VARIABLE, noLibrary } from './library-places.ts';

type Koffi = typeof import('koffi');
type NativeFunction = ReturnType<LibraryHandle['func']>;

/** HDAPI's constants, without their `HD_`. */
export const HD = {
  CURRENT_BUTTONS: 0x2000,
  CURRENT_POSITION: 0x2050,
  DEVICE_MODEL_TYPE: 0x2501,
  USABLE_WORKSPACE_DIMENSIONS: 0x2551,
  CALIBRATION_STYLE: 0x2555,
  NOMINAL_MAX_STIFFNESS: 0x2602,
  NOMINAL_MAX_FORCE: 0x2603,
  NOMINAL_MAX_CONTINUOUS_FORCE: 0x2604,
  NOMINAL_MAX_DAMPING: 0x2609,
  CURRENT_FORCE: 0x2700,
  FORCE_OUTPUT: 0x4000,
  MAX_FORCE_CLAMPING: 0x4001,
  CALIBRATION_OK: 0x5000,
  CALIBRATION_NEEDS_UPDATE: 0x5001,
  CALIBRATION_AUTO: 2,
  CALIBRATION_INKWELL: 4,
  INVALID_HANDLE: 0xffffffff,
  MAX_SCHEDULER_PRIORITY: 0xffff,
} as const;

export interface HdError {
  readonly code: number;
  readonly internalCode: number;
}

export interface Hdapi {
  initDevice(name: string | null): number;
  disableDevice(handle: number): void;
  beginFrame(handle: number): void;
  endFrame(handle: number): void;
  enable(capability: number): void;
  disable(capability: number): void;
  isEnabled(capability: number): number;
  getDoublev(name: number, into: Float64Array): void;
  getIntegerv(name: number, into: Int32Array): void;
  setDoublev(name: number, values: Float64Array): void;
  getString(name: number): string | null;
  /** Pops the newest error. Code 0 means that there is none. */
  getError(): HdError;
  getErrorString(code: number): string | null;
  checkCalibration(): number;
  updateCalibration(style: number): void;
  setSchedulerRate(hertz: number): void;
  /** The scheduler's thread waits each period while this thread runs `frame`, until it is false. */
  schedule(frame: () => boolean): void;
  startScheduler(): void;
  /** It waits for the scheduler's thread, which may be waiting for this one, so it cannot block. */
  stopScheduler(): Promise<void>;
}

export async function loadHdapi(): Promise<Hdapi> {
  const koffi = await loadKoffi();
  const { path, library } = findLibrary(koffi);
  const bind = (name: string, result: string, ...takes: string[]): NativeFunction => {
    try {
      return library.func('__stdcall', name, result, takes);
    } catch {
      throw new Error(
        `${path} is not the OpenHaptics HD library: it has no ${name}. ` +
          `Set ${LIBRARY_VARIABLE} to libHD.so or hd.dll`,
      );
    }
  };
  koffi.struct('HDErrorInfo', { code: 'uint32', internalCode: 'int32', handle: 'uint32' });
  koffi.proto('__stdcall', 'HDCallback', 'uint32', ['void *']);
  const initDevice = bind('hdInitDevice', 'uint32', 'str');
  const schedule = bind('hdScheduleAsynchronous', 'ulong', 'HDCallback *', 'void *', 'uint16');
  return {
    initDevice,
    disableDevice: bind('hdDisableDevice', 'void', 'uint32'),
    beginFrame: bind('hdBeginFrame', 'void', 'uint32'),
    endFrame: bind('hdEndFrame', 'void', 'uint32'),
    enable: bind('hdEnable', 'void', 'uint32'),
    disable: bind('hdDisable', 'void', 'uint32'),
    isEnabled: bind('hdIsEnabled', 'uint8', 'uint32'),
    getDoublev: bind('hdGetDoublev', 'void', 'uint32', 'void *'),
    getIntegerv: bind('hdGetIntegerv', 'void', 'uint32', 'void *'),
    setDoublev: bind('hdSetDoublev', 'void', 'uint32', 'void *'),
    getString: bind('hdGetString', 'str', 'uint32'),
    getError: bind('hdGetError', 'HDErrorInfo'),
    getErrorString: bind('hdGetErrorString', 'str', 'uint32'),
    checkCalibration: bind('hdCheckCalibration', 'uint32'),
    updateCalibration: bind('hdUpdateCalibration', 'void', 'uint32'),
    setSchedulerRate: bind('hdSetSchedulerRate', 'void', 'ulong'),
    schedule(frame) {
      const callback = koffi.register(() => (frame() ? 1 : 0), 'HDCallback *');
      schedule(callback, null, HD.MAX_SCHEDULER_PRIORITY);
    },
    startScheduler: bind('hdStartScheduler', 'void'),
    stopScheduler: promisify(bind('hdStopScheduler', 'void').async) as () => Promise<void>,
  };
}

async function loadKoffi(): Promise<Koffi> {
  try {
    return await import('koffi');
  } catch (error) {
    throw new Error(
      `a Phantom needs the optional package koffi, which did not load (${messageOf(error)}). ` +
        'Run "npm install koffi" where Tactum is installed',
    );
  }
}

function findLibrary(koffi: Koffi): { path: string; library: LibraryHandle } {
  const places = libraryPlaces(process.platform, process.env);
  let refusal: string | undefined;
  for (const path of places) {
    try {
      return { path, library: koffi.load(path) };
    } catch (error) {
      // The system does not look for a bare name in the current folder.
      const isThere = basename(path) !== path && existsSync(path);
      if (isThere) refusal ??= `${path} did not load (${messageOf(error)})`;
    }
  }
  throw new Error(noLibrary(places, refusal));
}
