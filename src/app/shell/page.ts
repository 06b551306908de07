import { embeddedAssets } from '../../core/assets.ts';
import { isOver, scoreSpecOf } from '../../core/results.ts';
import { loadView } from '../../drawing/complete-view.ts';
import { Arming } from '../client/arming.ts';
import type { ClientContext } from '../client/client-context.ts';
import { Devices } from '../client/devices.ts';
import type { Connect } from '../client/host-connection.ts';
import { Listeners } from '../client/listeners.ts';
import { PageRecorder } from '../client/page-recorder.ts';
import { Run } from '../client/run.ts';
import { sendFilesOnce } from '../client/send-files-once.ts';
import { BestScore } from '../storage/best-score.ts';
import { StoredSound } from '../storage/stored-sound.ts';
import { CurrentScene } from './current-scene.ts';
import { Game } from './game.ts';
import { Notice } from './notice.ts';
import { Router, type Navigation } from './router.ts';
import type { ToolName } from './tool-list.ts';

/** The parts of the page's state, one for each job. */
export interface Page {
  readonly router: Router;
  readonly current: CurrentScene;
  readonly run: Run;
  readonly arming: Arming;
  readonly game: Game;
  readonly devices: Devices;
  readonly recorder: PageRecorder;
  readonly sound: StoredSound;
  readonly best: BestScore;
  readonly notice: Notice;
  /** They hear when something other than a frame's numbers has changed. */
  readonly changes: Listeners;
}

/** A component or a tool names the parts that it needs, and can reach no others. */
export type Parts<Name extends keyof Page> = Pick<Page, Name>;

/** Makes the parts, connects them to a host, and says how each follows from the others. */
export function createPage(connect: Connect, loadTool: (name: ToolName) => Promise<void>): Page {
  const changes = new Listeners();
  const changed = changes.emit;
  const notice = new Notice(changed);
  const send = sendFilesOnce(connect)({
    receive(message) {
      if (message.type === 'dock') devices.receive(message);
      else if (message.type === 'tape') recorder.receive(message);
      else run.receive(message);
    },
    lose(reason) {
      run.lose();
      devices.lose();
      recorder.blame('the engine stopped');
      recorder.finish();
      notice.tell(reason);
    },
  });
  const context: ClientContext = { send, tell: notice.tell, changed };

  const navigation: Navigation = {
    leave() {
      recorder.blame('you went to another scene or tool');
      arming.stop({ fade: true });
      if (current.userScene) current.closeUserScene();
    },
    async load(address, scene) {
      const view = await loadView(scene);
      if (address.tool !== undefined) await loadTool(address.tool);
      return () => {
        game.player = 'inviting';
        current.show(scene, view);
      };
    },
  };
  const router = new Router(navigation, notice, changed);
  const recorder = new PageRecorder(
    context,
    () => embeddedAssets(current.shown?.scene.assets),
    () => arming.armed,
  );
  const sound = new StoredSound(changed, notice.tell);
  const arming = new Arming(send, () => {
    if (game.player === 'inviting') game.takeHold();
    else game.starts.emit();
  });
  const run: Run = new Run(
    context,
    arming,
    () => current.sendMissedSettings(),
    () => router.address.overrides,
  );
  const current: CurrentScene = new CurrentScene(
    { router, run, arming, notice, recorder, sound },
    () => game.takeHold(),
  );
  const game: Game = new Game({ router, run, current, recorder }, changed);
  const devices = new Devices(context, () => {
    game.player = 'inviting';
    recorder.blame('the devices in use changed');
    current.reopen();
  });

  const best = new BestScore();
  run.frames.add(({ id, game: count, results, paused }) => {
    const spec = scoreSpecOf(current.shown?.scene.results);
    const value = results[spec.name];
    const score = typeof value === 'number' ? value : undefined;
    const { scene, tool } = router.address;
    // A study's trial or a visitor's turn is not the owner's own game.
    const isOwnGame = game.player === 'person' && (tool === undefined || tool === 'editor');
    const setUp = { scene, overrides: run.frameOverrides };
    const over = isOver(results);
    best.follow(setUp, { id: `${id} ${count}`, score, best: spec.best, over, paused }, isOwnGame);
  });

  devices.start();
  return { router, current, run, arming, game, devices, recorder, sound, best, notice, changes };
}
