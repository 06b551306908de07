import type { JSX } from 'preact';
import type { TaskName } from '../../devices/driver.ts';
import { driversOn } from '../../devices/drivers.ts';
import type { ConnectionState, ConnectionView } from '../../devices/manager/messages.ts';
import type { Model } from '../model.ts';
import { DriverChoice } from './driver-choice.tsx';
import { FindingLine } from './finding-line.tsx';

export const TASK_LABELS: Record<TaskName, string> = {
  zero: 'Set zero',
  calibrate: 'Calibrate',
  doctor: 'Doctor',
  identify: 'Identify',
  flash: 'Flash firmware',
};

/** What each state is called, and the task that leads on from it. */
const STATES: Record<ConnectionState, { label: string; next?: TaskName }> = {
  connecting: { label: 'Connecting…' },
  failed: { label: 'Not connected', next: 'flash' },
  lost: { label: 'Lost; looking for it…' },
  uncalibrated: { label: 'Not calibrated', next: 'calibrate' },
  unzeroed: { label: 'Needs its zero', next: 'zero' },
  busy: { label: 'Being set up…' },
  ready: { label: 'Ready' },
};

/** One real device, with what can be done with it now. */
export function ConnectionCard({
  slot,
  model,
}: {
  slot: ConnectionView;
  model: Model;
}): JSX.Element {
  const { key, name, role, state, problem, warnings, tasks, takesDriver } = slot;
  const button = (action: TaskName | 'retry' | 'remove', label: string): JSX.Element => (
    <button
      key={action}
      class={action === STATES[state].next ? 'primary' : undefined}
      disabled={state === 'busy'}
      onClick={() => model.send({ type: 'dock', action, key })}
    >
      {label}
    </button>
  );
  return (
    <div class="slot" data-state={state} role="group" aria-label={name}>
      <p>
        <b>{name}</b> {role && <small>{role}</small>}
      </p>
      <p class="slot-state" role="status">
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
                onChoose={(options) =>
                  model.send({ type: 'dock', action: 'driver', key, driver, options })
                }
              />
            ),
        )}
    </div>
  );
}
