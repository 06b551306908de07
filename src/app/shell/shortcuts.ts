import { isBrowserShortcut, isForField } from '../../devices/manual/keyboard.ts';
import type { Model } from '../model.ts';

interface Shortcut {
  /** As printed on the key. */
  readonly key: string;
  readonly action: string;
  readonly run: (model: Model) => void;
}

export const SHORTCUTS: readonly Shortcut[] = [
  {
    key: 'F',
    action: 'Force on or off',
    run: (model) => (model.armed ? model.stop() : model.frame && model.arm()),
  },
  { key: 'P', action: 'Pause', run: (model) => model.pause(!model.paused) },
  { key: 'R', action: 'Restart', run: (model) => model.restart() },
  { key: 'M', action: 'Mute', run: (model) => model.toggleMute() },
  { key: 'X', action: 'Felt wrong', run: (model) => model.recorder.mark() },
];

/** The keys that work in every scene, and the other ways in which the page ends the force. */
export function listenForShortcuts(model: Model): void {
  // In the capture phase, so that no field or dialog can swallow the stop key.
  const first = { capture: true };
  addEventListener('keydown', ({ key }) => key === 'Escape' && model.stop(), first);
  addEventListener('keydown', () => model.sound.unlock(), first);
  addEventListener('pointerup', () => model.sound.unlock(), first);
  addEventListener('keydown', (event) => {
    if (event.repeat || isBrowserShortcut(event) || isForField(event)) return;
    SHORTCUTS.find(({ key }) => key === event.key.toUpperCase())?.run(model);
  });
  addEventListener('pagehide', () => model.stop());
  // In full screen the browser keeps Esc for itself, and this is the only sign of it.
  document.addEventListener('fullscreenchange', () => !document.fullscreenElement && model.stop());
  document.addEventListener('visibilitychange', () => {
    if (!document.hidden) return;
    model.stop();
    if (model.player === 'person') model.pause(true);
  });
}
