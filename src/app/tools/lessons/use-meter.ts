import { useEffect, useState } from 'preact/hooks';
import type { Parts } from '../../shell/page.ts';
import { settingsOf, type Case, type Lesson } from './lessons.ts';
import { Meter } from './meter.ts';

export type LessonParts = Parts<'router' | 'current' | 'run' | 'game'>;

interface Try {
  readonly chosen: Case;
  /** There is none until the scene runs. */
  readonly meter?: Meter;
}

/** Sets the lesson up and reads it. `choose` starts afresh, in any of its cases. */
export function useMeter(
  { router, current, run, game }: LessonParts,
  lesson: Lesson,
): Try & { choose: (chosen: Case) => void } {
  const [now, setNow] = useState<Try>(() => {
    const asked = lesson.cases.find(
      ({ environment }) => environment === current.params.environment,
    );
    return { chosen: asked ?? lesson.cases[0] };
  });
  const choose = (chosen: Case): void => {
    if (!run.opened) return setNow({ chosen });
    const others = Object.keys(router.address.overrides).map((name) => [name, undefined] as const);
    current.setParams({ ...Object.fromEntries(others), ...settingsOf(lesson, chosen.environment) });
    // Starting a game in the usual way would take the keyboard's focus out of the worksheet.
    game.player = 'person';
    game.restart({ unasked: true });
    setNow({ chosen, meter: new Meter(lesson, run.frame?.ticks ?? 0) });
  };
  useEffect(() => choose(now.chosen), [run.opened]);
  useEffect(
    () => run.frames.add((frame) => run.history && now.meter?.follow(frame, run.history)),
    [now],
  );
  return { ...now, choose };
}
