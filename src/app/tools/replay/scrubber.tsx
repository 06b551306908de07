import type { JSX, RenderableProps } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { Icon } from '../../components/layout/icon.tsx';
import { BarButtons } from '../../components/layout/layout.tsx';
import type { Loaded } from './loaded.ts';
import { formatTick, type Playhead } from './playhead.ts';

const SPEEDS = [0.05, 0.25, 1, 4];

/** With Shift, an arrow key moves this far, ticks. */
const STRIDE = 100;
const DIRECTIONS: Record<string, number | undefined> = { ArrowLeft: -1, ArrowRight: 1 };

/** Plays a recording, and moves about in it. `children` go at its end. */
export function Scrubber(
  props: RenderableProps<{ loaded: Loaded; playhead: Playhead }>,
): JSX.Element {
  const { loaded, playhead, children } = props;
  const { tick, seek, playing } = playhead;
  const slider = useRef<HTMLInputElement>(null);
  // The button that opened the recording may have gone, or slid out of sight with its panel.
  useEffect(() => {
    if (document.activeElement?.matches('body, [hidden] *')) slider.current?.focus();
  }, []);
  const press = (event: KeyboardEvent): void => {
    const direction = event.shiftKey && DIRECTIONS[event.code];
    if (direction) seek(playhead.tick + direction * STRIDE);
    else if (event.code === 'Space' && !event.repeat) playhead.toggle();
    else return;
    event.preventDefault();
  };
  return (
    <section class="scrubber" aria-label="Playback">
      <BarButtons rank={0}>
        <button class="primary" onClick={() => playhead.toggle()}>
          <Icon name={playing ? 'pause' : 'play'} />
          {playing ? 'Pause' : 'Play'}
        </button>
      </BarButtons>
      <div>
        <input
          ref={slider}
          type="range"
          aria-label="Time"
          aria-valuetext={formatTick(tick)}
          title="Arrows move 1 ms, and 0.1 s with Shift. Space plays."
          max={loaded.ticks - 1}
          value={tick}
          onInput={({ currentTarget }) => seek(currentTarget.valueAsNumber)}
          onKeyDown={press}
        />
        {loaded.events
          .filter(({ type }) => type === 'mark')
          .map((mark, index) => (
            <i key={index} style={{ '--at': mark.tick / loaded.ticks }} />
          ))}
      </div>
      {/* A screen reader would otherwise read out every frame's time. */}
      <output aria-live="off">{formatTick(tick)}</output>
      <select
        aria-label="Speed"
        onChange={({ currentTarget }) => (playhead.speed = SPEEDS[currentTarget.selectedIndex])}
      >
        {SPEEDS.map((speed) => (
          <option key={speed} selected={speed === playhead.speed}>{`${speed}×`}</option>
        ))}
      </select>
      {children}
    </section>
  );
}
