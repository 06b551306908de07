/** A scene's own thread in Node. */
import { parentPort, workerData } from 'node:worker_threads';
import { serveScene } from '../../engine/scene/scene-thread.ts';
import { LogQueue } from './log-queue.ts';
import { findScene } from './scene-file.ts';

/** The motor's thread passes the log on, so it gets no more than this many characters a ms. */
const LOG_RATE = 20_000;

const write = process.stderr.write.bind(process.stderr);
new LogQueue((text, done) => {
  write(text, () => (text.length > LOG_RATE ? setTimeout(done, text.length / LOG_RATE) : done()));
}).captureStandardStreams();

parentPort?.on(
  'message',
  serveScene(
    () => findScene(workerData as string),
    (message) => parentPort?.postMessage(message),
  ),
);
