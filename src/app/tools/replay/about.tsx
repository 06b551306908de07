import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { formatParam, type ParamOverrides } from '../../../core/param-values.ts';
import { labelOf, type Params } from '../../../core/params.ts';
import { RIG_PARAMS } from '../../../core/rig.ts';
import type { RunEvent, RunInfo } from '../../../recording/format.ts';
import { afterEvent } from '../../../recording/run-info.ts';
import { loadScene, SCENE_NAMES } from '../../../scenes/index.ts';
import type { Loaded } from './loaded.ts';
import { formatTick } from './playhead.ts';

const LONGEST_VALUE = 40;
const MOST_MOMENTS = 500;

/** A slider sends a change with every frame. Those closer than this are listed as one, ticks. */
const DRAG_TICKS = 500;

function describeChanges(now: ParamOverrides, before: ParamOverrides, params: Params): string {
  const text = (values: ParamOverrides, name: string): string =>
    Object.hasOwn(values, name) ? formatParam(values[name]) : 'default';
  return Object.keys({ ...before, ...now })
    .filter((name) => text(now, name) !== text(before, name))
    .map((name) => `${labelOf(name, params[name])} = ${text(now, name).slice(0, LONGEST_VALUE)}`)
    .join(', ');
}

function describe(event: RunEvent, before: RunInfo, params: Params): string {
  switch (event.type) {
    case 'mark':
      return 'Felt wrong';
    case 'fault':
      return event.message;
    case 'pause':
      return event.paused ? 'Paused' : '';
    case 'restart':
      return event.tick > 0 ? 'Restarted' : '';
    case 'params':
      return describeChanges(event.overrides, before.params, params);
    case 'rig':
      return describeChanges(event.rig, before.rig, RIG_PARAMS);
  }
}

function momentsOf({ run, events }: Loaded, params: Params): { event: RunEvent; text: string }[] {
  let before = run;
  const moments = events.flatMap((event, index) => {
    const next = events.at(index + 1);
    const isSetting = event.type === 'params' || event.type === 'rig';
    if (isSetting && next?.type === event.type && next.tick - event.tick < DRAG_TICKS) return [];
    const text = describe(event, before, params);
    before = afterEvent(before, event);
    return text === '' ? [] : [{ event, text }];
  });
  return moments.filter(({ event }, index) => index < MOST_MOMENTS || event.type === 'mark');
}

/** For their labels. A recording does not hold the declarations of a user's scene. */
function useDeclaredParams(scene: string): Params {
  const [known, setKnown] = useState<Record<string, Params | undefined>>({});
  useEffect(() => {
    if (!SCENE_NAMES.includes(scene)) return;
    void loadScene(scene).then(({ params }) => setKnown((all) => ({ ...all, [scene]: params })));
  }, [scene]);
  return known[scene] ?? {};
}

export function About(props: { loaded: Loaded; seek: (tick: number) => void }): JSX.Element {
  const { loaded, seek } = props;
  const { run, ticks, events } = loaded;
  const params = useDeclaredParams(run.scene);
  const moments = momentsOf(loaded, params);
  const { seed } = events.filter(({ tick }) => tick === 0).reduce(afterEvent, run);
  const devices = [...new Set(run.devices.map(({ name }) => name))].join(', ');
  const facts = {
    Scene: `${run.scene}, seed ${seed}`,
    Length: `${formatTick(ticks)}${run.clip ? ', a clip: it cannot be re-simulated' : ''}`,
    Devices: devices || 'none',
    Parameters: describeChanges(run.params, {}, params) || 'all at their defaults',
    Rig: describeChanges(run.rig, {}, RIG_PARAMS),
  };
  return (
    <>
      <details class="panel" open>
        <summary>Moments</summary>
        {moments.length === 0 && <p class="help">Nothing was marked or changed.</p>}
        <ol class="moments">
          {moments.map(({ event, text }, index) => (
            <li key={index}>
              <button class={event.type} onClick={() => seek(event.tick)}>
                <time>{formatTick(event.tick)}</time> {text}
              </button>
            </li>
          ))}
        </ol>
      </details>
      <details class="panel" open>
        <summary>Set-up</summary>
        <dl class="facts">
          {Object.entries(facts).map(([name, text]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{text}</dd>
            </div>
          ))}
        </dl>
      </details>
    </>
  );
}
