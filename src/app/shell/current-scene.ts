import { assetAddresses } from '../../core/assets.ts';
import { startsOf } from '../../core/controls.ts';
import { messageOf } from '../../core/errors.ts';
import { hasLargeFile, withoutKnownFiles } from '../../core/file-values.ts';
import { withLabels } from '../../core/param-labels.ts';
import { formatParam, resolveParams } from '../../core/param-values.ts';
import { labelOf, type Params, type ParamValues } from '../../core/params.ts';
import { RIG_PARAMS } from '../../core/rig.ts';
import type { Scene } from '../../core/scene.ts';
import { ManualHand } from '../../devices/manual/manual-hand.ts';
import type { StoredFormat, StoredRecord } from '../../core/stored-format.ts';
import type { CompleteView, ViewModule } from '../../core/view.ts';
import type { Sound } from '../../drawing/sound.ts';
import { checkTogether } from '../../engine/scene/check-scene.ts';
import { sceneOf } from '../../engine/scene/user-scene-thread.ts';
import type { Arming } from '../client/arming.ts';
import type { PageRecorder } from '../client/page-recorder.ts';
import { withChanges, type ParamChanges } from '../client/param-changes.ts';
import type { Run } from '../client/run.ts';
import { keptOverrides, NO_SCENE, type UserScene } from '../client/user-scene.ts';
import { describeProblems, seedFor, type Address, type Settings } from './address.ts';
import type { Notice } from './notice.ts';
import type { Router } from './router.ts';
import { readUserSceneName } from './scene-names.ts';
import { isLentOut, toolEntry } from './tool-list.ts';

const CODE_CHANGED = "the scene's code changed";

/** A scene that the page has loaded. */
export interface Shown {
  readonly scene: Scene;
  readonly view: CompleteView;
  readonly hand: ManualHand;
}

interface SceneParts {
  readonly router: Router;
  readonly run: Run;
  readonly arming: Arming;
  readonly notice: Notice;
  readonly recorder: PageRecorder;
  readonly sound: Sound;
}

/** The scene that the page shows, built in or a user's, and its settings. It has the host run it. */
export class CurrentScene {
  shown: Shown | undefined;
  params: ParamValues = {};
  userScene: UserScene | undefined;

  /** The address that the host was last asked to open. */
  private requested: Address | undefined;
  private playDefaults: ViewModule['playDefaults'];
  /** What the scene runs with in place of the settings, during `tryParams`. */
  private tried: Address['overrides'] | undefined;

  /** `onInput` hears when a person moves the simulated hand. */
  constructor(
    private readonly parts: SceneParts,
    private readonly onInput: () => void,
  ) {}

  /** Runs the scene that the address names, unless that is a user's, or its tool brings its own. */
  show(scene: Scene, view: CompleteView): void {
    const { router } = this.parts;
    this.load(scene, view);
    this.userScene = undefined;
    if (readUserSceneName(router.address.scene)) this.forgetScene();
    else if (!toolEntry(router.address.tool)?.ownScene) this.reopen();
    else {
      router.address = { ...router.address, scene: '', overrides: {} };
      this.forgetScene();
    }
  }

  /** Ends the scene, and names the user's scene that comes next. Under the same name, settings stay. */
  awaitUserScene(scene: string): void {
    const { router } = this.parts;
    const { overrides, unread } = router.address;
    const texts = Object.entries(overrides).map(
      ([name, value]) => [name, formatParam(value)] as const,
    );
    const kept = scene === router.address.scene ? { ...unread, ...Object.fromEntries(texts) } : {};
    this.forgetScene();
    router.update({ scene, overrides: {}, unread: kept });
  }

  /**
   * Runs a user's scene. With the `settings` from the address it is a new one, and otherwise an edit
   * of the one before.
   */
  showUserScene(userScene: UserScene, settings?: Settings): void {
    const { router, run, arming, notice, recorder } = this.parts;
    const before = this.shown;
    if (!before) return;
    const { scene, view } = userScene;
    const overrides =
      settings?.overrides ??
      keptOverrides(router.address.overrides, before.scene.params, scene.params);
    router.update({ overrides, unread: undefined });
    const { hand } = this.load(scene, view);
    if ((run.userSceneFailure ?? run.viewFailure) !== undefined) notice.dismiss();
    const remark = describeProblems(settings?.problems ?? []) ?? userScene.remark;
    if (remark !== undefined) notice.tell(remark);
    const keepArmed = this.userScene !== undefined && arming.armed && !run.paused;
    this.userScene = userScene;
    recorder.blame(CODE_CHANGED);
    this.reopen(keepArmed);
    // The hand stays where it is, unless the scene says where its controls start.
    if (startsOf(scene.controls).every((start) => start === 0)) hand.reset(before.hand.targets);
  }

  /** Ends the force and a user's scene. */
  closeUserScene(): void {
    this.parts.recorder.blame(CODE_CHANGED);
    this.userScene = undefined;
    this.parts.run.close();
  }

