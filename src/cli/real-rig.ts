import type { ControlSpecs } from '../core/controls.ts';
import { InputError } from '../core/errors.ts';
import type { RigPlan } from '../core/rig.ts';
import { DeviceManager } from '../devices/manager/device-manager.ts';
import type { DeviceConnection } from '../devices/manager/device-connection.ts';
import type { Source } from '../devices/manager/source.ts';
import { runTask } from '../devices/manager/tasks.ts';
import { warn } from './output.ts';
import { terminalGuide } from './terminal-guide.ts';
import { holdDevices, stopSignal } from './way-out.ts';

export interface OpenRig {
  readonly plan: RigPlan;
  close?(): Promise<void>;
}

/** Connects every device that was named, and has a person at the terminal set their zeros. */
export async function openRealRig(
  find: () => Promise<Source[]>,
  controls: ControlSpecs,
): Promise<OpenRig & { readonly dock: DeviceManager }> {
  const dock = new DeviceManager(find);
  holdDevices(() => dock.close());
  try {
    await dock.scan();
    stopSignal.throwIfAborted();
    if (dock.slots.length === 0) throw new InputError('--device usb found no USB serial port');
    for (const slot of dock.slots) refuseUnusable(slot);
    await setZeros(dock.slots.filter(({ state }) => state === 'unzeroed'));
    const plan = dock.plan(controls);
    if (plan && dock.slots.every(({ state }) => state === 'ready')) {
      for (const { text } of dock.slots.flatMap(({ device }) => device?.warnings ?? [])) warn(text);
      return { plan, dock, close: () => dock.close() };
    }
    for (const slot of dock.slots) refuseUnusable(slot);
    const names = dock.slots.map(({ name }) => name).join(', ');
    throw new InputError(`${names} cannot move this scene's ${Object.keys(controls).join(' or ')}`);
  } catch (error) {
    await dock.close();
    throw error;
  }
}

function refuseUnusable({ problem, state, name, source }: DeviceConnection): void {
  if (problem) {
    const isUsersMistake = problem.id === 'port-missing' || problem.id === 'bad-input';
    throw isUsersMistake ? new InputError(problem.text) : new Error(problem.text);
  }
  if (state === 'uncalibrated') {
    throw new Error(`${name} is not calibrated: run "tactum calibrate ${source.name}"`);
  }
}

async function setZeros(slots: readonly DeviceConnection[]): Promise<void> {
  if (slots.length === 0) return;
  const guide = terminalGuide();
  try {
    for (const slot of slots) {
      guide.say(`Setting the zero of ${slot.name}.`);
      const findings = await runTask('zero', slot, guide);
      for (const { level, text } of findings) if (level !== 'good') warn(text);
    }
  } finally {
    guide.close();
  }
}
