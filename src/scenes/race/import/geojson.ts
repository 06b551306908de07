/** Reads a circuit from GeoJSON (RFC 7946): a line of [longitude, latitude], with no widths. */
import { InputError, looseName, quote } from '../../../core/errors.ts';
import { parseTypedNumber } from '../../../core/number-text.ts';
import { stemOf, type UserFiles } from '../../../core/user-files.ts';
import { parseJson, type JsonOptions } from '../../../io/json.ts';
import { distance, lengthOf, roundFigure, type Place } from '../track-shape.ts';
import { flatten, isOnGlobe } from './globe.ts';
import { closes, MAX_POINTS, type Line } from './line.ts';

/** More lines than this are a street map, and are neither joined nor offered. */
const MAX_LINES = 2000;

/** Ends this near, in degrees (about 10 cm), are the same place. */
const JOIN_DEGREES = 1e-6;

const JSON_OPTIONS: JsonOptions = {
  maxDepth: 40,
  maxValues: 500_000,
  advice: 'export the circuit alone',
  twice: (key) => `${quote(key)} is there twice`,
};

interface Found {
  readonly degrees: readonly Place[];
  readonly properties: unknown;
  /** The outer edge of an area that has holes. */
  readonly isEdge?: boolean;
}

export function readGeoJson(text: string, file: string, { choose, warn }: UserFiles): Line {
  const all = joinPieces(findLines(parseJson(text, file, JSON_OPTIONS).value, file));
  if (all.length === 0) {
    throw new InputError(
      `${file} has no line; draw the circuit as a LineString or a Polygon, and not as points`,
    );
  }
  const loops = all.filter(({ degrees }) => closes(flatten(degrees), 'geojson'));
  const offered = loops.length === 1 ? loops : all;
  if (offered.length < all.length) {
    warn(`${file}: using its one closed line, and none of the ${all.length - 1} open`);
  }
  const { degrees, properties, isEdge } = offered[choose(file, 'circuit', labelsOf(offered))];
  if (degrees.length > MAX_POINTS) {
    throw new InputError(`${file} has more than ${MAX_POINTS} points; keep fewer, for one lap`);
  }
  if (isEdge) warn(`${file}: the polygon has holes; its outer edge is taken as the centre line`);
  const points = flatten(degrees).map((place) => ({ ...place, left: 0, right: 0 }));
  const [stated, length] = [toNumber(member(properties, 'length')), lengthOf(points)];
  // A stated length below 100 is in kilometres or miles.
  if (stated > 100 && Math.abs(length / stated - 1) > 0.05) {
    warn(
      `${file} states a length of ${stated} m, but its line is ${roundFigure(length)} m; ` +
        'check that it is whole, and that longitude comes before latitude',
    );
  }
  const name = textOf(properties, 'name') ?? stemOf(file);
  return { format: 'geojson', file, name, points, hasWidths: false };
}

/** A member of an object, in any letter case. */
function member(object: unknown, name: string): unknown {
  if (typeof object !== 'object' || object === null || Array.isArray(object)) return undefined;
  const members = object as Record<string, unknown>;
  return members[name] ?? Object.entries(members).find(([key]) => looseName(key) === name)?.[1];
}

function textOf(object: unknown, name: string): string | undefined {
  const value = member(object, name);
  if (typeof value !== 'string' && typeof value !== 'number') return undefined;
  return (
    String(value)
      .normalize()
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .trim()
      .slice(0, 80) || undefined
  );
}

function toNumber(value: unknown): number {
  if (typeof value === 'string') return parseTypedNumber(value);
  return typeof value === 'number' ? value : NaN;
}

/** Names that differ from each other, by which a user can pick. */
function labelsOf(lines: readonly Found[]): string[] {
  const labels = lines.map(({ properties }) => {
    const [name = 'line', id] = [textOf(properties, 'name'), textOf(properties, 'id')];
    return id === undefined ? name : `${name} (${id})`;
  });
  return labels.map((label, at) =>
    labels.indexOf(label) === labels.lastIndexOf(label) ? label : `${label} ${at + 1}`,
  );
}

