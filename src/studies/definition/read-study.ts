import { InputError } from '../../core/errors.ts';
import { SCENE_NAMES, loadScene } from '../../scenes/index.ts';
import { Field } from '../../io/field.ts';
import { MAX_INSTRUCTIONS, readCondition, SHARED_KEYS } from './read-condition.ts';
import { MAX_NAME, readQuestions, refuseRepeats } from './read-questions.ts';
import { ORDERS, STUDY_VERSION, type Condition, type Study } from './study.ts';

export const MAX_STUDY_BYTES = 2 ** 20;

const KEYS = [
  'version',
  'name',
  'title',
  'instructions',
  'scene',
  'order',
  'conditions',
  'survey',
  ...SHARED_KEYS,
] as const;

/** Reads and checks the text of a study file, JSON or YAML, as `decodeText` gives it. */
export async function readStudy(text: string, file: string): Promise<Study> {
  if (text.length > MAX_STUDY_BYTES) {
    throw new InputError(`${file} is larger than 1 MB, which is the most`);
  }
  const root = Field.parse(text, file);
  if (!root.given) throw root.error('it is empty, but must hold a version, scene and conditions');
  // A newer file has keys that are unknown here, and its version is the better thing to name.
  const version = root.entries().find(([key]) => key.toLowerCase() === 'version')?.[1];
  if (version && version.number({ min: 1, max: 1000, integer: true }) > STUDY_VERSION) {
    throw version.mustBe(`${STUDY_VERSION}, or Tactum must be updated`);
  }
  const keys = root.record(KEYS);
  if (!version) throw keys.version.mustBe(String(STUDY_VERSION));
  const name = keys.name.text(MAX_NAME);
  const sceneName = keys.scene.oneOf(SCENE_NAMES);
  const scene = await loadScene(sceneName);
  const fields = keys.conditions.list(1, 12);
  const conditions: Condition[] = [];
  for (const field of fields) conditions.push(await readCondition(field, scene, keys));
  refuseRepeats(
    fields,
    conditions.map((condition) => condition.name),
  );
  if (conditions.every(({ practice }) => practice)) {
    throw keys.conditions.error('conditions are all practice, but at least one must count');
  }
  return {
    version: STUDY_VERSION,
    name,
    title: keys.title.given?.text(2 * MAX_NAME) ?? name,
    instructions: keys.instructions.given?.text(MAX_INSTRUCTIONS),
    scene: sceneName,
    order: keys.order.given?.oneOf(ORDERS) ?? 'balanced',
    conditions,
    survey: readQuestions(keys.survey),
  };
}
