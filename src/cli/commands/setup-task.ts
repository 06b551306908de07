import { existsSync } from 'node:fs';
import { InputError } from '../../core/errors.ts';
import { Board } from '../../devices/hapkit/driver/board.ts';
import { openAnyBoard } from '../../devices/hapkit/open.ts';
import type { SketchBoard } from '../../devices/sketch/sketch-board.ts';
import { attempt } from '../../devices/transport/buffered-link.ts';
import { nodePort } from '../../devices/transport/node-port.ts';
import { PortError } from '../../devices/transport/link.ts';
import { explain } from '../../devices/setup/explain.ts';
import type { Finding, Guide } from '../../devices/setup/guide.ts';
import { onlyUsbPort } from './flash.ts';
import { print, printResult } from '../terminal/output.ts';
import { terminalGuide } from '../terminal/terminal-guide.ts';
import { holdDevices } from '../terminal/way-out.ts';

export interface SetupFlags {
  readonly json?: boolean;
}

/**
 * Connects, runs a task with the person at the terminal, and prints its findings, among which is
 * anything that was thrown. Returns the exit code.
 */
export async function runSetupTask(
  given: string | undefined,
  flags: SetupFlags,
  task: (board: Board, guide: Guide) => Promise<Finding[]>,
  sketchTask?: (board: SketchBoard, guide: Guide) => Promise<Finding[]>,
): Promise<number> {
  const guide = terminalGuide();
  let port = given;
  let board: Board | SketchBoard | undefined;
  let findings: Finding[];
  let failureCode = 1;
  let running: Promise<Finding[]> | undefined;
  holdDevices(async () => {
    // The task ends its own push at a stop, and may be half way through storing its result.
    if (running) await attempt(running);
    await board?.close();
  });
  try {
    port ??= await onlyUsbPort();
    refuseDriver(port);
    guide.say(`Connecting to ${port}…`);
    board = await (sketchTask ? openAnyBoard(nodePort(port)) : Board.open(nodePort(port)));
    guide.signal.throwIfAborted();
    running = board instanceof Board ? task(board, guide) : sketchTask?.(board, guide);
    findings = (await running) ?? [];
  } catch (error) {
    findings = [explain(error)];
    const isBadInput = error instanceof InputError || findings[0].id === 'port-missing';
    failureCode = isBadInput ? 2 : 1;
  } finally {
    await board?.close();
    guide.close();
  }
  const ok = findings.every(({ level }) => level !== 'problem');
  const settings = board?.calibration ?? null;
  if (flags.json) printResult({ port: port ?? null, ok, findings, settings }, true);
  else for (const { level, text } of findings) print(`${level.padEnd(9)}${text}\n`);
  return ok ? 0 : failureCode;
}

/** `--device` takes PORT=DRIVER, so people try that here too. */
function refuseDriver(given: string): void {
  if (!given.includes('=') || existsSync(given)) return;
  throw new PortError(
    'missing',
    `This command takes only a port, with no "=" and no driver after it, and so not ${given}. ` +
      'To check a device that has a driver of its own, use "tactum conform".',
  );
}
