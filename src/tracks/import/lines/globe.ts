import { maths } from '../../../core/maths/index.ts';
import type { Place } from '../../track-shape.ts';

/** The WGS 84 ellipsoid: its radius at the equator, m, and its eccentricity squared. */
const RADIUS_M = 6_378_137;
const E2 = 0.00669437999014;
const RADIANS = Math.PI / 180;

/** What a receiver gives until it has found its satellites. It is far out at sea. */
export const NO_FIX: Place = { x: 0, y: 0 };

export function isOnGlobe({ x: longitude, y: latitude }: Place): boolean {
  return Math.abs(longitude) <= 360 && Math.abs(latitude) <= 90;
}

/**
 * Longitudes (x) and latitudes (y) in degrees, as metres east and north of the first point. It
 * uses the ellipsoid's two radii of curvature at the mean latitude.
 */
export function flatten<Point extends Place>(degrees: readonly Point[]): Point[] {
  const latitude = (RADIANS * degrees.reduce((sum, { y }) => sum + y, 0)) / degrees.length;
  const w2 = 1 - E2 * maths.sin(latitude) ** 2;
  const east = (RADIANS * RADIUS_M * maths.cos(latitude)) / Math.sqrt(w2);
  const north = (RADIANS * RADIUS_M * (1 - E2)) / maths.pow(w2, 1.5);
  return degrees.map((point) => {
    const across = point.x - degrees[0].x;
    // The short way, for a line that crosses the 180th meridian.
    const x = east * (across - 360 * Math.round(across / 360));
    return { ...point, x, y: north * (point.y - degrees[0].y) };
  });
}
