import type { JSX } from 'preact';
import { labelOf } from '../../../core/params.ts';
import { formatResult, scoreSpecOf } from '../../../core/results.ts';
import type { Parts } from '../../shell/page.ts';
import type { StageParts } from '../../shell/stage-loop.ts';
import { FaultBanner } from '../devices/fault-banner.tsx';
import { useTicker } from '../hooks.ts';
import { NoticeAlert } from '../notice-alert.tsx';
import { RecordingEnded } from '../record-panel.tsx';
import { Readouts } from './readouts.tsx';
import { StageCard } from './stage-card.tsx';
import { Transport } from './transport.tsx';
import { usePicture } from './use-picture.ts';

export type StageProps = StageParts & Parts<'router' | 'best' | 'recorder' | 'devices'>;

export function Stage(parts: StageProps): JSX.Element {
  const picture = usePicture(parts);
  return (
    <section class="stage" aria-label={parts.current.shown?.scene.title}>
      {/* It takes the focus when pressed, so that the arrow keys leave the last slider alone. */}
      <div class="picture" ref={picture} tabIndex={0} role="group" aria-label="The scene" />
      <Overlay {...parts} focusPicture={() => picture.current?.focus({ preventScroll: true })} />
    </section>
  );
}

function Overlay({
  focusPicture,
  ...parts
}: StageProps & { focusPicture: () => void }): JSX.Element {
  const { router, run, arming, game, sound, best, notice } = parts;
  useTicker(100);
  const { status, frame } = run;
  const { player } = game;
  const spec = scoreSpecOf(parts.current.shown?.scene.results);
  const bestScore = best.of(router.address, spec.best);
  const scored =
    typeof frame?.results[spec.name] === 'number' ||
    (spec.best === 'lowest' && bestScore !== undefined);
  // Among several results, a best that is not of the score must say what it is of.
  const isPlain = spec.name === 'score' || (status.readouts?.length ?? 0) <= 1;
  const label = isPlain ? 'Best' : `Best ${labelOf(spec.name, spec).toLowerCase()}`;
  const record = scored ? [{ label, value: formatResult(spec, bestScore) }] : [];
  const readouts = [...(status.readouts ?? []), ...record];
  const unsaved = scored ? best.stored.problem : undefined;
  const uncounted = scored && player === 'person' && !router.address.tool && best.warning;
  const hint =
    player === 'person' &&
    !arming.armed &&
    !frame?.fault &&
    run.viewFailure === undefined &&
    'The force is off. Arm it to feel the scene.';
  const note = status.note ?? hint;
  const slowness = run.history?.loop.slowSceneNote;
  return (
    <div class="overlay">
      <div class="overlay-top">
        <Readouts readouts={readouts} />
        <Transport run={run} game={game} sound={sound} />
      </div>
      <FaultBanner run={run} devices={parts.devices} />
      <NoticeAlert notice={notice} />
      <RecordingEnded router={router} recorder={parts.recorder} />
      {uncounted && (
        <p class="note" role="status">
          {uncounted}
        </p>
      )}
      {note && <p class="note">{note}</p>}
      {slowness && <p class="note">{slowness}</p>}
      {unsaved && <p class="note">Best scores are not being saved: {unsaved}.</p>}
      <StageCard {...parts} onDone={focusPicture} />
    </div>
  );
}
