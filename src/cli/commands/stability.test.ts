import { describe, expect, test, vi } from 'vitest';
import { HAPKIT } from '../../devices/hapkit/simulation/hapkit-model.ts';
import { limitsForHandle } from '../../devices/hapkit/simulation/stiffness-limits.ts';
import { tryWall, WALL_LOOPS } from '../../analysis/stability/wall-limit.ts';
import { runProgram } from '../program.ts';

async function tactumStability(args) {
  const [out, error] = [process.stdout, process.stderr].map((stream) =>
    vi.spyOn(stream, 'write').mockReturnValue(true),
  );
  const code = await runProgram(['stability', '--json', ...args.split(' ')]);
  const [stdout, stderr] = [out, error].map(({ mock }) => mock.calls.join(''));
  vi.restoreAllMocks();
  return { code, stderr, ...(stdout && JSON.parse(stdout)) };
}

test("the board's wall is at least 75 times the frame's, which is within 25% of 76 N/m", async () => {
  const board = await tactumStability('--loop board');
  const frame = await tactumStability('--loop frame');
  expect(Math.abs(frame.maxStiffness_Npm / 76 - 1)).toBeLessThanOrEqual(0.25);
  expect(board.maxStiffness_Npm / frame.maxStiffness_Npm).toBeGreaterThanOrEqual(75);
  expect(board).toMatchObject({ code: 0, model: 'simulated Hapkit', period: 0.0005 });
  const allowed = limitsForHandle(HAPKIT.handle).map(({ stiffness }) => stiffness);
  expect(board.sceneStiffness_Npm).toBe(Math.max(...allowed));
  expect(board.sceneStiffness_Npm).toBeLessThan(0.8 * board.maxStiffness_Npm);
  expect(frame.sceneStiffness_Npm).toBeUndefined();
});

test('a 1 kHz host loop holds a wall between the two', async () => {
  const wallOn = (loop, damping) =>
    tactumStability(`--loop ${loop} --set virtualDamping=${damping}`);
  const [frame, host, board] = [
    await wallOn('frame', 2),
    await wallOn('host', 2),
    await wallOn('board', 2),
  ];
  expect(host).toMatchObject({ code: 0, loop: 'host', period: 0.001, delay: 0.002 });
  expect(host.maxStiffness_Npm).toBeGreaterThan(5 * frame.maxStiffness_Npm);
  expect(host.maxStiffness_Npm).toBeLessThan(board.maxStiffness_Npm / 3);
});

test("with no damping, the board holds the stiffness that a handle's channel declares", async () => {
  const wall = await tactumStability('--set virtualDamping=0');
  const { stiffness } = limitsForHandle(HAPKIT.handle)[0];
  expect(wall).toMatchObject({ virtualDamping: 0, sceneStiffness_Npm: stiffness });
  expect(wall.maxStiffness_Npm).toBeGreaterThan(stiffness);
});

describe('a wall fails when', () => {
  test.each([
    ['the handle left the wall', 'frame', 500, 0],
    ['it is not as stiff as it claims', 'board', 5, 1],
    ['the force ripples', 'board', 5000, 12],
  ])('%s', (why, loop, stiffness, damping) => {
    expect(tryWall(WALL_LOOPS[loop], { stiffness, damping }, 1)).toBe(why);
  });
});

test.each([
  ['--loop bord', 'did you mean "board"?'],
  ['--loop board --linear', 'not both'],
  ['--set period=0.00005', 'at least 0.0001 s'],
  ['--set mass=0', 'mass'],
])('%s is refused', async (args, message) => {
  expect(await tactumStability(args)).toEqual({
    code: 2,
    stderr: expect.stringContaining(message),
  });
});
