import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Model } from '../../model.ts';
import { StageLoop } from '../../shell/stage-loop.ts';
import { useTicker } from '../hooks.ts';
import { Readouts } from './readouts.tsx';
import { StageCard } from './stage-card.tsx';

export function Stage({ model }: { model: Model }): JSX.Element {
  const { shown, opened } = model;
  const picture = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!shown || !opened || !picture.current) return undefined;
    const loop = new StageLoop(model, shown, opened, picture.current);
    return () => loop.end();
  }, [model, shown, opened]);
  return (
    <section class="stage" aria-label={shown?.scene.title}>
      {/* It takes the focus when pressed, so that the arrow keys leave the last slider alone. */}
      <div class="picture" ref={picture} tabIndex={0} role="group" aria-label="The scene" />
      <Overlay model={model} focusPicture={() => picture.current?.focus({ preventScroll: true })} />
    </section>
  );
}

function Overlay(props: { model: Model; focusPicture: () => void }): JSX.Element {
  const { model, focusPicture } = props;
  useTicker(100);
  const { status, frame, notice, paused, player, armed, opened, sound } = model;
  const scored = typeof frame?.results.score === 'number';
  const best = scored ? [{ label: 'Best', value: String(model.best.of(model.address)) }] : [];
  const readouts = [...(status.readouts ?? []), ...best];
  const unsaved = scored ? model.best.stored.problem : undefined;
  const hint = player === 'person' && !armed && 'The force is off. Arm it to feel the scene.';
  const note = status.note ?? hint;
  return (
    <div class="overlay">
      <div class="overlay-top">
        <Readouts readouts={readouts} />
        <div class="transport">
          <button disabled={!opened} onClick={() => model.pause(!paused)}>
            {paused ? 'Resume' : 'Pause'}
          </button>
          <button disabled={!opened} onClick={() => model.restart()}>
            Restart
          </button>
          <button
            disabled={!opened}
            hidden={opened?.real}
            aria-pressed={player !== 'person'}
            onClick={() => (player === 'person' ? model.letAutopilotPlay() : model.takeHold())}
          >
            Autopilot
          </button>
          <button aria-pressed={sound.muted} onClick={() => model.toggleMute()}>
            Mute
          </button>
        </div>
      </div>
      {frame?.fault && (
        <p class="alert" role="alert">
          {frame.fault.replace(/\.?$/, '.')} The force is off.{' '}
          {frame.scene === 'failed' ? 'Restart to go on.' : 'Arm to go on.'}
        </p>
      )}
      {notice && (
        <p class="alert" role="alert">
          <span>{notice}</span>
          <button onClick={() => model.tell(undefined)}>Dismiss</button>
        </p>
      )}
      <StageCard model={model} onDone={focusPicture} />
      {note && <p class="note">{note}</p>}
      {unsaved && <p class="note">Best scores are not being saved: {unsaved}.</p>}
    </div>
  );
}