function findLines(root: unknown, file: string): Found[] {
  const found: Found[] = [];
  const listAt = (value: unknown, path: string): unknown[] => {
    if (Array.isArray(value)) return value;
    throw new InputError(`${file}: ${path} is ${quote(value)}, but must be a list`);
  };
  const addLine = (list: unknown, path: string, about: Omit<Found, 'degrees'>): void => {
    const degrees = listAt(list, path).map((item, at) => readPosition(item, file, path, at));
    if (degrees.length > 0 && found.push({ ...about, degrees }) > MAX_LINES) {
      throw new InputError(`${file} has more than ${MAX_LINES} lines; export the circuit alone`);
    }
  };
  const addPolygon = (list: unknown, path: string, properties: unknown): void => {
    const rings = listAt(list, path);
    addLine(rings[0] ?? [], `${path}[0]`, { properties, isEdge: rings.length > 1 });
  };
  const visit = (node: unknown, path: string, inherited?: unknown): void => {
    if (Array.isArray(node)) {
      node.forEach((item, at) => visit(item, `${path.replace(/\.$/, '')}[${at}].`, inherited));
      return;
    }
    const properties = member(node, 'properties') ?? inherited;
    for (const key of ['features', 'geometry', 'geometries']) {
      const child = member(node, key);
      if (child) visit(child, `${path}${key}.`, properties);
    }
    const type = looseName(textOf(node, 'type') ?? '');
    const [coordinates, at] = [member(node, 'coordinates'), `${path}coordinates`];
    if (type === 'linestring') addLine(coordinates, at, { properties });
    else if (type === 'polygon') addPolygon(coordinates, at, properties);
    else if (type === 'multilinestring') {
      listAt(coordinates, at).forEach((line, n) => addLine(line, `${at}[${n}]`, { properties }));
    } else if (type === 'multipolygon') {
      listAt(coordinates, at).forEach((area, n) => addPolygon(area, `${at}[${n}]`, properties));
    }
  };
  visit(root, '');
  return found;
}

function readPosition(item: unknown, file: string, path: string, at: number): Place {
  const [x = NaN, y = NaN] = Array.isArray(item) ? item.slice(0, 2).map(toNumber) : [];
  if (isOnGlobe({ x, y })) return { x, y };
  const hint = isOnGlobe({ x: y, y: x }) ? ', in that order' : ' (WGS 84)';
  throw new InputError(
    `${file}: ${path}[${at}] is ${quote(item)}, but must be [longitude, latitude] in degrees${hint}`,
  );
}

/** Map editors keep a circuit as pieces. Two ends are joined where no third one meets them. */
function joinPieces(pieces: readonly Found[]): Found[] {
  const meet = (a: Place, b: Place): boolean => distance(a, b) < JOIN_DEGREES;
  const endOf = (line: readonly Place[]): Place => line[line.length - 1];
  const isLoop = (line: readonly Place[]): boolean => meet(line[0], endOf(line));
  const waiting = [...pieces];
  const joined: Found[] = [];
  for (let piece = waiting.shift(); piece; piece = waiting.shift()) {
    const line = [...piece.degrees];
    for (let side = 0; side < 2; side++, line.reverse()) {
      while (!isLoop(line)) {
        const end = endOf(line);
        const next = waiting.filter(({ degrees }) => {
          return !isLoop(degrees) && (meet(degrees[0], end) || meet(endOf(degrees), end));
        });
        if (next.length !== 1) break;
        const [{ degrees }] = waiting.splice(waiting.indexOf(next[0]), 1);
        for (const place of meet(degrees[0], end) ? degrees : degrees.toReversed())
          line.push(place);
      }
    }
    joined.push({ ...piece, degrees: line });
  }
  return joined;
}
