import type { JSX } from 'preact';
import type { Model } from '../../model.ts';
import { HowToList, howToOf } from './how-to.tsx';

/** The card over the picture: the invitation, a pause or the end of a game. */
export function StageCard(props: { model: Model; onDone: () => void }): JSX.Element | null {
  const { model, onDone } = props;
  const { shown, opened, player, paused, status, notice } = model;
  const then = (action: () => void) => (): void => {
    action();
    onDone();
  };
  if (!shown || !opened) return notice ? null : <p class="card centred">Loading…</p>;
  if (player === 'inviting') {
    return (
      <div class="card invitation">
        <h2>{shown.scene.title}</h2>
        <p>{shown.scene.summary}</p>
        <HowToList lines={howToOf(model)} brief />
        <div class="choices">
          <button class="primary" onClick={then(() => model.arm())}>
            Play with force
          </button>
          <button onClick={then(() => model.takeHold())}>Play without</button>
        </div>
      </div>
    );
  }
  if (status.ending) {
    return (
      <div class="card centred" role="status">
        <h2>{status.ending}</h2>
        {model.best.beaten && <p>That is a new best.</p>}
        <button class="primary" onClick={then(() => model.restart())}>
          Play again <kbd>R</kbd>
        </button>
      </div>
    );
  }
  return paused ? (
    <p class="note" role="status">
      Paused. <kbd>P</kbd> goes on.
    </p>
  ) : null;
}
