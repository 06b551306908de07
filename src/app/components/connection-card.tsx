import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { decodeText } from '../../core/decode-text.ts';
import { messageOf } from '../../core/errors.ts';
import type { ConnectionState, ConnectionView, TaskName } from '../../devices/manager/messages.ts';
import type { Sketch } from '../../devices/manager/sketch.ts';
import { MAX_DESCRIPTION_BYTES, PRESETS } from '../../devices/text-line/presets.ts';
import type { Model } from '../model.ts';
import { FindingLine } from './finding-line.tsx';
import { HaplyChoice } from './haply-choice.tsx';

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
  const { key, name, role, state, problem, tasks, takesSketch } = slot;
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
  const choose = (sketch: Sketch): void =>
    model.send({ type: 'dock', action: 'sketch', key, sketch });
  return (
    <div class="slot" data-state={state} role="group" aria-label={name}>
      <p>
        <b>{name}</b> {role && <small>{role}</small>}
      </p>
      <p class="slot-state" role="status">
        {STATES[state].label}
      </p>
      {problem && <FindingLine finding={problem} />}
      <div class="choices">
        {tasks.map((task) => button(task, TASK_LABELS[task]))}
        {state === 'failed' && button('retry', 'Try again')}
        {button('remove', 'Disconnect')}
      </div>
      {takesSketch && <HaplyChoice onChoose={choose} />}
      {takesSketch && <SketchChoice onChoose={choose} />}
    </div>
  );
}

function SketchChoice({ onChoose }: { onChoose: (sketch: Sketch) => void }): JSX.Element {
  const [problem, setProblem] = useState<string>();
  const read = async (input: HTMLInputElement): Promise<void> => {
    const file = input.files?.item(0);
    try {
      if (!file) return;
      if (file.size > MAX_DESCRIPTION_BYTES) throw new Error(`${file.name} is larger than 1 MB`);
      const text = decodeText(new Uint8Array(await file.arrayBuffer()), file.name);
      onChoose({ text, file: file.name });
      setProblem(undefined);
    } catch (thrown) {
      setProblem(messageOf(thrown));
    }
    // So that the same file, once mended, can be chosen again.
    input.value = '';
  };
  const complete = Object.entries(PRESETS).filter(([, { baud }]) => baud !== undefined);
  return (
    <details class="sketch">
      <summary>Keep its own sketch</summary>
      <div class="choices">
        {complete.map(([preset, { name }]) => (
          <button key={preset} onClick={() => onChoose({ preset })}>
            {name}
          </button>
        ))}
      </div>
      <label>
        Or a file that describes its lines
        <input type="file" accept=".json" onChange={(event) => void read(event.currentTarget)} />
      </label>
      {problem && <FindingLine finding={{ id: 'bad-file', level: 'problem', text: problem }} />}
    </details>
  );
}
