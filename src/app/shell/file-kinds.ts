/** Tells from a file's content which part of the page it belongs to. */
import { InputError } from '../../core/errors.ts';
import { SCRIPT_ENDING } from '../../core/user-files.ts';
import { decodeText, isZip } from '../../io/decode-text.ts';
import { bytesOf } from '../../io/file-reading.ts';
import { mediaTypeOf } from '../../io/media-types.ts';
import { isMeshName } from '../../io/meshes/limits.ts';
import type { ToolName } from './tool-list.ts';

/** The tool that takes each kind. A file of no kind is for a scene's `file` parameter. */
export const TOOL_FOR = {
  study: 'studies',
  results: 'studies',
  scene: 'editor',
  asset: 'editor',
  recording: 'replay',
} as const satisfies Record<string, ToolName>;

export type FileKind = keyof typeof TOOL_FOR;

const SAMPLE_BYTES = 2 ** 18;

/** It refuses what Tactum writes and cannot read back. A file in doubt goes to the open `tool`. */
export async function kindOf(file: File, tool?: ToolName): Promise<FileKind | undefined> {
  const { name } = file;
  const start = await bytesOf(file.slice(0, SAMPLE_BYTES), name);
  if (String.fromCharCode(...start.subarray(0, 5)) === '\x89MCAP') return 'recording';
  if (tool === 'editor' && (/^(image|audio)\//.test(mediaTypeOf(name)) || isMeshName(name)))
    return 'asset';
  if (isZip(start) && (tool === 'editor' || SCRIPT_ENDING.test(firstNameInZip(start))))
    return 'scene';
  // A glTF model is JSON with a "scene", and may hold any other key.
  if (mediaTypeOf(name).startsWith('model/')) return undefined;
  const text = textOf(start);
  const has = (key: string): boolean => new RegExp(`(^ *|")${key}"? *:`, 'im').test(text);
  if (
    text.includes('"tactum-results"') ||
    has('studyId') ||
    (has('lateTicks') && has('participant'))
  )
    return 'results';
  if (SCRIPT_ENDING.test(name) || /^import\b[^;]{0,2000}['"]tactum['"]/m.test(text)) return 'scene';
  if (has('conditions') && has('scene')) return 'study';
  const [heading] = text.split('\n', 1);
  if (/study_id.*participant_id/.test(heading)) {
    throw new InputError(
      `${name} is a study's results as CSV; Studies reads those exported as JSON`,
    );
  }
  if (/visit.*cut_short/.test(heading)) {
    throw new InputError(`${name} is a kiosk's list of visits, which is for a spreadsheet`);
  }
  if (/\.mcap$/i.test(name)) return 'recording';
  const isTrack = has('coordinates') || has('resolution');
  return tool === 'studies' && /\.(json|ya?ml)$/i.test(name) && !isTrack ? 'study' : undefined;
}

/** The editor saves a draft's code as the first file of its zip. */
function firstNameInZip(bytes: Uint8Array): string {
  return textOf(bytes.subarray(30, 30 + bytes[26] + 256 * bytes[27]));
}

function textOf(bytes: Uint8Array): string {
  try {
    return decodeText(bytes, '');
  } catch {
    return '';
  }
}

/** Those of `others` that a study names, or that those name in turn, such as a scene's sounds. */
export async function companionsOf(study: File, others: readonly File[]): Promise<File[]> {
  const found = [study];
  for (const file of found) {
    const text = textOf(await bytesOf(file.slice(0, SAMPLE_BYTES), file.name)).toLowerCase();
    found.push(
      ...others.filter((one) => !found.includes(one) && text.includes(one.name.toLowerCase())),
    );
  }
  return found.slice(1);
}
