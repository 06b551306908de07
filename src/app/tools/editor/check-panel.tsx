import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import * as z from 'zod/mini';
import { matchName, messageOf } from '../../../core/errors.ts';
import { starterFile, taskText } from '../../../analysis/grading/handout.ts';
import { CHECKED_LABS } from '../../../analysis/grading/task-list.ts';
import { MAX_USER_TEXT } from '../../../engine/scene/check-scene.ts';
import { Sandbox } from '../../sandbox/sandbox.ts';
import { programOf, type Draft } from './drafts.ts';
import type { EditorState } from './editor-state.ts';

const CHECK_LIMIT_MS = 10_000;
const FINDINGS = z.array(z.object({ message: z.string() })).check(z.maxLength(10));

/** Runs the check of `tactum check` in the sandbox, away from any device. Returns the mistakes. */
async function check(lab: string, draft: Draft, signal: AbortSignal): Promise<string[]> {
  try {
    const sandbox = await Sandbox.of(await programOf(draft));
    const question = { type: 'check', lab } as const;
    const reply = await sandbox.ask(question, { timeMs: CHECK_LIMIT_MS }, signal);
    return FINDINGS.parse(reply).map(({ message }) => message.slice(0, MAX_USER_TEXT));
  } catch (thrown) {
    return [`It does not run: ${messageOf(thrown).slice(0, MAX_USER_TEXT)}`];
  }
}

/** `wanted` is the lab that the address names. */
export function CheckPanel({
  editor,
  wanted,
}: {
  editor: EditorState;
  wanted?: string;
}): JSX.Element {
  const [lab, setLab] = useState(matchName(wanted ?? '', CHECKED_LABS) ?? CHECKED_LABS[0]);
  const [asked, setAsked] = useState<{ lab: string; source: string }>();
  const [mistakes, setMistakes] = useState<string[]>();
  const source = editor.draft?.source ?? '';
  // A verdict holds only for the text and the lab that it was given for.
  const current = asked?.lab === lab && asked.source === source ? asked : undefined;
  useEffect(() => {
    if (!current || !editor.draft) return undefined;
    const outdated = new AbortController();
    void check(lab, editor.draft, outdated.signal).then((found) => {
      if (!outdated.signal.aborted) setMistakes(found);
    });
    return () => {
      outdated.abort();
      setMistakes(undefined);
    };
  }, [current]);
  return (
    <details class="panel lab-check" open={wanted !== undefined}>
      <summary>Check a lab</summary>
      <div class="editor-bar">
        <select
          aria-label="Lab"
          value={lab}
          onChange={({ currentTarget }) => setLab(currentTarget.value)}
        >
          {CHECKED_LABS.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <button onClick={() => editor.add({ name: `${lab}-answer`, source: starterFile(lab) })}>
          Start an answer
        </button>
        <button class="primary" onClick={() => setAsked({ lab, source })}>
          Check
        </button>
      </div>
      <p class="help">{taskText(lab)}</p>
      <div role="status">
        {current && !mistakes && <p>Checking…</p>}
        {current && mistakes?.length === 0 && <p class="passed">It follows the lab’s law.</p>}
        {current &&
          mistakes?.map((mistake) => (
            <p class="problem" key={mistake}>
              {mistake}
            </p>
          ))}
      </div>
    </details>
  );
}
