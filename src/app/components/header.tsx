import type { JSX } from 'preact';
import { STALL_TICKS } from '../../haptics/ramp.ts';
import { GAP_WINDOW_S } from '../client/loop-meter.ts';
import icon from '../icon.svg';
import type { Parts } from '../shell/page.ts';
import { UnusedDevices } from './devices/connection-card.tsx';
import { useTicker } from './hooks.ts';
import { Picker } from './picker.tsx';
import { ShortcutKey } from './shortcut-key.tsx';

export type HeaderParts = Parts<'router' | 'run' | 'arming' | 'devices'>;

/** Below this many steps a second, a game is slow enough to notice. */
const SLOW_RATE = 950;

export function Header({ router, run, arming, devices }: HeaderParts): JSX.Element {
  // Where no scene is shown there are no frames, and nothing would say that the force is on.
  const { frame, opened } = run;
  const { armed } = arming;
  // Beside a real device that is idle, a green "Force on" would be taken for that device's.
  const standsIn = opened?.real === false && devices.connections.length > 0;
  const [lamp, text] = standsIn
    ? ['lamp on simulated', 'Simulated force']
    : ['lamp on', 'Force on'];
  return (
    <header>
      <h1>
        <img src={icon} alt="" />
        <span>Tactum</span>
      </h1>
      <Picker router={router} run={run} arming={arming}>
        <LoopMeters run={run} />
      </Picker>
      <div class="force-switch">
        <span class={armed ? lamp : 'lamp'} role="status">
          {armed ? text : 'Force off'}
        </span>
        {/* Two buttons, so that a second press meant as a stop can never arm. */}
        <button class="primary" disabled={armed || !frame} onClick={() => arming.arm()}>
          Arm <ShortcutKey letter="F" />
        </button>
        <button
          class={armed ? 'stop live' : 'stop'}
          onPointerDown={() => arming.stop()}
          onClick={() => arming.stop()}
        >
          Stop <kbd>Esc</kbd>
        </button>
      </div>
      <UnusedDevices devices={devices} opened={opened} />
    </header>
  );
}

function LoopMeters({ run }: Parts<'run'>): JSX.Element {
  useTicker(250);
  const { frame, history } = run;
  const { rate, longestGapMs } = history?.loop ?? {};
  return (
    <dl class="meters">
      <div
        title="The scene's steps in a second. The aim is 1000."
        class={rate !== undefined && rate < SLOW_RATE ? 'warn' : undefined}
      >
        <dt>Loop</dt>
        <dd data-meter="rate">{rate === undefined ? '–' : `${Math.round(rate)} Hz`}</dd>
      </div>
      <div
        title={`The longest wait for a new force in the last ${GAP_WINDOW_S} s. The aim is 1 ms.`}
        class={longestGapMs && longestGapMs > STALL_TICKS ? 'warn' : undefined}
      >
        <dt>Longest gap</dt>
        <dd data-meter="gap">{longestGapMs ? `${Math.round(longestGapMs)} ms` : '–'}</dd>
      </div>
      <div
        title="How long a motor has been asked for more force than it has."
        class={history?.altered.clipped ? 'warn' : undefined}
      >
        <dt>Clipping</dt>
        <dd data-meter="clipping">{frame ? `${(frame.clippedTicks / 1000).toFixed(1)} s` : '–'}</dd>
      </div>
    </dl>
  );
}
