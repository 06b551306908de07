import type { JSX } from 'preact';

/** Strokes on a grid of 20 by 20. */
const PATHS = {
  autopilot: 'M4 7h12v9H4zM10 7V3M7.5 11v1M12.5 11v1M1.5 10v3M18.5 10v3',
  code: 'M7 5l-5 5 5 5M13 5l5 5-5 5',
  lesson: 'M10 5C8 3.5 5 3.5 2 4v12c3-.5 6-.5 8 1 2-1.5 5-1.5 8-1V4c-3-.5-6-.5-8 1v12',
  list: 'M7 5h11M7 10h11M7 15h11M2.5 5H3M2.5 10H3M2.5 15H3',
  map: 'M3 3h14v14H3zM3 10h14M10 3v14',
  menu: 'M3 5h14M3 10h14M3 15h14',
  mute: 'M2 8v4h3l5 4V4L5 8zM13.5 8l4 4M17.5 8l-4 4',
  pause: 'M7 4v12M13 4v12',
  play: 'M6 4v12l10-6z',
  plots: 'M2 3v14h16M5 13l4-7 3 5 5-6',
  restart: 'M4 10a6.2 6.2 0 1 0 2-4.5L3.5 8M3.5 3.5V8H8',
  settings: 'M2 6h16M2 14h16M7 3v6M13 11v6',
} as const;

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 20 20" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
