import { InputError, messageOf, quote } from '../../core/errors.ts';
import { lengthOfData } from '../../core/file-values.ts';
import type { ParamOverrides } from '../../core/param-values.ts';
import { declaredResults } from '../../core/results.ts';
import type { Scene } from '../../core/scene.ts';
import { isRecord } from '../../core/stored-format.ts';
import { baseName, SCRIPT_ENDING } from '../../core/user-files.ts';
import { sceneOf } from '../../engine/scene/user-scene-thread.ts';
import { Field } from '../../io/field.ts';
import { checkFileSize } from '../../io/file-reading.ts';
import { SCENE_NAMES, loadScene } from '../../scenes/index.ts';
import { resultNamesOf } from '../running/headless.ts';
import { readSource, type SceneSource, type StudyFiles } from './attachments.ts';
import { ParamReader, type StudyFolder } from './param-reader.ts';
import { MAX_INSTRUCTIONS, readCondition, SHARED_KEYS } from './read-condition.ts';
import { MAX_NAME, readQuestions, refuseRepeats } from './read-questions.ts';
import { ORDERS, STUDY_VERSION, type Condition, type Study } from './study.ts';

const MAX_DESIGN_BYTES = 2 ** 20;

/** With the scene and the files that it carries. */
export const MAX_STUDY_BYTES = 2 ** 26;

/** Of one participant's trajectories. As JSON that is about 40 MB. */
const MAX_TRAJECTORY_VALUES = 4_000_000;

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

/**
 * Reads and checks the text of a study file, JSON or YAML, as `decodeText` gives it. It runs a
 * user's code only through `folder`.
 */
export function readStudy(text: string, file: string, folder?: StudyFolder): Promise<Study> {
  const saved = /"(source|files)"\s*:/.test(text) ? jsonOrNothing(text) : undefined;
  const carries = isRecord(saved) && (saved.source ?? saved.files) !== undefined;
  return carries ? readSavedStudy(saved, file, folder) : readDesign(text, file, {}, folder);
}

/** Reads a study that Tactum has written as JSON, which may carry a scene and files. */
export async function readSavedStudy(
  saved: unknown,
  file: string,
  folder?: StudyFolder,
): Promise<Study> {
  const { source, files, ...design } = Object(saved) as Record<string, unknown>;
  let carried: Carried;
  try {
    carried = {
      source: source === undefined ? undefined : readSource(source),
      files: isRecord(files) ? files : undefined,
    };
  } catch (thrown) {
    throw new InputError(`${file}: ${messageOf(thrown)}`);
  }
  return readDesign(JSON.stringify(design, null, 2), file, carried, folder);
}

interface Carried {
  readonly source?: SceneSource;
  readonly files?: StudyFiles;
}

async function readDesign(
  text: string,
  file: string,
  carried: Carried,
  folder: StudyFolder | undefined,
): Promise<Study> {
  if (text.length > MAX_DESIGN_BYTES) {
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
  const { sceneName, scene, source } = await readScene(keys.scene, carried.source, folder);
  const reader = new ParamReader(scene, carried.files, folder);
  // Only these leave the sandbox of a user's scene.
  const declared = Object.keys(declaredResults(scene) ?? {});
  const resultNames = async (params: ParamOverrides): Promise<string[]> => {
    const others = source ? ['score'] : await resultNamesOf(scene, params);
    return [
      ...new Set([...declared, ...others, ...(source || declared.length ? ['gameOver'] : [])]),
    ];
  };
  const fields = keys.conditions.list(1, 12);
  const conditions: Condition[] = [];
  for (const field of fields)
    conditions.push(await readCondition(field, keys, reader, resultNames));
  refuseRepeats(
    fields,
    conditions.map((condition) => condition.name),
  );
  if (conditions.every(({ practice }) => practice)) {
    throw keys.conditions.error('conditions are all practice, but at least one must count');
  }
  checkFileSize(`${file} with the data of its files`, lengthOfData(reader.files), MAX_STUDY_BYTES);
  checkTrajectories(conditions, keys.trajectory.given ?? keys.conditions);
  return {
    version: STUDY_VERSION,
    name,
    title: keys.title.given?.text(2 * MAX_NAME) ?? name,
    instructions: keys.instructions.given?.text(MAX_INSTRUCTIONS),
    scene: sceneName,
    order: keys.order.given?.oneOf(ORDERS) ?? 'balanced',
    conditions,
    survey: readQuestions(keys.survey),
    files: reader.files,
    source,
  };
}

async function readScene(
  field: Field,
  carried: SceneSource | undefined,
  folder: StudyFolder | undefined,
): Promise<{ sceneName: string; scene: Scene; source?: SceneSource }> {
  const path = field.text(Infinity, `one of: ${SCENE_NAMES.join(', ')}; or a .ts or .js file`);
  if (!SCRIPT_ENDING.test(path)) {
    if (/[./\\]\w/.test(path)) throw field.mustBe('a built-in scene, or a .ts or .js file');
    const sceneName = field.oneOf(SCENE_NAMES);
    return { sceneName, scene: await loadScene(sceneName) };
  }
  const own = carried
    ? { scene: sceneOf(carried.declarations), source: carried }
    : await folder?.scene(path).catch((thrown: unknown) => {
        throw field.locate(thrown);
      });
  if (!own) throw field.error(`the scene ${quote(path)} did not come with the study`);
  return { ...own, sceneName: `./${baseName(own.source.files[0].name)}` };
}

function checkTrajectories(conditions: readonly Condition[], blamed: Field): void {
  const values = conditions.reduce((sum, { trajectory, trials, seconds, cases, ask }) => {
    const intervals = cases?.[0].intervals.length ?? (ask === undefined ? 1 : 2);
    const perSecond = trajectory ? trajectory.rate * (trajectory.columns.length + 1) : 0;
    return sum + trials * intervals * seconds * perSecond;
  }, 0);
  if (values <= MAX_TRAJECTORY_VALUES) return;
  throw blamed.error(
    `one participant's trajectories could hold ${(values / 1e6).toFixed(1)} million numbers, ` +
      `but the most is ${MAX_TRAJECTORY_VALUES / 1e6} million; lower the rate, or keep fewer columns`,
  );
}

function jsonOrNothing(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
