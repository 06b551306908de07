import { messageOf } from '../../../core/errors.ts';
import type { DriverOptions, OptionsForm } from '../../../devices/driver.ts';
import { driversOn } from '../../../devices/drivers.ts';
import type { ConnectionView, DeviceRequest, TaskView } from '../../../devices/manager/messages.ts';
import { actionsFor, canDismiss, EXTRAS_HINT, STATES, TASK_LABELS } from '../device-choices.ts';
import { optionsOfFile, optionsOfModel } from '../device-choices.ts';
import { button, element, findingLine, row } from './elements.ts';

export type Send = (request: DeviceRequest) => void;

/** One real device, with what can be done with it now. */
export function connectionCard(connection: ConnectionView, send: Send): HTMLElement {
  const { key, name, role, state, problem, warnings, takesDriver } = connection;
  const actions = actionsFor(connection).map(({ label, isPrimary, request }) =>
    Object.assign(
      button(label, () => send(request), isPrimary ? 'primary' : ''),
      { disabled: state === 'busy' },
    ),
  );
  const drivers = (takesDriver ? driversOn('serial') : []).map(
    ({ id: driver, options: form }) =>
      form &&
      driverChoice(form, (options) => {
        send({ type: 'dock', action: 'driver', key, driver, options });
      }),
  );
  return element(
    'div',
    { className: 'card', role: 'group', ariaLabel: name },
    element('p', {}, element('b', {}, name), ' ', element('small', {}, role)),
    element('p', { role: 'status' }, STATES[state].label),
    problem && findingLine(problem),
    ...warnings.map(findingLine),
    row(...actions),
    ...drivers,
  );
}

/** Lets a person say that a port holds one of a driver's devices, and which. */
function driverChoice(form: OptionsForm, choose: (options: DriverOptions) => void): HTMLElement {
  const { heading, models, extras = [], file } = form;
  const problem = element('div', { className: 'section' });
  const fields = element(
    'form',
    { className: 'section', onsubmit: (event) => event.preventDefault() },
    extras.length > 0 && element('small', {}, EXTRAS_HINT),
    ...extras.map(({ id: name, label, example }) =>
      example === undefined
        ? element('label', {}, element('input', { type: 'checkbox', name, value: name }), label)
        : element(
            'label',
            {},
            label,
            element('input', { name, placeholder: `such as ${example}` }),
          ),
    ),
  );
  const read = async (input: HTMLInputElement, maxBytes: number): Promise<void> => {
    try {
      const options = await optionsOfFile(input, maxBytes);
      if (options) choose(options);
      problem.replaceChildren();
    } catch (thrown) {
      problem.replaceChildren(findingLine({ level: 'problem', text: messageOf(thrown) }));
    }
  };
  const picker =
    file &&
    element('input', {
      type: 'file',
      accept: file.extension,
      onchange: ({ target }) => void read(target as HTMLInputElement, file.maxBytes),
    });
  return element(
    'details',
    {},
    element('summary', {}, heading),
    row(...models.map(({ id, label }) => button(label, () => choose(optionsOfModel(id, fields))))),
    fields,
    file && element('label', {}, file.label, picker),
    problem,
  );
}

/** Flashing, calibration, zeroing or the doctor, a step at a time. */
export function taskCard(task: TaskView, send: Send): HTMLFormElement {
  const { name, device, text, prompt, findings } = task;
  const answer = (given: string): void => {
    if (prompt) send({ type: 'dock', action: 'answer', serial: prompt.serial, answer: given });
  };
  const dismiss = (): void => send({ type: 'dock', action: 'dismiss' });
  const typed =
    prompt?.typed === undefined
      ? undefined
      : element('input', { value: prompt.typed, ariaLabel: text });
  const choices = (prompt?.choices ?? []).map(({ id, label }) =>
    button(label, () => answer(id), id === prompt?.offered ? 'primary' : ''),
  );
  const ariaLabel = `${TASK_LABELS[name]}: ${device}`;
  const onsubmit = (event: Event): void => {
    event.preventDefault();
    answer(typed?.value ?? '');
  };
  return element(
    'form',
    {
      className: 'card',
      role: 'dialog',
      name: prompt?.id ?? name,
      tabIndex: -1,
      ariaLabel,
      onsubmit,
    },
    element('b', {}, ariaLabel),
    text && element('p', { role: 'status' }, text),
    ...(findings ?? []).map(findingLine),
    typed,
    !prompt && !findings && element('progress', { ariaLabel: 'Progress' }),
    row(
      ...choices,
      prompt && !prompt.choices && element('button', { className: 'primary' }, 'Go on'),
      canDismiss(task) && button(findings ? 'Close' : 'Cancel', dismiss, findings && 'primary'),
    ),
  );
}
