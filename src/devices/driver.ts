/** What a kind of device tells the rest of Tactum. Nothing outside its folder knows more of it. */
import type { ControlSpecs } from '../core/controls.ts';
import type { Device } from '../core/device.ts';
import type { RigPlan, RigSettings } from '../core/rig.ts';
import type { RealDevice } from './real-device.ts';
import type { Finding, Guide } from './setup/guide.ts';
import type { SerialPortRef } from './transport/link.ts';

export type TaskName = 'flash' | 'calibrate' | 'zero' | 'doctor' | 'identify';

/** Something that a person does with a connected device. */
export interface SetupTask<Opened> {
  readonly name: Exclude<TaskName, 'flash'>;
  /** Without it, the task is always offered. */
  isOffered?(device: Opened): boolean;
  /** It ends at zero force, however it ends. */
  run(device: Opened, guide: Guide): Promise<Finding[]>;
}

/** A handle as it was measured, in kg, N·s/m and N. `zero` is how far its zero has slipped, m. */
export interface MeasuredHandle {
  readonly mass: number;
  readonly damping: number;
  readonly friction: number;
  readonly zero: number | null;
}

/** Devices in virtual time, with a simulated hand on them. */
export interface SimulatedDevices {
  /** The settings of a rig that it obeys, besides those that apply to every device. */
  readonly settings: readonly (keyof RigSettings)[];
  /** As many as these controls could use. Those that serve none are left out of the rig. */
  create(controls: ControlSpecs, settings: RigSettings, seed: number): Promise<Device[]>;
}

/** A whole rig in virtual time, which `--device` names. */
export interface VirtualRig {
  readonly id: string;
  readonly label: string;
  readonly testedAgainst: string;
  /** Whether `=` and a text may follow its id. `open` then gets that text. */
  readonly takesOptions?: boolean;
  open(
    controls: ControlSpecs,
    settings: RigSettings,
    seed: number,
    options?: string,
  ): Promise<RigPlan>;
}

interface DriverBase<Opened extends RealDevice> {
  readonly id: string;
  readonly label: string;
  /** For the manual's table of devices: its page there, and what it was tested against. */
  readonly manual: string;
  readonly testedAgainst: string;
  readonly tasks?: readonly SetupTask<Opened>[];
  /** For `tactum qualify`, with a person's help. */
  measureHandle?(device: Opened, guide: Guide): Promise<MeasuredHandle>;
  /** Its part of `--device sim`. */
  readonly simulation?: SimulatedDevices;
  readonly virtualRigs?: readonly VirtualRig[];
}

/** What follows `PORT=` on the command line, or the name and the text of a file. */
export interface DriverOptions {
  readonly text: string;
  readonly file?: string;
}

/** How a person says which device is on a port. The page joins their choices with commas. */
export interface OptionsForm {
  readonly heading: string;
  /** Choosing one of these opens the port. */
  readonly models: readonly { readonly id: string; readonly label: string }[];
  /** Each is a tick box, or with an example a line of text that is sent as `id=text`. */
  readonly extras?: readonly {
    readonly id: string;
    readonly label: string;
    readonly example?: string;
  }[];
  readonly file?: { readonly label: string; readonly extension: string; readonly maxBytes: number };
  /** Whether the text after `PORT=` is meant for this driver. */
  recognises(text: string): boolean;
}

/** A device that turned out, on being opened, to be another driver's. */
type HandedOver = RealDevice & { readonly driverId: string };

export interface SerialDriver<Opened extends RealDevice = RealDevice> extends DriverBase<Opened> {
  readonly transport: 'serial';
  /** The first driver that has none opens every port for which nobody has chosen. */
  readonly options?: OptionsForm;
  /** Reads the options, and refuses wrong ones before any port is touched. */
  prepare(options: DriverOptions): Promise<(port: SerialPortRef) => Promise<Opened | HandedOver>>;
  /** Writes its firmware to a port that is closed. `installed` says whether the board now has it. */
  flash?(port: SerialPortRef, guide: Guide): Promise<{ installed: boolean; findings: Finding[] }>;
}

export interface HidDriver<Opened extends RealDevice = RealDevice> extends DriverBase<Opened> {
  readonly transport: 'hid';
  /** What the page calls one, as in "Connect a wheel". */
  readonly noun: string;
  /** For the browser's chooser, and what to try when that lists nothing. */
  readonly filters: readonly HIDDeviceFilter[];
  readonly ifUnlisted: string;
  accepts(device: HIDDevice): boolean;
  open(device: HIDDevice): Promise<Opened>;
  /** Ends the force at once from another thread, and never throws. */
  stop(device: HIDDevice): void;
}

/** One that uses its maker's library, and so runs only in Node. `--device` names it by its id. */
export interface NativeDriver<Opened extends RealDevice = RealDevice> extends DriverBase<Opened> {
  readonly transport: 'native';
  /** @param controls Of the scene, when there is only one. */
  open(controls: ControlSpecs): Promise<Opened>;
}

/** One that was written with `tactum/driver`. It opens its own connection, and only when asked to. */
export interface HostedDriver extends DriverBase<RealDevice> {
  readonly transport: 'hosted';
  /** The one to use unless a person gives another. */
  readonly address: string | undefined;
  open(address: string | undefined): Promise<RealDevice>;
}

export type Driver = SerialDriver | HidDriver | NativeDriver | HostedDriver;
export type Transport = Driver['transport'];
