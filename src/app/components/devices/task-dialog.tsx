import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { TaskView } from '../../../devices/manager/messages.ts';
import { canDismiss, TASK_LABELS } from '../../../runtime/browser/device-choices.ts';
import type { Parts } from '../../shell/page.ts';
import { FindingLine } from './finding-line.tsx';

interface Props extends Parts<'devices' | 'current' | 'arming'> {
  readonly task: TaskView;
}

/** Flashing, calibration, zeroing or the doctor, a step at a time. It covers the page, so it has a Stop. */
export function TaskDialog({ task, devices, current, arming }: Props): JSX.Element {
  const { name, device, text, progress, prompt, findings } = task;
  const dialog = useRef<HTMLDialogElement>(null);
  const form = useRef<HTMLFormElement>(null);
  const twin = findings?.find(({ rig }) => rig)?.rig;
  const ended = findings !== undefined;
  useLayoutEffect(() => {
    const shown = dialog.current;
    shown?.showModal();
    return () => shown?.close();
  }, []);
  // One hand is on the handle, so Enter alone must go on. With no prompt it must do nothing.
  useLayoutEffect(() => {
    (form.current?.querySelector<HTMLElement>('input, .answer') ?? form.current)?.focus();
  }, [prompt?.serial, ended]);
  const answer = (given: string): void => {
    if (prompt) devices.request({ action: 'answer', serial: prompt.serial, answer: given });
  };
  const dismiss = (): void => devices.request({ action: 'dismiss' });
  return (
    <dialog
      ref={dialog}
      class="task"
      aria-label={`${TASK_LABELS[name]}: ${device}`}
      onKeyDown={(event) => {
        // The game's keys, F above all, have no business here.
        event.stopPropagation();
        if (event.key !== 'Escape') return;
        // Esc has stopped the force before it gets here. It closes only a task that had ended.
        event.preventDefault();
        if (ended && !event.repeat) dismiss();
      }}
      // A phone's Back gesture closes any dialog, and no task may go on out of sight.
      onClose={({ currentTarget }) => {
        if (!currentTarget.isConnected) return;
        currentTarget.showModal();
        if (canDismiss(task)) dismiss();
      }}
    >
      <div class="task-heading">
        <h2>{TASK_LABELS[name]}</h2>
        <button class="stop" onPointerDown={() => arming.stop()} onClick={() => arming.stop()}>
          Stop <kbd>Esc</kbd>
        </button>
      </div>
      <form
        ref={form}
        tabIndex={-1}
        data-prompt={prompt?.id}
        onSubmit={(event) => {
          event.preventDefault();
          answer(form.current?.querySelector('input')?.value ?? '');
        }}
      >
        <p class="device-name">{device}</p>
        <p class="step" role="status">
          {text}
        </p>
        {findings?.map((finding) => (
          <FindingLine key={finding.text} finding={finding} />
        ))}
        {prompt?.typed !== undefined && (
          <input key={prompt.serial} aria-label={text} defaultValue={prompt.typed} />
        )}
        {!prompt && !ended && <progress value={progress} aria-label="Progress" />}
        <div class="choices" key={prompt?.serial}>
          {prompt?.choices?.map(({ id, label }) => (
            <button
              key={id}
              type="button"
              class={id === prompt.offered ? 'primary answer' : undefined}
              value={id}
              onClick={() => answer(id)}
            >
              {label}
            </button>
          ))}
          {prompt && !prompt.choices && <button class="primary answer">Go on</button>}
          {twin && (
            <button
              type="button"
              onClick={() => {
                current.setRig(twin);
                dismiss();
              }}
            >
              Make the simulated Hapkit its twin
            </button>
          )}
          {canDismiss(task) && (
            <button type="button" class={ended ? 'primary answer' : 'cancel'} onClick={dismiss}>
              {ended ? 'Close' : 'Cancel'}
            </button>
          )}
        </div>
      </form>
    </dialog>
  );
}
