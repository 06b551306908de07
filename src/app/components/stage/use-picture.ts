import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { StageLoop, type StageParts } from '../../shell/stage-loop.ts';

/** Plays and draws the running scene in the element that is given this ref. */
export function usePicture(parts: StageParts): RefObject<HTMLDivElement | null> {
  const { shown } = parts.current;
  const { opened } = parts.run;
  const picture = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!shown || !opened || !picture.current) return undefined;
    const loop = new StageLoop(parts, shown, opened, picture.current);
    return () => loop.end();
  }, [shown, opened]);
  return picture;
}
