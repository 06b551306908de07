import { useEffect } from 'preact/hooks';
import { useRedraw } from '../hooks.ts';

/** Too small for the stage, the plots and the settings at once. The styles know it as `.compact`. */
const COMPACT = '(width < 1100px), (height < 620px)';

export function useCompact(): boolean {
  return useMedia(COMPACT);
}

/** Whether a finger is the main way to point. */
export function useTouchScreen(): boolean {
  return useMedia('(pointer: coarse)');
}

function useMedia(query: string): boolean {
  const redraw = useRedraw();
  useEffect(() => {
    const media = matchMedia(query);
    media.addEventListener('change', redraw);
    return () => media.removeEventListener('change', redraw);
  }, [query, redraw]);
  return matchMedia(query).matches;
}
