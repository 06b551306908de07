/** What a page sees of the connected devices, and can ask of them. All of it is plain JSON data. */
import type { DriverOptions, TaskName, Transport } from '../driver.ts';
import type { FiveBarSettings } from '../linkage/settings.ts';
import type { Readiness } from '../real-device.ts';
import type { Finding, Prompt } from '../setup/guide.ts';

export type ConnectionState =
  | 'connecting'
  /** It could not be opened; `problem` says why. */
  | 'failed'
  /** It was unplugged or restarted, and is being looked for. */
  | 'lost'
  | 'busy'
  | Readiness;

export interface SensorView {
  readonly name: string;
  /** Its newest value, with its unit. */
  readonly text: string;
}

export interface ConnectionView {
  readonly key: number;
  readonly name: string;
  readonly role?: string;
  readonly state: ConnectionState;
  readonly problem?: Finding;
  /** From a loss until it is ready again. A scene that had it waits for it. */
  readonly missed: boolean;
  /** Whether it keeps its last force when nothing more reaches it. */
  readonly lacksWatchdog: boolean;
  readonly warnings: readonly Finding[];
  readonly sensors?: readonly SensorView[];
  /** What can be done with it now. */
  readonly tasks: readonly TaskName[];
  /** Whether another serial driver may be chosen for it. */
  readonly takesDriver: boolean;
}

export interface TaskView {
  readonly name: TaskName;
  readonly device: string;
  readonly text: string;
  readonly progress?: number;
  /** `serial` goes back with the answer, so that a double click cannot answer the next one too. */
  readonly prompt?: Prompt & { readonly serial: number };
  /** There once it has ended. */
  readonly findings?: readonly Finding[];
}

export interface LinkageView {
  /** What follows `five-bar=`, and what that means. */
  readonly text: string;
  readonly settings: FiveBarSettings;
  /** The command line has set it, so a page cannot. */
  readonly isFixed: boolean;
}

export interface DevicesView {
  readonly type: 'dock';
  readonly slots: readonly ConnectionView[];
  readonly task?: TaskView;
  /** Those through which the host can reach what the page chooses. */
  readonly transports?: readonly Transport[];
  /** Changes when a scene should be opened again, to use the devices that are ready now. */
  readonly lineUp: string;
  /** While the device manager rests it lends no device, and counts the times that someone moves one. */
  readonly resting?: boolean;
  readonly touches?: number;
  readonly linkage?: LinkageView;
}

export type DeviceRequest = { readonly type: 'dock' } & (
  | { readonly action: 'scan' }
  | { readonly action: 'connect'; readonly driver: string; readonly address: string }
  /** Joins two handles as a five-bar, or without a text separates them. */
  | { readonly action: 'join'; readonly linkage?: string }
  | { readonly action: 'rest'; readonly resting: boolean }
  | { readonly action: TaskName | 'retry' | 'remove'; readonly key: number }
  | {
      readonly action: 'driver';
      readonly key: number;
      readonly driver: string;
      readonly options: DriverOptions;
    }
  | { readonly action: 'answer'; readonly serial: number; readonly answer: string }
  /** Cancels the task, or puts away what it found. */
  | { readonly action: 'dismiss' }
);

/** What a page may ask of an engine in Node. That opens only the addresses on its command line. */
export const DEVICE_ACTIONS: readonly DeviceRequest['action'][] = [
  'scan',
  'rest',
  'join',
  'flash',
  'calibrate',
  'zero',
  'doctor',
  'identify',
  'retry',
  'remove',
  'driver',
  'answer',
  'dismiss',
];
