import type { JSX } from 'preact';
import type { Parts } from '../../shell/page.ts';
import { SimulatedNote } from '../devices/simulated-note.tsx';
import { useTouchScreen } from '../layout/screen.ts';
import { ShortcutKey } from '../shortcut-key.tsx';
import { HowToList, howToOf } from './how-to.tsx';
import { Readouts } from './readouts.tsx';

interface Props extends Parts<
  'current' | 'run' | 'arming' | 'game' | 'best' | 'notice' | 'devices'
> {
  readonly onDone: () => void;
}

/** The card over the picture: the invitation, a pause or the end of a game. */
export function StageCard(props: Props): JSX.Element | null {
  const { current, run, arming, game, best, notice, onDone } = props;
  const { shown } = current;
  const { opened, paused, status } = run;
  const touch = useTouchScreen();
  const then = (action: () => void) => (): void => {
    action();
    onDone();
  };
  if (!shown || !opened) return notice.text ? null : <p class="card centred">Loading…</p>;
  if (game.player === 'inviting') {
    return (
      <div class="card invitation">
        <h2>{shown.scene.title}</h2>
        <div class="card-text" tabIndex={0} role="group" aria-label="About this scene">
          <p>{shown.scene.summary}</p>
          <HowToList lines={howToOf({ shown, params: current.params, opened })} brief />
        </div>
        <SimulatedNote run={run} devices={props.devices} />
        <div class="choices">
          <button class="primary" onClick={then(() => arming.arm())}>
            Play with force
          </button>
          <button onClick={then(() => game.takeHold())}>Play without</button>
        </div>
      </div>
    );
  }
  if (status.ending) {
    return (
      <div class="card centred" role="status">
        <h2>{status.ending}</h2>
        {best.beaten && <p>That is a new best.</p>}
        {status.endingNote && <p>{status.endingNote}</p>}
        {status.endingList && (
          <div class="card-text" tabIndex={0} role="group" aria-label="Results">
            <Readouts readouts={status.endingList} class="ending-list" />
          </div>
        )}
        <button class="primary" onClick={then(() => game.restart())}>
          Play again <ShortcutKey letter="R" />
        </button>
      </div>
    );
  }
  return paused ? (
    <p class="note" role="status">
      Paused. Press {touch ? 'Resume' : <ShortcutKey letter="P">Resume</ShortcutKey>} to go on.
    </p>
  ) : null;
}
