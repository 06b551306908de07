import { positionIn } from '../../core/columns.ts';
import { assetAddresses } from '../../core/assets.ts';
import { messageOf } from '../../core/errors.ts';
import { findGamepad, GamepadRumble } from '../../devices/manual/gamepad.ts';
import { Keyboard } from '../../devices/manual/keyboard.ts';
import type { View } from '../../core/view.ts';
import { preventFlings } from '../../drawing/flings.ts';
import { Governor } from '../../drawing/governor.ts';
import type { Frame, Opened } from '../../runtime/server/messages.ts';
import type { PageViewContext } from '../client/user-scene.ts';
import type { Shown } from './current-scene.ts';
import type { Parts } from './page.ts';
import { withResults } from './result-status.ts';
import { toolEntry } from './tool-list.ts';
import { Stored } from '../storage/stored.ts';

/** After a longer frame than this, s, a held key does not make up the lost distance. */
const LONGEST_FRAME_S = 0.1;

/** Behind the start card, a game that has ended starts again after this long, s. */
const ENDING_PAUSE_S = 3;

export type StageParts = Parts<
  'router' | 'current' | 'run' | 'arming' | 'game' | 'sound' | 'notice'
>;

/** The page's loop, at the display's rate: input to the host, and its newest frame to the view. */
export class StageLoop {
  private readonly abort = new AbortController();
  private readonly keyboard: Keyboard;
  private readonly rumble = new GamepadRumble();
  private readonly governor = new Governor();
  private readonly rumbleColumns: string[];
  private view: View | undefined;
  private lastMs = performance.now();
  private undrawnS = 0;
  private endedFor = 0;

  constructor(
    private readonly parts: StageParts,
    private readonly shown: Shown,
    private readonly opened: Opened,
    private readonly container: HTMLElement,
    /** Whether the sounds that the scene's `step` starts are played now. */
    isHeard = (): boolean => true,
  ) {
    const { scene, view, hand } = shown;
    const { signal } = this.abort;
    const { controls } = scene;
    const { columns } = opened;
    this.keyboard = new Keyboard((event) => hand.usesKey(event), signal);
    preventFlings(container, signal);
    this.rumbleColumns = columns
      .filter(({ role, control = '' }) => role === 'device' && controls[control].kind === 'rumble')
      .map(({ name }) => name);
    const { fixedSettings } = toolEntry(parts.router.address.tool) ?? {};
    const page: PageViewContext['page'] = {
      sceneName: parts.router.address.scene,
      stopForce(notice) {
        parts.arming.stop();
        if (notice !== undefined) parts.notice.tell(notice);
      },
      unlockSound: () => parts.sound.unlock(),
    };
    const hear = ({ sounds = [] }: Frame): void => {
      if (isHeard()) sounds.forEach((one) => parts.sound.play(one));
    };
    signal.addEventListener('abort', parts.run.frames.add(hear));
    this.guarded(() => {
      const context: PageViewContext = {
        page,
        container,
        controls,
        columns,
        hand,
        signal,
        sound: parts.sound,
        assets: assetAddresses(scene.assets),
        realDevice: opened.real,
        fixedSettings,
        tryParams: fixedSettings ? undefined : (values) => parts.current.tryParams(values),
        setParams: (changes) => parts.current.setParams(changes),
        stored: (format) => new Stored(format),
      };
      this.view = view.create(context);
    });
    requestAnimationFrame(this.step);
  }

  end(): void {
    this.abort.abort();
    this.rumble.play(findGamepad(), 0);
    this.container.replaceChildren();
  }

  private readonly step = (nowMs: number): void => {
    if (this.abort.signal.aborted) return;
    requestAnimationFrame(this.step);
    const { current, run, arming, game } = this.parts;
    const { hand, view } = this.shown;
    const elapsed = Math.min(Math.max(0, (nowMs - this.lastMs) / 1000), LONGEST_FRAME_S);
    this.lastMs = nowMs;
    const pad = findGamepad();
    hand.advance(elapsed, this.keyboard.take(), pad);
    current.setPlayDefaults(game.player === 'person' ? view.playDefaults : undefined);
    game.sendHand();
    run.send({ type: 'poll' });

    const duties = this.rumbleColumns.map((name) => run.history?.values[name] ?? 0);
    this.rumble.play(pad, arming.armed ? Math.max(0, ...duties) : 0);
    const sent = String(hand.targets);
    this.undrawnS = Math.min(this.undrawnS + elapsed, LONGEST_FRAME_S);
    if (this.governor.admit(nowMs, run.frame?.lateTicks)) {
      this.guarded(() => this.draw(this.undrawnS));
      this.undrawnS = 0;
    }
    // A view may place the hand after a restart. The next frame can be too late on a slow machine.
    if (String(hand.targets) !== sent) game.sendHand();
    this.endedFor = run.status.ending && game.player === 'inviting' ? this.endedFor + elapsed : 0;
    if (this.endedFor > ENDING_PAUSE_S) {
      this.endedFor = 0;
      game.restart({ unasked: true });
    }
  };

  private draw(elapsed: number): void {
    const { view } = this;
    const { current, run, game } = this.parts;
    const { frame, history } = run;
    const { params } = current;
    if (!view && frame?.armed) this.parts.arming.stop();
    if (!view || !history || frame?.scene !== 'running') return;
    const { snapshot, armed, paused } = frame;
    const values = { ...history.values };
    // Nobody knows where a real hand wants to be, so its aim is where it is.
    const placeOf = (name: string): number[] => positionIn(values, this.opened.columns, name);
    const aims = Object.fromEntries(
      Object.keys(this.shown.scene.controls).map((name, at) => {
        return [name, this.opened.real ? placeOf(name) : frame.aims.slice(3 * at, 3 * at + 3)];
      }),
    );
    const byPerson = game.player === 'person';
    const now = {
      snapshot,
      params,
      values,
      aims,
      byPerson,
      armed,
      paused,
      elapsed,
      game: frame.game,
      detail: this.governor.detail,
    };
    const status = view.draw({ ...now, recent: history.recent, altered: history.altered });
    run.status = withResults(status, this.shown.scene.results, frame.results);
  }

  /** Nobody should play with force and no picture. */
  private guarded(call: () => void): void {
    try {
      call();
    } catch (thrown) {
      this.view = undefined;
      this.parts.arming.stop();
      this.parts.run.viewFailure = messageOf(thrown);
      this.parts.notice.tell(`The picture failed: ${messageOf(thrown)}`);
    }
  }
}
