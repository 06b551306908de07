import { setTimeout as sleep } from 'node:timers/promises';
import { isMotion, type ControlSpecs, type MotionSpec } from '../core/controls.ts';
import type { Channel } from '../core/device.ts';
import { InputError } from '../core/errors.ts';
import type { RigPlan } from '../core/rig.ts';
import { misfitOf } from '../devices/bind.ts';
import { DeviceManager } from '../devices/manager/device-manager.ts';
import type { DeviceConnection } from '../devices/manager/device-connection.ts';
import type { Source } from '../devices/manager/source.ts';
import { runTask } from '../devices/manager/tasks.ts';
import { tell, warn } from './terminal/output.ts';
import { terminalGuide } from './terminal/terminal-guide.ts';
import { holdDevices, stopSignal, unlessStopped } from './terminal/way-out.ts';

export interface OpenRig {
  readonly plan: RigPlan;
  readonly manager: DeviceManager;
  close(): Promise<void>;
}

const TO_MIDDLE_S = 2;

const NEXT = {
  force: { soon: 'The force comes on', onEnter: 'Enter turns the force on.' },
  program: {
    soon: 'The program goes on',
    onEnter: 'After Enter, the program may turn the force on.',
  },
};

/**
 * Connects every device that was named, and has a person at the terminal set their zeros.
 *
 * @param next What follows at once, if that may be force. The person first leaves the stops.
 */
export async function openRealRig(
  find: () => Promise<Source[]>,
  controls: ControlSpecs,
  next?: keyof typeof NEXT,
): Promise<OpenRig> {
  const manager = new DeviceManager(find);
  holdDevices(() => manager.close());
  try {
    const { hasSetZeros } = await connectRealDevices(manager, controls);
    // The device manager keeps reading the devices only until a plan borrows them.
    if (next && hasSetZeros) await askForMiddle(toMiddle(manager), NEXT[next]);
    return { plan: planRealRig(manager, controls), manager, close: () => manager.close() };
  } catch (error) {
    await manager.close();
    throw error;
  }
}

/**
 * Makes the manager's devices ready. Call `holdDevices` first.
 *
 * @param controls If they are known, devices that cannot move them are refused before any set-up.
 */
export async function connectRealDevices(
  manager: DeviceManager,
  controls?: ControlSpecs,
): Promise<{ hasSetZeros: boolean }> {
  await manager.scan();
  stopSignal.throwIfAborted();
  if (manager.connections.length === 0)
    throw new InputError('--device usb found no USB serial port');
  for (const connection of manager.connections) refuseUnusable(connection);
  if (controls && !manager.couldPlan(controls)) throw cannotMove(manager, controls, 'scene');
  const unzeroed = manager.connections.filter(({ state }) => state === 'unzeroed');
  await setZeros(unzeroed);
  for (const { text } of manager.connections.flatMap(({ device }) => device?.warnings ?? []))
    warn(text);
  return { hasSetZeros: unzeroed.length > 0 };
}

/** Borrows the devices for these controls. Throws unless every one of them is ready. */
export function planRealRig(
  manager: DeviceManager,
  controls: ControlSpecs,
  owner = 'scene',
): RigPlan {
  const isReady = manager.connections.every(({ state }) => state === 'ready');
  const plan = isReady ? manager.plan(controls) : undefined;
  if (plan) return plan;
  for (const connection of manager.connections) refuseUnusable(connection);
  throw cannotMove(manager, controls, owner);
}

/** What to do after the zero. A knob with no stops has no middle. */
export function toMiddle(manager: DeviceManager): string {
  return handlesOf(manager).some(({ spec }) => spec.travel < Infinity)
    ? 'Bring each handle to the middle of its travel.'
    : 'Take hold of each knob.';
}

function handlesOf({ connections }: DeviceManager): Channel[] {
  const channels = connections.flatMap(({ device }) => device?.channels ?? []);
  return channels.filter(({ spec }) => spec.kind === 'motion');
}

/** A point with `orPlane` asks only for a plane, of a handle that cannot move in space. */
function leastOf(control: MotionSpec, { spec }: Channel): MotionSpec {
  const isFlat = control.kind === 'point' && control.orPlane && spec.dimensions < 3;
  return isFlat ? { ...control, dimensions: 2 } : control;
}

function cannotMove(manager: DeviceManager, controls: ControlSpecs, owner: string): InputError {
  const names = manager.connections.map(({ name }) => name).join(', ');
  const handles = handlesOf(manager);
  const misfits = Object.entries(controls).flatMap(([name, control]) =>
    handles.flatMap((handle) => {
      const misfit = isMotion(control) && misfitOf(handle, leastOf(control, handle));
      if (!misfit) return [];
      const own = `the device's ${handle.spec.name} ${misfit.has}`;
      return `the ${owner}'s ${name} needs ${misfit.needs}, and ${own}`;
    }),
  );
  const why = handles.length > 0 ? [...new Set(misfits)].join('; ') : 'the device has no handle';
  const what = `${names} cannot move this ${owner}'s ${Object.keys(controls).join(' or ')}`;
  return new InputError(why ? `${what}: ${why}` : what);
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

async function setZeros(connections: readonly DeviceConnection[]): Promise<void> {
  if (connections.length === 0) return;
  const guide = terminalGuide();
  try {
    for (const connection of connections) {
      guide.say(`Setting the zero of ${connection.name}.`);
      const findings = await runTask('zero', connection, guide);
      for (const { level, text } of findings) if (level !== 'good') warn(text);
    }
  } finally {
    guide.close();
  }
}

/**
 * Setting a zero leaves a hand at a stop, where a scene pushes hardest. A script pipes one line for
 * each step of the zero and no more, so a pipe gets a pause in place of a question.
 */
async function askForMiddle(ask: string, next: { soon: string; onEnter: string }): Promise<void> {
  if (!process.stdin.isTTY) {
    tell(`\n${ask} ${next.soon} in ${TO_MIDDLE_S} s.\n`);
    await unlessStopped(sleep(1000 * TO_MIDDLE_S), 0);
    return stopSignal.throwIfAborted();
  }
  const guide = terminalGuide();
  try {
    await guide.ask({ id: 'to-middle', text: `${ask} ${next.onEnter}` });
  } finally {
    guide.close();
  }
}
