/** Meshes from files: a user's, through a parameter, or the scene's own. */
import { assetUrl, readAsset } from '../core/assets.ts';
import { file, type FileParam } from '../core/params.ts';
import { baseName, type UserFiles } from '../core/user-files.ts';
import { COMPANION_ENDING, MAX_MESH_BYTES, MESH_ENDINGS } from '../io/meshes/limits.ts';
import { isMeshData, packMesh, type MeshData } from './mesh-data.ts';

/** About this share of the time goes into reading a file, and the rest into sorting its triangles. */
const READING_SHARE = 0.5;

/**
 * Declares a parameter that is one of your own models' names, or a mesh from a user's OBJ, STL,
 * PLY, glTF or GLB file. Give its data to `mesh`.
 */
export function meshFile<const Option extends string>(
  options: Pick<FileParam<Option>, 'options' | 'label' | 'help' | 'group'> & {
    default: NoInfer<Option>;
  },
): FileParam<Option, MeshData> {
  return file<Option, MeshData>({
    ...options,
    endings: MESH_ENDINGS,
    maxBytes: MAX_MESH_BYTES,
    read: readAndPack,
    sets: (given) => {
      const companions = given.filter(({ name }) => COMPANION_ENDING.test(name));
      const models = given.filter((one) => !companions.includes(one));
      return Promise.resolve(
        models.length > 0 ? models.map((one) => [one, ...companions]) : [given],
      );
    },
    holds: isMeshData,
  });
}

/**
 * Reads a mesh that lies beside the scene, as in `readMesh(new URL('./cup.glb', import.meta.url))`.
 * Call it in `load`. The model must be one file, so use GLB for glTF.
 */
export async function readMesh(asset: URL | string): Promise<MeshData> {
  const url = assetUrl(asset);
  // In a user's scene the address holds the file itself, and has no name.
  const name = url.protocol === 'data:' ? "the scene's mesh" : baseName(url.pathname);
  const { data } = await readAndPack({
    given: [{ name, bytes: await readAsset(url) }],
    beside: () => undefined,
    choose: () => 0,
    warn: (message) => console.warn(message),
  });
  return data;
}

async function readAndPack(files: UserFiles): Promise<{ name: string; data: MeshData }> {
  const { readTriangles } = await import('../io/meshes/read-triangles.ts');
  const { name, points, triangles } = await readTriangles({
    ...files,
    progress: (share) => files.progress?.(READING_SHARE * share),
  });
  const data = packMesh(points, triangles, (share) =>
    files.progress?.(READING_SHARE + (1 - READING_SHARE) * share),
  );
  return { name, data };
}
