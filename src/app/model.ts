import { messageOf } from '../core/errors.ts';
import { resolveParams } from '../core/param-values.ts';
import type { Params, ParamValues } from '../core/params.ts';
import { RIG_PARAMS } from '../core/rig.ts';
import type { Scene } from '../core/scene.ts';
import type { DevicesView } from '../devices/manager/messages.ts';
import { ManualHand } from '../devices/manual/manual-hand.ts';
import { defaultView } from '../drawing/default-view.ts';
import { Sound } from '../drawing/sound.ts';
import type { ViewModule, ViewStatus } from '../drawing/view.ts';
import { checkTogether } from '../engine/scene/check-scene.ts';
import { sceneOf } from '../engine/scene/user-scene-thread.ts';
import type { Frame, Opened } from '../runtime/server/messages.ts';
import { loadView } from '../scenes/views.ts';
import { formatAddress, readAddress, type Address } from './shell/address.ts';
import { BestScore } from './storage/best-score.ts';
import { keptOverrides, NO_SCENE, type UserScene, type UserSceneRun } from './client/user-scene.ts';
import { History } from './client/history.ts';
import type { Connect } from './client/host-connection.ts';
import { withChanges, type ParamChanges } from './client/param-changes.ts';
import { PageRecorder } from './client/page-recorder.ts';
import { sendFilesOnce } from './client/send-files-once.ts';
import type { FromEngine, ToEngine } from '../runtime/server/engine-server.ts';
import { PREFERENCES } from './storage/stored-formats.ts';
import { Stored } from './storage/stored.ts';
import { TOOLS, type Tool } from './tools/index.ts';

/** `inviting`: the autopilot plays behind the start card. `autopilot`: the user asked for it. */
export type Player = 'inviting' | 'person' | 'autopilot';

/** A scene that the page has loaded. */
export interface Shown {
  readonly scene: Scene;
  readonly view: ViewModule;
  readonly hand: ManualHand;
  readonly tool?: Tool;
}

/** Browsers refuse an address that is rewritten too often, ms. */
const ADDRESS_DELAY_MS = 200;

/** What the page shows, and everything that a user can do to it. */
export class Model {
  address: Address = { scene: '', overrides: {}, rig: {} };
  params: ParamValues = {};
  shown: Shown | undefined;
  /** Counts the addresses that have been shown. */
  visits = 0;
  /** These three are there once the host runs the scene. */
  opened: Opened | undefined;
  history: History | undefined;
  frame: Frame | undefined;
  status: ViewStatus = {};
  player: Player = 'inviting';
  devices: DevicesView = { type: 'dock', slots: [], lineUp: '' };
  /** Something that went wrong, until it is dismissed. */
  notice: string | undefined;
  /** A user's own scene, and why it has stopped. The address then names no scene. */
  guest: UserScene | undefined;
  userSceneFailure: string | undefined;
  /** An edit is being opened with the force on, and the host will bring the force back. */
  carriesForce = false;

  readonly sound = new Sound();
  readonly best = new BestScore();
  readonly recorder = new PageRecorder({
    send: (message) => this.send(message),
    tell: (notice) => this.tell(notice),
    changed: () => this.changed(),
  });
  readonly send: (message: ToEngine) => void;
  /** Hear every frame, in order. */
  readonly frameListeners = new Set<(frame: Frame) => void>();
  /** Hear when something other than a frame's numbers has changed. */
  readonly changeListeners = new Set<() => void>();

  private readonly preferences = new Stored(PREFERENCES);
  /** How many addresses have been read, and scenes asked for. Only the newest of each counts. */
  private requests = 0;
  private opens = 0;
  private userSceneRun: UserSceneRun | undefined;
  private requested: Address | undefined;
  private addressTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(connect: Connect) {
    this.sound.muted = this.preferences.value.muted;
    this.send = sendFilesOnce(connect)({
      receive: (message) => this.receive(message),
      lose: (reason) => {
        this.opened = this.frame = undefined;
        this.carriesForce = false;
        this.devices = { ...this.devices, slots: [], task: undefined };
        this.recorder.finish();
        this.tell(reason);
      },
    });
    this.send({ type: 'dock', action: 'scan' });
  }

  get armed(): boolean {
    return this.frame?.armed ?? this.carriesForce;
  }

