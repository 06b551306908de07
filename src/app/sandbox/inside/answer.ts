/** Answers the page's questions about a user's scene. */
import { checkAnswer } from '../../../analysis/grading/index.ts';
import { embeddedAssets } from '../../../core/assets.ts';
import { declaredResults } from '../../../core/results.ts';
import { hasOwnView, type Scene } from '../../../core/scene.ts';
import { loadOwnView } from '../../../drawing/own-view.ts';
import { finiteJson } from '../../../engine/scene/check-scene.ts';
import { answerAboutFiles } from '../../file-readers/answer-files.ts';
import type { Question, Reply } from '../messages.ts';

type Report = (progress: Reply) => void;

export async function answer(scene: Scene, question: Question, report: Report): Promise<string> {
  return finiteJson(await replyTo(scene, question, report));
}

async function replyTo(scene: Scene, question: Question, report: Report): Promise<unknown> {
  switch (question.type) {
    case 'describe': {
      const { title, summary, controls, params, signals } = scene;
      const results = declaredResults(scene);
      const declarations = { title, summary, controls, params, signals, results };
      return { declarations, assets: embeddedAssets(scene.assets), hasView: hasOwnView(scene) };
    }
    case 'describeView': {
      const { howTo, inputs, playDefaults } = await loadOwnView(scene);
      return { howTo, inputs, playDefaults };
    }
    case 'check':
      return checkAnswer(question.lab, scene);
    case 'sortFiles':
    case 'readFiles':
      return answerAboutFiles(scene, question, report);
  }
}
