import type { JSX } from 'preact';
import type { Parts } from '../../shell/page.ts';
import { Icon } from '../layout/icon.tsx';
import { BarButtons } from '../layout/layout.tsx';

export function Transport({ run, game, sound }: Parts<'run' | 'game' | 'sound'>): JSX.Element {
  const { paused, opened } = run;
  const { player } = game;
  return (
    <BarButtons rank={0}>
      <div class="transport">
        <button disabled={!opened} onClick={() => run.pause(!paused)}>
          <Icon name={paused ? 'play' : 'pause'} />
          {paused ? 'Resume' : 'Pause'}
        </button>
        <button disabled={!opened} onClick={() => game.restart()}>
          <Icon name="restart" />
          Restart
        </button>
        <button
          disabled={!opened}
          hidden={opened?.real}
          aria-pressed={player !== 'person'}
          onClick={() => (player === 'person' ? game.letAutopilotPlay() : game.takeHold())}
        >
          <Icon name="autopilot" />
          Autopilot
        </button>
        <button aria-pressed={sound.muted} onClick={() => sound.toggleMute()}>
          <Icon name="mute" />
          Mute
        </button>
      </div>
    </BarButtons>
  );
}
