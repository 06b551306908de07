import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { formatParam, resolveParams, type ParamOverrides } from '../../../core/param-values.ts';
import { Header } from '../../components/header.tsx';
import { useRedraw } from '../../components/hooks.ts';
import { ParamField } from '../../components/params/param-field.tsx';
import { Play, type PlayParts } from '../../components/play.tsx';
import { download } from '../../storage/download.ts';
import { undo } from '../../shell/undo.ts';
import { enterFullScreen } from './lockdown.ts';
import { Leaderboard } from './leaderboard.tsx';
import { KIOSK_PARAMS } from './settings.ts';
import type { VisitLog } from './visits.ts';

interface Props {
  readonly parts: PlayParts;
  readonly initial: ParamOverrides;
  readonly problem: string | undefined;
  readonly logFor: (turn: number) => VisitLog;
}

/** The operator's page: the game with all its settings, the kiosk's own, and its results. */
export function Setup({ parts, initial, problem, logFor }: Props): JSX.Element {
  const { router } = parts;
  const [chosen, setChosen] = useState(initial);
  const redraw = useRedraw();
  const settings = resolveParams(KIOSK_PARAMS, chosen);
  const log = logFor(settings.turn);
  const visits = log.stored.value.length;
  const open = (): void => {
    const options = Object.entries(chosen).map(
      ([name, value]) => [name, formatParam(value)] as const,
    );
    enterFullScreen();
    router.goTo({ ...router.address, toolOptions: { ...Object.fromEntries(options), run: '1' } });
  };
  const rename = (visit: number, name?: string): void => {
    log.amend(visit, { name });
    redraw();
  };
  const clearName = (visit: number): void => {
    const name = log.stored.value.find(({ id }) => id === visit)?.name;
    rename(visit);
    undo.offer(`Cleared the name ${name}.`, () => rename(visit, name));
  };
  return (
    <>
      <Header {...parts} />
      <Play {...parts} openAtFirst>
        <details class="panel kiosk-setup" open>
          <summary>Kiosk</summary>
          <p class="help">
            Visitors get this scene with these settings, and can change none. To come back here,
            hold the Tactum sign for three seconds, or press Ctrl+Shift+X.
          </p>
          {problem && (
            <p class="problem" role="alert">
              {problem}
            </p>
          )}
          {Object.entries(KIOSK_PARAMS).map(([name, param]) => (
            <ParamField
              key={name}
              name={name}
              param={param}
              value={settings[name as keyof typeof settings]}
              onChange={(value) => void setChosen({ ...chosen, [name]: value })}
            />
          ))}
          <div class="choices">
            <button class="primary" onClick={open}>
              Open the kiosk
            </button>
            <button disabled={visits === 0} onClick={() => download('kiosk.csv', log.toCsv())}>
              Save {visits} {visits === 1 ? 'visit' : 'visits'}
            </button>
          </div>
          {log.stored.problem && (
            <p class="problem" role="alert">
              Visits last only until this page closes: {log.stored.problem}.
            </p>
          )}
          <Leaderboard log={log} places={10} onClearName={clearName} />
        </details>
      </Play>
    </>
  );
}
