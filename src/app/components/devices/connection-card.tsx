import type { JSX } from 'preact';
import type { TaskName } from '../../../devices/driver.ts';
import { driversOn } from '../../../devices/drivers.ts';
import type { ConnectionState, ConnectionView } from '../../../devices/manager/messages.ts';
import type { Opened } from '../../../runtime/server/messages.ts';
import type { Devices } from '../../client/devices.ts';
import { DriverChoice } from './driver-choice.tsx';
import { FindingLine } from './finding-line.tsx';

export const TASK_LABELS: Record<TaskName, string> = {
  zero: 'Set zero',
  calibrate: 'Calibrate',
  doctor: 'Doctor',
  identify: 'Identify',
  flash: 'Flash firmware',
};

/** What each state is called, why a scene would not use a device in it, and the task that leads on. */
const STATES: Record<ConnectionState, { label: string; why: string; next?: TaskName }> = {
  connecting: { label: 'Connecting…', why: 'it is still connecting' },
  failed: { label: 'Not connected', why: 'it could not be opened', next: 'flash' },
  lost: { label: 'Lost; looking for it…', why: 'its connection was lost' },
  uncalibrated: { label: 'Not calibrated', why: 'it is not calibrated', next: 'calibrate' },
  unzeroed: { label: 'Needs its zero', why: 'it needs its zero', next: 'zero' },
  busy: { label: 'Being set up…', why: 'it is being set up' },
  ready: { label: 'Ready', why: 'it cannot play this scene' },
};

/** Says which connected devices the scene goes without, and why. */
export function UnusedDevices(props: { devices: Devices; opened?: Opened }): JSX.Element | null {
  const { devices, opened } = props;
  if (devices.task) return null;
  const simulated = opened?.real === false;
  const unused = devices.connections.filter(
    ({ state }) => state !== 'ready' || (simulated && !devices.resting),
  );
  return (
    <>
      {unused.map(({ key, name, state, tasks }) => {
        const { why, next } = STATES[state];
        return (
          <p key={key} class="unused" role="status">
            <span>
              <b>{name} is not in use</b>, because {why}.
              {simulated && ' A simulated device plays instead.'}
            </span>
            {next && tasks.includes(next) && (
              <button onClick={() => devices.request({ action: next, key })}>
                {TASK_LABELS[next]} now
              </button>
            )}
          </p>
        );
      })}
    </>
  );
}

/** One real device, with what can be done with it now. */
export function ConnectionCard(props: {
  connection: ConnectionView;
  devices: Devices;
}): JSX.Element {
  const { connection, devices } = props;
  const { key, name, role, state, problem, warnings, tasks, takesDriver } = connection;
  const button = (action: TaskName | 'retry' | 'remove', label: string): JSX.Element => (
    <button
      key={action}
      class={action === STATES[state].next ? 'primary' : undefined}
      disabled={state === 'busy'}
      onClick={() => devices.request({ action, key })}
    >
      {label}
    </button>
  );
  return (
    <div class="connection" data-state={state} role="group" aria-label={name}>
      <p>
        <b>{name}</b> {role && <small>{role}</small>}
      </p>
      <p class="connection-state" role="status">
        {STATES[state].label}
      </p>
      {problem && <FindingLine finding={problem} />}
      {warnings.map((warning) => (
        <FindingLine key={warning.id} finding={warning} />
      ))}
      <div class="choices">
        {tasks.map((task) => button(task, TASK_LABELS[task]))}
        {state === 'failed' && button('retry', 'Try again')}
        {button('remove', 'Disconnect')}
      </div>
      {takesDriver &&
        driversOn('serial').map(
          ({ id: driver, options: form }) =>
            form && (
              <DriverChoice
                key={driver}
                form={form}
                onChoose={(options) => devices.request({ action: 'driver', key, driver, options })}
              />
            ),
        )}
    </div>
  );
}