  get paused(): boolean {
    return this.frame?.paused ?? false;
  }

  async openAddress(search: string): Promise<void> {
    this.stop({ fade: true });
    if (this.guest) this.closeUserScene();
    clearTimeout(this.addressTimer);
    const request = ++this.requests;
    try {
      const { address, scene, problems } = await readAddress(search);
      const view = await loadView(address.scene, scene.controls);
      const tool = address.tool === undefined ? undefined : await TOOLS[address.tool].load();
      if (request !== this.requests) return;
      const hand = new ManualHand(scene.controls, view.inputs, () => this.takeHold());
      this.shown = { scene, view, hand, tool: tool?.default };
      this.visits++;
      this.address = address;
      this.params = resolveParams(scene.params ?? {}, address.overrides);
      this.player = 'inviting';
      this.notice = problems.length > 0 ? `In the address, ${problems.join('; ')}.` : undefined;
      this.guest = undefined;
      if (address.tool && TOOLS[address.tool].ownScene) this.closeUserScene({ forget: true });
      else this.reopen();
    } catch (thrown) {
      this.tell(`The scene did not load: ${messageOf(thrown)}`);
    }
  }

  /** Runs a user's scene. It counts as an edit of the one before, until `closeUserScene`. */
  showUserScene(guest: UserScene): void {
    if (!this.shown) return;
    const scene = sceneOf({ title: 'Your scene', ...guest.declarations });
    const before = this.shown;
    const overrides = keptOverrides(this.address.overrides, before.scene.params, scene.params);
    const view = defaultView(scene.controls);
    const hand = new ManualHand(scene.controls, view.inputs, () => this.takeHold());
    this.shown = { ...before, scene, view, hand };
    this.address = { ...this.address, overrides };
    this.params = resolveParams(scene.params ?? {}, overrides);
    if (this.userSceneFailure !== undefined) this.notice = undefined;
    const keepArmed = this.guest !== undefined && this.armed && !this.paused;
    this.guest = guest;
    this.reopen(keepArmed);
    hand.reset(before.hand.targets);
  }

  /** Ends the force and a user's scene. With `forget`, the next one is no edit of it. */
  closeUserScene({ forget = false } = {}): void {
    this.guest = undefined;
    if (forget && this.shown) {
      const hand = new ManualHand({}, [], () => this.takeHold());
      this.shown = { ...this.shown, scene: sceneOf(NO_SCENE), hand };
      this.address = { ...this.address, scene: '', overrides: {} };
    }
    this.forgetRun();
    this.send({ type: 'close' });
    this.changed();
  }

  /** A new entry in the browser's history. Unless `place` has its own, the rig's settings go along. */
  goTo(place: Pick<Address, 'scene'> & Partial<Address>): void {
    const search = formatAddress({ overrides: {}, rig: this.address.rig, ...place });
    history.pushState(null, '', search + location.hash);
    void this.openAddress(search);
  }

  /** Returns why not, if the scene refuses the values. */
  setParams(changes: ParamChanges): string | undefined {
    if (!this.shown) return undefined;
    const { scene } = this.shown;
    try {
      const overrides = withChanges(scene.params ?? {}, this.address.overrides, changes);
      checkTogether(scene, overrides);
      this.params = resolveParams(scene.params ?? {}, overrides);
      this.send({ type: 'command', command: { type: 'params', overrides } });
      this.moveTo({ ...this.address, overrides });
      // A guest checks its values only in its sandbox, and fails there if they do not fit.
      if (this.userSceneFailure !== undefined) this.reopen();
      return undefined;
    } catch (thrown) {
      return messageOf(thrown);
    }
  }

  setRig(changes: ParamChanges): undefined {
    const rig = withChanges(RIG_PARAMS, this.address.rig, changes);
    this.moveTo({ ...this.address, rig });
    const live = Object.keys(changes).every((name) => (RIG_PARAMS as Params)[name].live);
    if (live) this.send({ type: 'rig', rig });
    else this.reopen();
  }

  /** A new game, for whoever is playing. */
  restart(): void {
    if (this.frame?.scene === 'failed') {
      this.reopen();
      return;
    }
    this.shown?.hand.reset();
    this.send({ type: 'command', command: { type: 'restart', seed: this.seed() } });
    this.pause(false);
  }

