import { file, type FileParam } from '../core/params.ts';
import { isAreaData, type AreaData } from './area-data.ts';
import { offeredArea } from './import/no-lap.ts';
import type { TrackData } from './track-data.ts';
import { isUserTrack } from './track-shape.ts';

/**
 * Declares a parameter that is one of your own tracks' names, or a track from a user's files: CSV,
 * GPX, KML, GeoJSON, a map with its YAML, or a picture with a mask. Give its data to `shapeTrack`.
 */
export function trackFile<const Option extends string>(
  options: Pick<FileParam<Option>, 'options' | 'label' | 'help' | 'group'> & {
    default: NoInfer<Option>;
  },
): FileParam<Option, TrackData | AreaData> {
  return file<Option, TrackData | AreaData>({
    ...options,
    // Pictures are left out, since they also come with other files, as a model's textures do.
    endings: ['.csv', '.tsv', '.gpx', '.kml', '.kmz', '.geojson', '.json', '.yaml', '.yml', '.pgm'],
    read: async (files) => {
      const { readTrack } = await import('./import/read-track.ts');
      const data = await readTrack(files).catch((thrown) => offeredArea(thrown, files.warn));
      return { name: data.name, data };
    },
    sets: async (given) => (await import('./import/file-sets.ts')).fileSets(given),
    holds: (data) => isUserTrack(data) || isAreaData(data),
  });
}
