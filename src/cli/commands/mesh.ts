import { MAX_MESH_BYTES } from '../../io/meshes/limits.ts';
import { measure } from '../../io/meshes/measure.ts';
import { readTriangles } from '../../io/meshes/read-triangles.ts';
import { withUserFiles } from '../files/user-files.ts';
import { printResult } from '../terminal/output.ts';

/** `tactum mesh`. It reports in the file's own units, with its transforms applied. */
export async function mesh(file: string, flags: { readonly json?: boolean }): Promise<void> {
  const { result } = await withUserFiles([file], '.', readTriangles, MAX_MESH_BYTES);
  printResult({ name: result.name, format: result.format, ...measure(result) }, flags.json);
}
