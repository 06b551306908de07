import type { JSX } from 'preact';
import { driversOn } from '../../../devices/drivers.ts';
import type { ConnectionView } from '../../../devices/manager/messages.ts';
import { actionsFor, STATES, TASK_LABELS } from '../../../runtime/browser/device-choices.ts';
import type { Opened } from '../../../runtime/server/messages.ts';
import type { Devices } from '../../client/devices.ts';
import { DriverChoice } from './driver-choice.tsx';
import { FindingLine } from './finding-line.tsx';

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
  const { key, name, role, state, problem, warnings, sensors = [], takesDriver } = connection;
  return (
    <div class="connection" data-state={state} role="group" aria-label={name} tabIndex={-1}>
      <p>
        <b>{name}</b> {role && <small>{role}</small>}
      </p>
      <p class="connection-state" role="status">
        {STATES[state].label}
      </p>
      {sensors.length > 0 && (
        <dl class="sensors">
          {sensors.map((sensor) => (
            <div key={sensor.name}>
              <dt>{sensor.name}</dt>
              <dd>{sensor.text}</dd>
            </div>
          ))}
        </dl>
      )}
      {problem && <FindingLine finding={problem} />}
      {warnings.map((warning) => (
        <FindingLine key={warning.id} finding={warning} />
      ))}
      <div class="choices">
        {actionsFor(connection).map(({ label, isPrimary, request }) => (
          <button
            key={label}
            class={isPrimary ? 'primary' : undefined}
            disabled={state === 'busy'}
            onClick={({ currentTarget }) => {
              // The buttons change with the state, so the keyboard comes back to the card.
              currentTarget.closest<HTMLElement>('.connection')?.focus();
              devices.request(request);
            }}
          >
            {label}
          </button>
        ))}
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
