import { createInterface } from 'node:readline';
import { InputError } from '../../core/errors.ts';
import {
  flashBoard,
  STAGE_WORDS,
  type FlashContents,
  type FlashProgress,
} from '../../devices/hapkit/flash/flash.ts';
import { loadFirmware } from '../../devices/hapkit/flash/image.ts';
import { PortError } from '../../devices/transport/link.ts';
import { listUsbPorts, nodePort } from '../../devices/transport/node-port.ts';
import { printResult } from '../terminal/output.ts';

export interface FlashFlags {
  readonly yes?: boolean;
  readonly json?: boolean;
}

/** `tactum flash`. Returns the exit code: 0 when the board ends up holding the firmware. */
export async function flash(given: string | undefined, flags: FlashFlags): Promise<number> {
  const image = await loadFirmware();
  const port = given ?? (await onlyUsbPort());
  const { found, written, baud } = await flashBoard(nodePort(port), image, {
    confirm: (contents) => mayWrite(port, contents, flags),
    onProgress: progressPrinter(),
  }).catch((error: unknown) => {
    const isWrongName = error instanceof PortError && error.problem === 'missing';
    throw isWrongName ? new InputError(error.message) : error;
  });
  const unwritten = found === 'same' ? 'The firmware is already there.' : 'The sketch was kept.';
  process.stderr.write(`${written ? 'Done. Next, run "tactum calibrate".' : unwritten}\n`);
  printResult({ port, found, written, bytes: image.length, baud }, flags.json);
  return written || found === 'same' ? 0 : 1;
}

/** The port that a command means when it is given none. */
export async function onlyUsbPort(): Promise<string> {
  const ports = await listUsbPorts();
  if (ports.length === 1) return ports[0].path;
  if (ports.length === 0) {
    throw new InputError(
      'no USB serial port was found. Plug the board in with a USB cable that carries data, or ' +
        'name its port',
    );
  }
  const lines = ports.map(({ path, description }) => `\n  ${path}  ${description}`);
  throw new InputError(`there are ${ports.length} USB serial ports; name one:${lines.join('')}`);
}

async function mayWrite(port: string, found: FlashContents, flags: FlashFlags): Promise<boolean> {
  if (found !== 'other') return found === 'blank';
  if (flags.yes) return true;
  const warning =
    `${port} holds another sketch or firmware version, and no copy of it is kept. ` +
    "A Tactum board's name, role and calibration stay";
  if (!process.stdin.isTTY) throw new InputError(`${warning}. Add --yes to replace it`);
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await new Promise<string>((resolve) => {
    terminal.once('close', () => resolve(''));
    terminal.question(`${warning}. Replace it? [y/N] `, resolve);
  });
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}

/** A line for each stage. On a terminal, the line above the cursor counts up. */
function progressPrinter(): (progress: FlashProgress) => void {
  let lastStage: string | undefined;
  return ({ stage, done }) => {
    if (stage !== lastStage) process.stderr.write(`${STAGE_WORDS[stage]}…\n`);
    else if (process.stderr.isTTY && stage !== 'connecting') {
      process.stderr.write(`\x1b[A${STAGE_WORDS[stage]}… ${Math.round(100 * done)}%\n`);
    }
    lastStage = stage;
  };
}
