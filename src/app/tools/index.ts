import type { ComponentType } from 'preact';
import type { Model } from '../model.ts';

/** What the page shows under its header, in place of the plain game. */
export type Tool = ComponentType<{ readonly model: Model }>;

export interface ToolEntry {
  readonly label: string;
  /** A few words for the menu. */
  readonly summary: string;
  /** It takes the whole screen, and shows a stop button of its own. */
  readonly ownHeader?: boolean;
  /** The address names no scene, and none runs until the tool calls `model.showUserScene`. */
  readonly ownScene?: boolean;
  readonly load: () => Promise<{ default: Tool }>;
}

/** By the name in the address, `?tool=NAME`, in the menu's order. Each loads when it is opened. */
export const TOOLS: Readonly<Record<string, ToolEntry>> = {
  lessons: {
    label: 'Lessons',
    summary: 'gravity, damping, friction and toppling',
    load: () => import('./lessons/index.tsx'),
  },
  editor: {
    label: 'Editor',
    summary: 'write a scene, and feel it',
    ownScene: true,
    load: () => import('./editor/index.tsx'),
  },
  stability: {
    label: 'Stability',
    summary: 'map the stable walls, and watch the energy',
    load: () => import('./stability/index.tsx'),
  },
  kiosk: {
    label: 'Kiosk',
    summary: 'run this scene as an exhibit',
    ownHeader: true,
    load: () => import('./kiosk/index.tsx'),
  },
  studies: {
    label: 'Studies',
    summary: 'run an experiment, and see its results',
    ownHeader: true,
    load: () => import('./studies/index.tsx'),
  },
  replay: {
    label: 'Replay',
    summary: 'scrub and compare recordings',
    ownScene: true,
    load: () => import('./replay/index.tsx'),
  },
};
