/** The exit code after SIGQUIT. */
const QUIT_CODE = 131;

/**
 * The commands answer Ctrl+C themselves. This also ends the force on an uncaught error, on Ctrl+\
 * and on Ctrl+Z, which would freeze the process with the motors on.
 */
export function closeOnTheWayOut(close: () => Promise<void>): void {
  process.on('exit', () => void close());
  process.on('SIGQUIT', () => void close().then(() => process.exit(QUIT_CODE)));
  process.on('SIGTSTP', () => void close().then(() => process.kill(process.pid, 'SIGSTOP')));
}
