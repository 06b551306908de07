/** Presses a kit's free handle into walls that its board renders, and judges them. */
import { Kit } from '../../src/devices/hapkit/emulator/kit.ts';
import { WallJudge } from '../../src/analysis/stability/wall-trial.ts';
import { HANDS } from '../../src/devices/plant/mechanics.ts';
import { command, runTicks } from './boards.ts';

const QUIET_MS = 300;
const LONGEST_MS = 6000;

/** A kit's limits, and the walls midway between them. */
export function wallsOf(limits) {
  return limits.flatMap((high, at) => {
    const low = limits[Math.max(at - 1, 0)];
    const damping = (low.damping + high.damping) / 2;
    return at === 0 ? [high] : [{ damping, stiffness: (low.stiffness + high.stiffness) / 2 }, high];
  });
}

/**
 * Throws the handle at a wall that fills x > `at`, m, and presses on it. Returns why the wall is not
 * stable, unless it passes for a while within 6 s. The board is zeroed, and its forces are true.
 */
export function pressIntoWall(board, port, { stiffness, damping }, { speed, press }, at = 0) {
  const { kit } = port;
  kit.push = 0;
  command(board.handle, { gain: 0 });
  kit.grip(HANDS.none);
  const [from, startS] = [kit.handle.position, kit.timeMs / 1000];
  kit.motion = (time) => from + (at - from) * Math.min((time - startS) / 0.1, 1);
  runTicks(board, port, 110);
  command(board.handle, { wallCount: 1, walls: [-1, 0, 0, -at, 0, stiffness, damping] });
  // The board ramps its force in.
  runTicks(board, port, 200);
  kit.motion = undefined;
  kit.handle.velocity = speed;
  kit.push = press;
  let verdict;
  for (let ms = 0; ms < LONGEST_MS; ms += QUIET_MS) {
    const judge = new WallJudge(stiffness, kit.options.handle.friction, press);
    kit.sampleSensor = () => {
      judge.add(kit.handle.position - at, kit.force);
      return Kit.prototype.sampleSensor.call(kit);
    };
    runTicks(board, port, QUIET_MS);
    verdict = judge.verdict();
    if (verdict === undefined) break;
  }
  delete kit.sampleSensor;
  kit.push = 0;
  return verdict;
}
