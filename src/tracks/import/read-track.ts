/** From a user's files to a track. Each format's reader is loaded only when it is needed. */
import { decodeText, isZip } from '../../io/decode-text.ts';
import { InputError } from '../../core/errors.ts';
import { baseName, stemOf, type UserFile, type UserFiles } from '../../core/user-files.ts';
import { fittedScale, guessWidth, medianWidth, roundFigure, withWidth } from '../track-shape.ts';
import { sizeProblem, type UserTrack } from '../track-shape.ts';
import { imageFormat } from '../../io/images/image.ts';
import { checkLine, openLineProblem, type CheckedLine, type Line } from './line.ts';

const TEXT_EXTENSION = /\.(csv|tsv|txt|geojson|json|gpx|km[lz]|ya?ml)$/i;
const FORMATS =
  'a centre line as CSV or GeoJSON, GPX, KML, a map with its YAML, or a picture with a mask';

/** The line in the files, at the size that they give it, closed or not. */
export async function readLine(files: UserFiles): Promise<CheckedLine> {
  return checkLine(await readAnyFormat(files), files.warn);
}

/** The circuit in the files. */
export async function readTrack(files: UserFiles): Promise<UserTrack> {
  return toTrack(await readLine(files), files.warn);
}

/** It refuses an open line. Numbers are rounded, so that every machine makes the same data. */
export function toTrack(line: CheckedLine, warn: (message: string) => void): UserTrack {
  if (!line.closed) throw new InputError(openLineProblem(line));
  const { name, picture, hasWidths, length } = line;
  const round = (metres: number): number => Math.round(metres * 1e4) / 1e4 + 0;
  const points = (hasWidths ? line.points : withWidth(line.points, guessWidth(length))).map(
    ({ x, y, left, right }) => ({
      x: round(x),
      y: round(y),
      left: round(left),
      right: round(right),
    }),
  );
  const track = { name, points, ...(picture && { picture }), guessedWidths: !hasWidths };
  const scale = fittedScale(track);
  if (scale !== 1) {
    const road = hasWidths ? ` and ${roundFigure(medianWidth(points))} m wide` : '';
    warn(
      `${line.file} is ${roundFigure(length)} m long${road}, too small for a car; ` +
        `a race enlarges it ${scale} times, unless trackScale is set`,
    );
  }
  const problem = sizeProblem(track, { trackScale: 0, trackWidth: 0 });
  if (problem !== undefined) warn(problem);
  return track;
}

async function readAnyFormat(files: UserFiles): Promise<Line> {
  const { given, beside, choose } = files;
  const images = given.filter((file) => imageFormat(file));
  // A whole folder may come with a licence and hidden files.
  const texts = given.filter((file) => {
    const isTrack = TEXT_EXTENSION.test(file.name) && !baseName(file.name).startsWith('.');
    return !images.includes(file) && (isTrack || given.length === 1);
  });
  if (texts.length === 1) return readText(texts[0], files);
  if (texts.length > 1) {
    const names = texts.map(({ name }) => baseName(name));
    return readText(texts[choose('this set of files', 'track', names)], files);
  }
  if (images.length === 0) throw new InputError(`none of these files is a track; give ${FORMATS}`);
  const stem = stemOf(images[0].name);
  const yaml = images.length === 1 && (beside(`${stem}.yaml`) ?? beside(`${stem}.yml`));
  if (yaml) return readText(yaml, files);
  return (await import('./picture.ts')).readPicture(images, files);
}

async function readText({ name, bytes }: UserFile, files: UserFiles): Promise<Line> {
  if (/\.(png|jpe?g|pgm)$/i.test(name)) {
    throw new InputError(`${name} is not the image that its name says; save it again as PNG`);
  }
  if (isZip(bytes)) return (await import('./lines/kml.ts')).readKmz({ name, bytes }, files);
  const text = decodeText(bytes, name);
  const start = text.slice(0, 4096).trimStart();
  if (start === '' && /\.(gpx|km[lz])$/i.test(name)) throw new InputError(`${name} is empty`);
  if (start.startsWith('<')) {
    const line = (await import('./lines/xml-line.ts')).readXmlLine(text, name, files);
    if (line) return line;
    throw new InputError(`${name} is XML or HTML, but not GPX or KML; give ${FORMATS}`);
  }
  if (/\.ya?ml$/i.test(name) || /^resolution *:/m.test(start)) {
    return (await import('./map.ts')).readMap(text, name, files);
  }
  if (/\.(geo)?json$/i.test(name) || start.startsWith('{')) {
    return (await import('./lines/geojson.ts')).readGeoJson(text, name, files);
  }
  return (await import('./lines/csv.ts')).readCsv(text, name, files.warn);
}
