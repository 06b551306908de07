import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { labelOf } from '../../../core/params.ts';
import { PARAMS } from '../../../scenes/stack/declarations.ts';
import { useTicker } from '../../components/hooks.ts';
import type { Parts } from '../../shell/page.ts';
import { settingsOf, theoryOf, type Environment, type Lesson } from './lessons.ts';

interface Props extends Parts<'router' | 'current' | 'run' | 'game'> {
  readonly lesson: Lesson;
}

/** Blocks are put back when the platform is this level, rad, or after this many ticks. */
const LEVEL = 0.01;
const LEVELLING_TICKS = 1500;

/** Predict, feel, compare. The answer is kept back until there is something to compare. */
export function Worksheet(props: Props): JSX.Element {
  const { current, run, lesson } = props;
  useTicker(100);
  const [prediction, setPrediction] = useState<number>();
  const [notes, setNotes] = useState<Partial<Record<Environment, number>>>({});
  const [revealed, setRevealed] = useState(false);
  const environment = current.params.environment as Environment;
  const moveTo = useSetup(props);
  const { label, unit, column, scale } = lesson.reading;
  const reading = Math.abs(run.history?.values[column] ?? 0) * scale;
  const format = (value?: number): string =>
    value === undefined ? '–' : `${value.toFixed(unit === '°' ? 1 : 2)}${unit}`;
  const predicting = prediction === undefined;
  return (
    <ol class="worksheet">
      <li class="panel">
        <h2>Predict</h2>
        <p>{lesson.question}</p>
        {lesson.choices.map((choice, index) => (
          <button
            key={choice}
            aria-pressed={index === prediction}
            hidden={!predicting && index !== prediction}
            disabled={revealed}
            onClick={() => setPrediction(predicting ? index : undefined)}
          >
            {choice}
          </button>
        ))}
      </li>
      <li class="panel" hidden={predicting}>
        <h2>Feel</h2>
        <p>{lesson.task}</p>
        <div class="reading">
          <output aria-label={label} aria-live="off">
            {format(reading)}
          </output>
          <button class="primary" onClick={() => setNotes({ ...notes, [environment]: reading })}>
            Note it
          </button>
        </div>
      </li>
      <li class="panel" hidden={predicting}>
        <h2>Compare</h2>
        <table>
          <tr>
            <th>Set up in</th>
            <th>You noted</th>
            <th>Theory</th>
          </tr>
          {PARAMS.environment.options.map((each) => (
            <tr key={each}>
              <th>
                <button aria-pressed={each === environment} onClick={() => moveTo(each)}>
                  {labelOf(each)}
                </button>
              </th>
              <td>{format(notes[each])}</td>
              <td>{revealed ? format(theoryOf(lesson, each)) : '?'}</td>
            </tr>
          ))}
        </table>
        {revealed ? (
          <p role="status">
            <b class={prediction === lesson.answer ? 'right' : 'wrong'}>
              {prediction === lesson.answer ? 'As you predicted' : 'Not as you predicted'}.{' '}
              {lesson.choices[lesson.answer]}.
            </b>{' '}
            {lesson.explanation}
          </p>
        ) : (
          <button disabled={Object.keys(notes).length < 2} onClick={() => setRevealed(true)}>
            {Object.keys(notes).length < 2 ? 'Note two places to see why' : 'Show why'}
          </button>
        )}
      </li>
    </ol>
  );
}

/** Puts the lesson's blocks in place, and returns a way to do so again in any environment. */
function useSetup({
  router,
  current,
  run,
  game,
  lesson,
}: Props): (environment: Environment) => void {
  const [next, setNext] = useState<{ environment: Environment; byTick: number }>();
  const ticks = run.frame?.ticks ?? 0;
  const setUp = (environment: Environment): void => {
    const others = Object.keys(router.address.overrides).map((name) => [name, undefined] as const);
    current.setParams({ ...Object.fromEntries(others), ...settingsOf(lesson, environment) });
    game.takeHold();
    game.restart();
    setNext(undefined);
  };
  useEffect(() => {
    if (run.opened) setUp(current.params.environment as Environment);
  }, [run.opened]);
  useEffect(() => {
    const isLevel = Math.abs(run.history?.values.platform_rad ?? 0) < LEVEL;
    if (next && (isLevel || ticks >= next.byTick)) setUp(next.environment);
  });
  return (environment) => {
    current.shown?.hand.reset();
    run.pause(false);
    setNext({ environment, byTick: ticks + LEVELLING_TICKS });
  };
}
