/** Results go to standard output, and everything else to standard error. */
import { LogQueue, MAX_LOG_BACKLOG } from '../../runtime/node/log-queue.ts';
import { startWriter, type Writer } from '../files/start-writer.ts';
import type { TerminalText } from '../files/writer-process.ts';

/** Tactum's own messages have room beyond a scene's log, so that a flood cannot hide a fault. */
const MAX_MESSAGE_BACKLOG = 2 * MAX_LOG_BACKLOG;

let background: { readonly writer: Writer; readonly log: LogQueue } | undefined;

/** From now on no write to standard output or error blocks this thread, whoever makes it. */
export function writeInBackground(): void {
  const writer = startWriter(['terminal'], ['pipe', 'inherit', 'inherit']);
  const log = new LogQueue((text, done) => send(writer, ['stderr', text], done));
  log.captureStandardStreams();
  background = { writer, log };
  process.on('exit', () => writer.child.kill('SIGKILL'));
}

/** Waits for the output, maybe for ever, and resolves with whether all of it was written. */
export async function finishOutput(): Promise<boolean> {
  background?.log.flush();
  background?.writer.input.end();
  return (await background?.writer.ended) ?? true;
}

function send({ input }: Writer, text: TerminalText, done?: () => void): void {
  // A write after the end would throw away what still waits.
  if (input.writable) input.write(`${JSON.stringify(text)}\n`, done);
}

/** Writes to standard output. */
export function print(text: string): void {
  if (background) {
    background.log.flush();
    send(background.writer, ['stdout', text]);
  } else process.stdout.write(text);
}

/** Writes to standard error. */
export function tell(text: string): void {
  if (background) background.log.add(text, MAX_MESSAGE_BACKLOG);
  else process.stderr.write(text);
}

export function warn(message: string): void {
  tell(`tactum: warning: ${message}\n`);
}

export function printError(message: string): void {
  tell(`tactum: ${message}\n`);
}

/** One JSON object, or a line for each of its fields. */
export function printResult(result: Record<string, unknown>, json = false): void {
  if (json) {
    print(`${JSON.stringify(result)}\n`);
    return;
  }
  const fields = Object.entries(result).filter(([, value]) => value !== undefined);
  const width = Math.max(...fields.map(([name]) => name.length));
  for (const [name, value] of fields) {
    const text = typeof value === 'string' ? value : JSON.stringify(value);
    print(`${name.padEnd(width)}  ${text}\n`);
  }
}
