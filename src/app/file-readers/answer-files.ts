/** Runs a `file` parameter's reader: in a worker for a built-in scene, or else in the sandbox. */
import type { InputError } from '../../core/errors.ts';
import type { FileParam } from '../../core/params.ts';
import type { Scene } from '../../core/scene.ts';
import { besideAmong, ChoiceNeeded, chooseBy } from '../../io/file-reading.ts';
import { contentsOf, readUserFiles } from '../../io/file-reading.ts';
import type { FileQuestion, FileReading, ReadFiles, ReadingProgress } from './questions.ts';

type Report = (progress: ReadingProgress) => void;

export async function answerAboutFiles(
  scene: Scene,
  question: FileQuestion,
  report: Report,
): Promise<FileReading | number[][]> {
  const param = scene.params?.[question.param] as FileParam;
  if (question.type === 'readFiles') return readFiles(param, question, report);
  const given = await contentsOf(question.given);
  const sets = (await param.sets?.(given)) ?? [given];
  return sets.map((set) => set.map((file) => given.indexOf(file)));
}

async function readFiles(
  param: FileParam,
  question: ReadFiles,
  report: Report,
): Promise<FileReading> {
  const [given, nearby] = [await contentsOf(question.given), await contentsOf(question.nearby)];
  const choose = chooseBy([...question.picks]);
  const warnings: string[] = [];
  let unanswered: FileReading | undefined;
  let reported = 0;
  try {
    const value = await readUserFiles(param, {
      given,
      beside: besideAmong([...given, ...nearby]),
      choose(...choice) {
        try {
          return choose(...choice);
        } catch (thrown) {
          // The reader may catch this, and throw something of its own.
          if (thrown instanceof ChoiceNeeded) unanswered = { choose: choice };
          throw thrown;
        }
      },
      warn: (message) => void warnings.push(String(message)),
      progress(share) {
        const percent = Math.min(Math.floor(100 * share), 100);
        if (percent > reported) report({ type: 'progress', percent: (reported = percent) });
      },
    });
    return { value, warnings };
  } catch (thrown) {
    if (unanswered) return unanswered;
    const { cause, message } = thrown as InputError;
    // An author writes a plain Error for the player. Any other kind is a fault, and gets its line.
    if (cause instanceof Error && cause.name !== 'Error') throw cause;
    return { refusal: message };
  }
}
