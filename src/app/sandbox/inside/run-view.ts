/** Runs a user's view in the sandbox's frame, with the context that a built-in view gets. */
import { assetAddresses } from '../../../core/assets.ts';
import { messageOf } from '../../../core/errors.ts';
import { withKnownFiles } from '../../../core/file-values.ts';
import { withLabels } from '../../../core/param-labels.ts';
import { resolveParams } from '../../../core/param-values.ts';
import type { ParamValues } from '../../../core/params.ts';
import type { Scene } from '../../../core/scene.ts';
import { isSnapshotText } from '../../../core/snapshot-text.ts';
import type { ViewFrame } from '../../../core/view.ts';
import { Governor } from '../../../drawing/governor.ts';
import { loadOwnView } from '../../../drawing/own-view.ts';
import { withRest } from '../../../drawing/rest.ts';
import { Sound } from '../../../drawing/sound.ts';
import { checkTogether } from '../../../engine/scene/check-scene.ts';
import { UndeclaredNames } from '../../../engine/scene/undeclared-names.ts';
import { withChanges, type ParamChanges } from '../../client/param-changes.ts';
import { Stored } from '../../storage/stored.ts';
import { MAX_VIEW_ITEMS_LENGTH } from '../messages.ts';
import type { DrawView, FromView, OpenView, ToView, ViewItems } from '../messages.ts';
import { prepareDocument } from './frame-document.ts';
import { HandMirror } from './hand-mirror.ts';

/** Stands in for the browser's storage. The page keeps what is put here. */
class ItemStore {
  private hasChanged = false;

  constructor(private items: ViewItems) {}

  getItem(key: string): string | null {
    return Object.hasOwn(this.items, key) ? this.items[key] : null;
  }

  setItem(key: string, text: string): void {
    const items = { ...this.items, [key]: text };
    if (JSON.stringify(items).length > MAX_VIEW_ITEMS_LENGTH) throw new RangeError('it is full');
    [this.items, this.hasChanged] = [items, true];
  }

  takeChanged(): ViewItems | undefined {
    const { hasChanged } = this;
    this.hasChanged = false;
    return hasChanged ? this.items : undefined;
  }
}

/** Returns the handler of the page's messages, and says that it is ready for the first frame. */
export async function runView(
  scene: Scene,
  opening: OpenView,
  port: MessagePort,
): Promise<(message: ToView) => void> {
  const send = (message: FromView): void => port.postMessage(message);
  const { controls, params: declared = {} } = scene;
  const { columns, realDevice, fixedSettings } = opening;
  const container = prepareDocument(opening, send);
  const module = await loadOwnView(scene);
  const hand = new HandMirror(controls, module.inputs, (move) => send({ type: 'hand', ...move }));
  const store = new ItemStore(opening.items);
  const addresses = assetAddresses(scene.assets);
  const assets = Object.assign(
    new UndeclaredNames().record<string>('assets', addresses),
    addresses,
  );
  const sound = new Sound((message) => send({ type: 'failed', message }));
  sound.changeScene(addresses);
  let params: ParamValues = resolveParams(declared, {});
  const setParams = (changes: ParamChanges): string | undefined => {
    try {
      checkTogether(scene, withChanges(declared, params, changes));
    } catch (thrown) {
      return withLabels(messageOf(thrown), declared);
    }
    return void send({ type: 'setParams', changes });
  };
  // The view ends with its frame.
  const signal = new AbortController().signal;
  const own = module.create({
    ...{ container, controls, columns, hand, sound, assets, realDevice, fixedSettings, setParams },
    signal,
    tryParams: opening.canTryParams ? (changes) => send({ type: 'tryParams', changes }) : undefined,
    stored: (format) => new Stored(format, () => store),
  });
  const view = withRest(own, { container, controls, columns, signal }, { onlyPaused: true });

  // All of `recent` would be a megabyte in every frame, so a column comes once it has been read.
  const wanted = new Set<string>();
  const recentOf = ({ recent, values }: DrawView['frame']): ViewFrame['recent'] => {
    const all = {};
    for (const name of Object.keys(values)) {
      const get = (): Float64Array => {
        wanted.add(name);
        return recent?.[name] ?? Float64Array.of(values[name]);
      };
      Object.defineProperty(all, name, { enumerable: true, get });
    }
    return all;
  };
  const drawn = (status: ReturnType<typeof view.draw>): void => {
    const items = store.takeChanged();
    send({ type: 'drawn', status: status ?? undefined, wanted: [...wanted], items });
  };
  // The page's frames can be quick while those of this view are slow.
  const governor = new Governor();
  drawn();
  return (message) => {
    if (message.type === 'key') {
      const focused = container.contains(document.activeElement) ? document.activeElement : null;
      const init = { ...message.init, bubbles: true, cancelable: true };
      (focused ?? container).dispatchEvent(new KeyboardEvent(message.event, init));
    } else if (message.type === 'draw') {
      const { frame } = message;
      if (frame.params) params = withKnownFiles(frame.params, params);
      hand.follow(message.targets, message.moves);
      sound.muted = !message.soundOn;
      if (message.soundOn) sound.unlock();
      document.body.classList.toggle('hide-buttons', message.hideButtons);
      const given = frame.snapshot;
      const snapshot: unknown = isSnapshotText(given) ? JSON.parse(given.tactumJson) : given;
      governor.admit(performance.now());
      const detail = Math.min(frame.detail ?? 1, governor.detail);
      drawn(view.draw({ ...frame, snapshot, params, detail, recent: recentOf(frame) }));
    }
  };
}