  /** A new game, recorded from its start. */
  record(): void {
    this.shown?.hand.reset();
    void this.recorder.start(this.seed());
  }

  /** A person takes the controls. Coming from the start card, they get a game of their own. */
  takeHold(): void {
    if (this.player === 'person' || !this.opened) return;
    if (this.player === 'inviting') this.restart();
    else this.shown?.hand.reset(this.frame?.aims);
    this.player = 'person';
    this.changed();
  }

  letAutopilotPlay(): void {
    this.player = 'autopilot';
    this.send({ type: 'hand' });
    this.changed();
  }

  arm(): void {
    if (this.player === 'inviting') this.takeHold();
    this.send({ type: 'arm' });
  }

  stop({ fade = false } = {}): void {
    this.carriesForce = false;
    this.send({ type: 'disarm', fade });
  }

  pause(paused: boolean): void {
    this.send({ type: 'command', command: { type: 'pause', paused } });
  }

  toggleMute(): void {
    const muted = (this.sound.muted = !this.sound.muted);
    this.preferences.update((preferences) => ({ ...preferences, muted }));
    this.changed();
  }

  tell(notice: string | undefined): void {
    this.notice = notice;
    this.changed();
  }

  private seed(): number {
    return this.address.seed ?? Math.floor(Math.random() * 2 ** 31);
  }

  private forgetRun(): void {
    this.userSceneRun?.end();
    this.opened = this.frame = this.history = this.userSceneRun = this.userSceneFailure = undefined;
    this.status = {};
    this.carriesForce = false;
    this.opens++;
  }

  private failUserScene(reason: string | undefined): void {
    if (!this.userSceneRun) return;
    this.userSceneRun.end();
    this.userSceneRun = undefined;
    this.userSceneFailure = reason;
    this.carriesForce = false;
  }

  private reopen(keepArmed = false): void {
    const { scene, overrides, rig } = (this.requested = this.address);
    if (scene === '' && !this.guest) return this.changed();
    this.forgetRun();
    this.shown?.hand.reset();
    this.carriesForce = keepArmed;
    this.userSceneRun = this.guest?.start();
    const guest = this.guest && {
      declarations: this.guest.declarations,
      port: this.userSceneRun?.port,
    };
    const id = this.opens;
    this.send({ type: 'open', id, scene, overrides, rig, seed: this.seed(), guest, keepArmed });
    this.changed();
  }

  private moveTo(address: Address): void {
    this.address = address;
    clearTimeout(this.addressTimer);
    this.addressTimer = setTimeout(() => {
      history.replaceState(null, '', formatAddress(address) + location.hash);
    }, ADDRESS_DELAY_MS);
    this.changed();
  }

  private receive(message: FromEngine): void {
    if (message.type === 'dock') this.takeDevices(message);
    else if (message.type === 'tape') this.recorder.receive(message);
    else if (message.id !== this.opens) return;
    else if (message.type === 'frame') this.takeFrame(message);
    else if (message.type === 'failed') {
      if (!this.opened) this.failUserScene(message.message);
      this.tell(message.message);
    } else {
      this.opened = message;
      this.history = new History(message.columns);
      // The host drops what is sent while it opens a scene.
      if (this.address !== this.requested) {
        this.setParams({});
        this.setRig({});
      }
      this.changed();
    }
  }

  private takeDevices(devices: DevicesView): void {
    const otherDevices = devices.lineUp !== this.devices.lineUp;
    this.devices = devices;
    if (otherDevices && this.shown) {
      this.player = 'inviting';
      this.reopen();
    } else this.changed();
  }

  private takeFrame(frame: Frame): void {
    const before = this.frame;
    this.frame = frame;
    this.carriesForce = false;
    if (frame.scene === 'failed') this.failUserScene(frame.fault);
    this.history?.add(frame);
    const { score } = frame.results;
    // A study's trial or a visitor's turn is not the owner's own game.
    const isOwnGame = this.player === 'person' && this.address.tool === undefined;
    if (typeof score === 'number') this.best.follow(this.address, score, isOwnGame);
    for (const listener of this.frameListeners) listener(frame);
    const watched = ['armed', 'paused', 'fault'] as const;
    if (watched.some((field) => frame[field] !== before?.[field])) this.changed();
  }

  private changed(): void {
    for (const listener of this.changeListeners) listener();
  }
}
