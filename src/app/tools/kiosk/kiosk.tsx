import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { useRedraw } from '../../components/hooks.ts';
import { Readouts } from '../../components/stage/readouts.tsx';
import icon from '../../icon.svg';
import type { Model } from '../../model.ts';
import { StageLoop } from '../../shell/stage-loop.ts';
import { PhaseCard } from './cards.tsx';
import { Exhibit } from './exhibit.ts';
import { lockDown } from './lockdown.ts';
import { PageHardware } from './page-hardware.ts';
import type { KioskSettings } from './settings.ts';
import type { VisitLog } from './visits.ts';

const STEP_MS = 100;
const HOLD_TO_LEAVE_MS = 3000;

/** The visitors' screen. */
export function Kiosk(props: {
  model: Model;
  log: VisitLog;
  settings: KioskSettings;
}): JSX.Element {
  const { model, log, settings } = props;
  const { shown, opened, status, devices, armed } = model;
  const redraw = useRedraw();
  const hardware = useMemo(() => new PageHardware(model), []);
  const exhibit = useMemo(() => new Exhibit(hardware, log, settings), []);
  const picture = useRef<HTMLDivElement>(null);
  const holding = useRef<ReturnType<typeof setTimeout>>(undefined);

  const leave = (): void => {
    const options = Object.entries(model.address.toolOptions ?? {});
    const toolOptions = Object.fromEntries(options.filter(([name]) => name !== 'run'));
    if (document.fullscreenElement) void document.exitFullscreen();
    model.goTo({ ...model.address, toolOptions });
  };

  useLayoutEffect(() => {
    if (!shown || !opened || !picture.current) return undefined;
    const loop = new StageLoop(model, shown, opened, picture.current);
    return () => loop.end();
  }, [shown, opened]);

  useEffect(() => {
    const running = new AbortController();
    lockDown(running.signal, { touch: () => exhibit.touch(), leave });
    let { touches } = model.devices;
    let lastMs = performance.now();
    const timer = setInterval(() => {
      // The scene's own keys and a gamepad take the controls, which only a turn may keep.
      const tookControls = model.player === 'person' && exhibit.phase === 'attract';
      if (tookControls) hardware.demonstrate();
      if (tookControls || touches !== model.devices.touches) exhibit.touch();
      ({ touches } = model.devices);
      const nowMs = performance.now();
      exhibit.advance((nowMs - lastMs) / 1000);
      lastMs = nowMs;
      redraw();
    }, STEP_MS);
    return () => {
      running.abort();
      clearInterval(timer);
      exhibit.reset();
      model.send({ type: 'dock', action: 'rest', resting: false });
    };
  }, []);

  const inTurn = exhibit.phase === 'turn';
  useEffect(() => {
    if (inTurn) picture.current?.focus();
  }, [inTurn]);
  const time = { label: 'Time', value: String(Math.max(0, Math.ceil(exhibit.secondsLeft))) };
  return (
    <main class="kiosk stage" data-phase={exhibit.phase}>
      <div class="picture" ref={picture} tabIndex={-1} inert={!inTurn} />
      <div class="overlay">
        <div class="overlay-top">
          <Readouts readouts={inTurn ? [time, ...(status.readouts ?? [])] : []} />
          <div class="transport">
            {inTurn && !armed && <button onClick={() => model.arm()}>Turn the force on</button>}
            {inTurn && model.paused && <button onClick={() => model.pause(false)}>Go on</button>}
            {armed && (
              <button
                class="stop live"
                onPointerDown={() => model.stop()}
                onClick={() => model.stop()}
              >
                Stop <kbd>Esc</kbd>
              </button>
            )}
            <p
              class="sign"
              onPointerDown={() => (holding.current = setTimeout(leave, HOLD_TO_LEAVE_MS))}
              onPointerUp={() => clearTimeout(holding.current)}
              onPointerLeave={() => clearTimeout(holding.current)}
            >
              <img src={icon} alt="" draggable={false} />
              Tactum
            </p>
          </div>
        </div>
        {model.notice && (
          <p class="alert" role="alert">
            {model.notice}
          </p>
        )}
        <PhaseCard model={model} exhibit={exhibit} log={log} problem={hardware.problem} />
        {inTurn && status.note && <p class="note">{status.note}</p>}
        {devices.slots.some(({ state }) => state === 'lost') && (
          <p class="note">A device is unplugged. It will connect again by itself.</p>
        )}
        {log.stored.problem && (
          <p class="note">Scores are not being saved. Please tell the staff.</p>
        )}
      </div>
    </main>
  );
}
