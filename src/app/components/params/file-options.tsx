import type { JSX } from 'preact';
import { useContext, useEffect, useRef, useState } from 'preact/hooks';
import { formatFileValue } from '../../../core/file-values.ts';
import { listFiles, type Listed } from '../../storage/file-library.ts';
import { ImporterContext } from './file-import.tsx';

/** The files that this browser keeps for one parameter, and the button that adds another. */
export function FileOptions({ name, chosen }: { name: string; chosen: string }): JSX.Element {
  const importer = useContext(ImporterContext);
  const files = importer?.paramFiles;
  const picker = useRef<HTMLInputElement>(null);
  const [kept, setKept] = useState<readonly Listed[]>([]);
  const owner = { scene: files?.scene ?? '', param: name };
  useEffect(() => {
    let requests = 0;
    const list = (): void => {
      const request = ++requests;
      void listFiles(owner).then((listed) => request === requests && setKept(listed));
    };
    list();
    const stop = files?.changes.add(list);
    return () => {
      requests++;
      stop?.();
    };
  }, [files, owner.scene, name]);

  const labelOf = (listed: Listed): string =>
    kept.some((other) => other !== listed && other.name === listed.name)
      ? `${listed.name} (${listed.id.slice(0, 4)})`
      : listed.name;
  return (
    <>
      {kept.map((listed) => (
        <span class="kept" key={formatFileValue(listed)}>
          <button
            aria-pressed={formatFileValue(listed) === chosen}
            onClick={() => files && importer.attempt(files.choose(owner, listed))}
          >
            {labelOf(listed)}
          </button>
          <button
            aria-label={`Remove ${labelOf(listed)}`}
            title="Remove from this browser"
            onClick={() => files && importer.attempt(files.remove(owner, listed))}
          >
            ×
          </button>
        </span>
      ))}
      <button class="import" onClick={() => picker.current?.click()}>
        Import files…
      </button>
      {/* It names no file types, since tablets grey out those that they do not know. */}
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          void importer?.importFiles([...(currentTarget.files ?? [])], name);
          // So that choosing the same file again, once it is mended, is a change too.
          currentTarget.value = '';
        }}
      />
    </>
  );
}