  /** Returns why not, if the scene refuses the values. */
  setParams(changes: ParamChanges): string | undefined {
    if (!this.shown) return undefined;
    const { router, run, recorder } = this.parts;
    if (isLentOut(router.address)) return 'the settings are fixed';
    const { scene } = this.shown;
    try {
      const overrides = withChanges(scene.params ?? {}, router.address.overrides, changes);
      checkTogether(scene, overrides);
      this.params = resolveParams(scene.params ?? {}, overrides);
      this.tried = undefined;
      // A large file goes to the host, and into a recording, only between runs.
      const isNewAndLarge = hasLargeFile(withoutKnownFiles(overrides, router.address.overrides));
      if (isNewAndLarge) recorder.blame('a large file was chosen, which starts the scene afresh');
      else this.sendParams(overrides);
      router.update({ overrides });
      // A user's scene checks its values only in its sandbox, and fails there if they do not fit.
      if (isNewAndLarge || run.userSceneFailure !== undefined) this.reopen();
      return undefined;
    } catch (thrown) {
      return withLabels(messageOf(thrown), scene.params);
    }
  }

  /** Has the scene run with a view's values, or with the settings again. Those do not change. */
  tryParams(values?: ParamChanges): void {
    if (!values && !this.tried) return;
    const params = this.shown?.scene.params ?? {};
    const { overrides } = this.parts.router.address;
    this.tried = values && withChanges(params, overrides, values);
    this.params = resolveParams(params, this.tried ?? overrides);
    this.sendParams(this.tried ?? overrides);
  }

  /** Has the scene run with a view's `playDefaults`, or without any. The settings do not change. */
  setPlayDefaults(playDefaults: ViewModule['playDefaults']): void {
    if (playDefaults === this.playDefaults || !this.parts.run.opened) return;
    this.playDefaults = playDefaults;
    this.sendParams(this.tried ?? this.parts.router.address.overrides);
  }

  /** A setting that is not live takes a new run, unless its value stays the same. */
  setRig(changes: ParamChanges): undefined {
    const { router, run, recorder } = this.parts;
    const before = router.address.rig;
    const rig = withChanges(RIG_PARAMS, before, changes);
    router.update({ rig });
    const fixed = Object.entries(RIG_PARAMS as Params).find(
      ([name, { live }]) => !live && rig[name] !== before[name],
    );
    if (!fixed) run.send({ type: 'rig', rig });
    else {
      recorder.blame(`${labelOf(...fixed)} changed, which starts the scene afresh`);
      this.reopen();
    }
  }

  /** Has the host open the scene afresh, with the settings in the address. */
  reopen(keepArmed = false): void {
    const { router, run } = this.parts;
    const { scene, overrides, rig } = (this.requested = router.address);
    if ((scene === '' || readUserSceneName(scene)) && !this.userScene) return;
    this.shown?.hand.reset();
    if (this.tried) this.params = resolveParams(this.shown?.scene.params ?? {}, overrides);
    this.playDefaults = this.tried = undefined;
    run.open({ scene, overrides, rig, seed: seedFor(router.address), keepArmed }, this.userScene);
  }

  /** The host drops what is sent while it opens a scene, so call this once it has opened. */
  sendMissedSettings(): void {
    if (this.parts.router.address === this.requested) return;
    this.setParams({});
    this.setRig({});
  }

  private sendParams(settings: Address['overrides']): void {
    const overrides = { ...settings };
    for (const [name, value] of Object.entries(this.playDefaults ?? {})) {
      const isDefault = this.params[name] === this.shown?.scene.params?.[name].default;
      if (isDefault && value !== undefined) overrides[name] = value;
    }
    this.parts.run.send({ type: 'command', command: { type: 'params', overrides } });
  }

  /** The next user's scene is then no edit of this one. */
  private forgetScene(): void {
    if (this.shown) {
      const hand = new ManualHand({}, [], this.onInput);
      this.shown = { ...this.shown, scene: sceneOf(NO_SCENE), hand };
    }
    this.closeUserScene();
  }

  private load(scene: Scene, given: CompleteView): Shown {
    const view = isLentOut(this.parts.router.address) ? forgetful(given) : given;
    this.parts.sound.changeScene(assetAddresses(scene.assets));
    this.shown = { scene, view, hand: new ManualHand(scene.controls, view.inputs, this.onInput) };
    this.params = resolveParams(scene.params ?? {}, this.parts.router.address.overrides);
    return this.shown;
  }
}

/** The view with nothing stored, so that a visitor neither finds nor changes anybody's records. */
function forgetful(view: CompleteView): CompleteView {
  const stored = <Data>({ empty }: StoredFormat<Data>): StoredRecord<Data> => {
    const record = {
      value: empty,
      problem: undefined,
      update: (change: (data: Data) => Data): void => void (record.value = change(record.value)),
    };
    return record;
  };
  return { ...view, create: (context) => view.create({ ...context, stored }) };
}
