import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { download } from '../../storage/download.ts';
import type { EditorState } from './editor-state.ts';
import type { Draft } from './drafts.ts';
import { EXAMPLES } from './examples.ts';

export function Toolbar({ editor, draft }: { editor: EditorState; draft: Draft }): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const names = editor.drafts.stored.value.map(({ name }) => name).sort();
  const save = (): void => download(`${draft.name}.ts`, draft.source);
  return (
    <div class="editor-bar">
      <select
        aria-label="Draft"
        value={draft.name}
        onChange={({ currentTarget }) => editor.choose(currentTarget.value)}
      >
        {names.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
      <select
        aria-label="New draft from an example"
        value=""
        onChange={({ currentTarget }) => editor.add(EXAMPLES[currentTarget.selectedIndex - 1])}
      >
        <option value="" disabled>
          New…
        </option>
        {EXAMPLES.map(({ name }) => (
          <option key={name}>{name}</option>
        ))}
      </select>
      <input
        ref={picker}
        type="file"
        accept=".ts,.js,.mts,.mjs"
        aria-label="A scene's file"
        hidden
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.item(0);
          if (file) void editor.openFile(file);
          currentTarget.value = '';
        }}
      />
      <button onClick={() => picker.current?.click()}>Open</button>
      <button onClick={save}>Save</button>
      <button onClick={() => void editor.share()}>Share</button>
      <button onClick={() => confirm(`Delete "${draft.name}"?`) && editor.remove()}>Delete</button>
    </div>
  );
}
