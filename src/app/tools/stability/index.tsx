import type { JSX, RenderableProps } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { StiffnessLimit } from '../../../core/device.ts';
import { useFramesWithoutPicture, useTicker } from '../../components/hooks.ts';
import { Panel } from '../../components/layout/panel.tsx';
import { NoticeAlert } from '../../components/notice-alert.tsx';
import { ParamPanels } from '../../components/params/param-panels.tsx';
import { Settings, type PlayParts } from '../../components/play.tsx';
import { Stage } from '../../components/stage/stage.tsx';
import type { Address } from '../../shell/address.ts';
import type { Parts } from '../../shell/page.ts';
import { EnergyPlots } from './energy-plot.tsx';
import { mappedLoop, readOptions, type LabSettings } from './loop-params.ts';
import './stability.css';
import { TrialPlayer } from './trial-player.tsx';
import { ZWidthMap } from './z-width-map.tsx';

/** A wall that chatters in a firm hand, unless the guard is on. */
const LATE_WALL: Address = {
  tool: 'stability',
  scene: 'wall',
  overrides: { position: 0.005 },
  rig: { render: 'host', linkDelay: 0.02, guard: false },
};

/** The stability lab: the Z-width of a loop, beside the running scene or one of the map's trials. */
export default function StabilityLab(parts: PlayParts): JSX.Element {
  const { router, current, run, arming, notice } = parts;
  // A real link's delay comes with the frames.
  useTicker(500);
  const [plays, setPlays] = useState(0);
  const motors = run.frame?.motors ?? [];
  const measured = motors.find(({ real }) => real)?.linkDelay;
  const read = readOptions(router.address.toolOptions);
  const { options } = read;
  const mapped = mappedLoop(router.address.rig, options, measured);
  const { stiffness, virtualDamping: damping = 0 } = options;
  const chosen = stiffness === undefined ? undefined : { stiffness, damping };
  const showsScene = mapped.isScenes && !chosen;

  const apply = ({ rig, options: own }: LabSettings): undefined => {
    const texts = Object.entries(own).map(([name, value]) => [name, String(value)] as const);
    router.update({ toolOptions: Object.fromEntries(texts) });
    if (Object.keys(rig).length > 0) current.setRig(rig);
  };
  const play = (wall: StiffnessLimit): void => {
    setPlays(plays + 1);
    apply({
      rig: {},
      options: { ...options, stiffness: wall.stiffness, virtualDamping: wall.damping },
    });
  };
  const showScene = (): undefined => apply({ rig: {}, options: {} });
  useLayoutEffect(() => {
    if (Object.keys(router.address.toolOptions ?? {}).length > 0) apply(read);
    if (read.problems.length > 0) notice.tell(`In the address, ${read.problems.join('; ')}.`);
  }, [router.visits]);

  // A scene that is out of sight has no force: it fades as the scene goes, and arming brings it back.
  const wasArmed = useRef(arming.armed);
  useLayoutEffect(() => {
    if (!showsScene) arming.stop({ fade: true });
  }, [showsScene]);
  useLayoutEffect(() => {
    if (arming.armed && !wasArmed.current && !showsScene) showScene();
    wasArmed.current = arming.armed;
  });

  const springs = mapped.isScenes ? motors.flatMap((motor) => motor.springs) : [];
  const marks = springs.filter((spring) => spring.stiffness > 0);
  return (
    <>
      <main class="stability">
        <Panel label="Map" icon="map" as="section" class="map-panel" openAtFirst>
          <ZWidthMap loop={mapped.loop} marks={marks} chosen={chosen} onChoose={play} />
        </Panel>
        {showsScene ? (
          <>
            <Stage {...parts} />
            <EnergyPlots run={run} />
          </>
        ) : (
          <TrialSection run={run} notice={notice}>
            {chosen ? (
              <TrialPlayer loop={mapped.loop} wall={chosen} plays={plays} />
            ) : (
              <p>The scene cannot run this loop. Choose a wall on the map to play its trial.</p>
            )}
            <div class="trial-buttons">
              {chosen && <button onClick={() => play(chosen)}>Play again</button>}
              <button onClick={showScene}>Back to the scene</button>
            </div>
          </TrialSection>
        )}
      </main>
      <Settings {...parts}>
        <ParamPanels
          params={mapped.params}
          overrides={mapped.overrides}
          heading="Mapped loop"
          firstOpen
          onChange={(changes) => apply(mapped.change(changes))}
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

/** It stands in the stage's place, so it asks for the frames and shows the notices. */
function TrialSection(props: RenderableProps<Parts<'run' | 'notice'>>): JSX.Element {
  useFramesWithoutPicture(props.run);
  return (
    <section class="trial" aria-label="Trial">
      <NoticeAlert notice={props.notice} />
      {props.children}
    </section>
  );
}
