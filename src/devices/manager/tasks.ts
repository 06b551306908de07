/** Runs a driver's set-up tasks on one connection. */
import type { TaskName } from '../driver.ts';
import type { Finding, Guide } from '../setup/guide.ts';
import type { DeviceConnection } from './device-connection.ts';
import { DEFAULT_DRIVER } from './source.ts';

export function tasksFor({ state, device, driver, source }: DeviceConnection): TaskName[] {
  if (state === 'busy' || state === 'connecting' || state === 'lost') return [];
  const offered = (driver.tasks ?? []).filter(
    (task) => device && (task.isOffered?.(device) ?? true),
  );
  // A board that did not open may be new, or hold a sketch that can be replaced.
  const takesFirmware = source.port !== undefined && (!device || driver === DEFAULT_DRIVER);
  return [...offered.map(({ name }) => name), ...(takesFirmware ? (['flash'] as const) : [])];
}

export function runTask(
  name: TaskName,
  connection: DeviceConnection,
  guide: Guide,
): Promise<Finding[]> {
  return connection.occupy(async () => {
    if (name === 'flash') return flash(connection, guide);
    const { device, driver } = connection;
    const task = driver.tasks?.find((each) => each.name === name);
    if (!device) throw new Error(`${connection.name} is not connected`);
    if (!task) throw new Error(`${connection.name} has no task "${name}"`);
    return task.run(device, guide);
  });
}

async function flash(connection: DeviceConnection, guide: Guide): Promise<Finding[]> {
  const { port } = connection.source;
  if (!port || !DEFAULT_DRIVER.flash) throw new Error(`${connection.name} takes no firmware`);
  await connection.release();
  try {
    const { installed, findings } = await DEFAULT_DRIVER.flash(port, guide);
    if (installed) connection.source = { ...connection.source, opener: undefined };
    return findings;
  } finally {
    guide.say('Waiting for the board to start…');
    await connection.reopen();
  }
}
