/** Answers one question about the files of a built-in scene, whose name is this worker's. */
import { messageOf } from '../../core/errors.ts';
import { loadScene } from '../../scenes/index.ts';
import { answerAboutFiles } from './answer-files.ts';
import type { FileQuestion, ReadingProgress } from './questions.ts';

export type FromReader =
  | ReadingProgress
  | { readonly type: 'replied'; readonly reply: unknown }
  | { readonly type: 'failed'; readonly message: string };

const send = (message: FromReader): void => postMessage(message);

addEventListener('message', ({ data }: MessageEvent<FileQuestion>) => {
  loadScene(self.name)
    .then((scene) => answerAboutFiles(scene, data, send))
    .then((reply) => send({ type: 'replied', reply }))
    .catch((thrown: unknown) => send({ type: 'failed', message: messageOf(thrown) }));
});
