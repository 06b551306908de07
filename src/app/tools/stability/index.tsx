import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { messageOf } from '../../../core/errors.ts';
import { readParam, resolveParams, type ParamOverrides } from '../../../core/param-values.ts';
import { RIG_PARAMS } from '../../../core/rig.ts';
import { useTicker } from '../../components/hooks.ts';
import { ParamPanels } from '../../components/params/param-panels.tsx';
import { Settings, type PlayParts } from '../../components/play.tsx';
import { Stage } from '../../components/stage/stage.tsx';
import type { Address } from '../../shell/address.ts';
import { withChanges } from '../../client/param-changes.ts';
import { EnergyPlots } from './energy-plot.tsx';
import { mappedLoop, type MappedLoop } from './loop-params.ts';
import './stability.css';
import { ZWidthMap } from './z-width-map.tsx';

/** A wall that chatters in a firm hand, unless the guard is on. */
const LATE_WALL: Address = {
  tool: 'stability',
  scene: 'wall',
  overrides: { position: 0.005 },
  rig: { render: 'host', linkDelay: 0.02, guard: false },
};

/** The stability lab: the Z-width of a loop, beside the running scene and its energy. */
export default function StabilityLab(parts: PlayParts): JSX.Element {
  const { router, run, notice } = parts;
  const [given, setGiven] = useState<ParamOverrides>({});
  // A real link's delay comes with the frames.
  useTicker(500);
  const rig = resolveParams(RIG_PARAMS, router.address.rig);
  const measured = run.frame?.motors?.find(({ real }) => real)?.linkDelay;
  const mapped = mappedLoop(rig, measured ?? rig.linkDelay, given);
  const { params, place, loop } = mapped;
  const { toolOptions = {} } = router.address;
  useLayoutEffect(
    () => setGiven(readOptions(toolOptions, mapped, notice.tell)),
    [JSON.stringify(toolOptions)],
  );
  const isRunning = place === rig.render && Object.keys(given).every((name) => name === 'loop');
  const springs = isRunning ? (run.frame?.motors ?? []).flatMap((motor) => motor.springs) : [];
  return (
    <>
      <main class="stability">
        <ZWidthMap loop={loop} marks={springs.filter(({ stiffness }) => stiffness > 0)} />
        <Stage {...parts} />
        <section class="plots" aria-label="Energy">
          <EnergyPlots opened={run.opened} onFrame={run.frames.add} />
        </section>
      </main>
      <Settings {...parts}>
        <ParamPanels
          params={params}
          overrides={given}
          heading="Mapped loop"
          firstOpen
          onChange={(changes) => void setGiven(withChanges(params, given, changes))}
        />
        <div class="panel stability-notes">
          {measured === undefined ? (
            <>
              <button onClick={() => router.goTo(LATE_WALL)}>Try a late wall, unguarded</button>
              <p class="help">
                Press into it, and the energy climbs. Then switch the guard on, under Rig.
              </p>
            </>
          ) : (
            <p class="help">
              The delay is the connected kit’s: {(1000 * measured).toFixed(1)} ms there and back.
              Identify, under Device, measures its mass, damping and friction.
            </p>
          )}
        </div>
      </Settings>
    </>
  );
}

/** A setting in the address that is wrong is named, and left at its default. */
function readOptions(
  options: Readonly<Record<string, string>>,
  { params }: MappedLoop,
  tell: (problem: string) => void,
): ParamOverrides {
  const entries = Object.entries(options).flatMap(([name, text]) => {
    try {
      return [readParam(params, name, text)];
    } catch (thrown) {
      tell(`In the address, ${messageOf(thrown)}.`);
      return [];
    }
  });
  return Object.fromEntries(entries);
}
