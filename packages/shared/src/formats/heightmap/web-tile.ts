/**
 * The tiles of web maps. At zoom z, Web Mercator's square is cut into 2^z tiles each way, counted from the north-west.
 * The page imports this, so it pulls in no decoder.
 */
import { DEGREE, sine } from '../../angles';
import { Refusal } from '../../refusal';
import { northUpPlace, type Place, WEB_MERCATOR } from '../../world/place';

export type WebTile = readonly [zoom: number, x: number, y: number];

/** The side of Web Mercator's square, which is the length of the equator. */
export const EQUATOR_METRES = 2 * Math.PI * 6_378_137;
/** The latitude at which the square ends. */
export const MAX_LATITUDE = 85.0511287798;
const MAX_ZOOM = 24;

/** Places a picture of a tile that is this many pixels a side. */
export function placeOfTile([zoom, x, y]: WebTile, pixels: number): Place {
  const side = EQUATOR_METRES / (1 << zoom);
  const corner = [x * side - EQUATOR_METRES / 2, EQUATOR_METRES / 2 - y * side] as const;
  return northUpPlace(WEB_MERCATOR, corner, [side / pixels, side / pixels]);
}

/** Returns where a point lies at a zoom, in tiles with fractions. The whole parts are its tile's x and y. */
export function tilePositionOf(latitude: number, longitude: number, zoom: number): [x: number, y: number] {
  const northing = inverseTanh(sine(Math.max(-MAX_LATITUDE, Math.min(MAX_LATITUDE, latitude)) * DEGREE));
  return [(longitude / 360 + 0.5) * (1 << zoom), (0.5 - northing / (2 * Math.PI)) * (1 << zoom)];
}

/** Computed with + − × ÷ √ alone, so that every engine gives the same bits. */
function inverseTanh(value: number): number {
  // Each halving of the result shortens the series.
  let [t, sum] = [value, 0];
  for (let i = 0; i < 4; i++) t /= 1 + Math.sqrt(1 - t * t);
  for (let n = 1, power = t; n < 26; n += 2, power *= t * t) sum += power / n;
  return 16 * sum;
}

function existing([zoom, x, y]: number[]): WebTile | null {
  return zoom <= MAX_ZOOM && x < 1 << zoom && y < 1 << zoom ? [zoom, x, y] : null;
}

/** Reads a tile that a user has given as Z/X/Y. */
export function parseTile(text: string): WebTile {
  const tile = existing(/^(\d+)\/(\d+)\/(\d+)$/.exec(text.trim())?.slice(1).map(Number) ?? []);
  if (tile) return tile;
  throw new Refusal(
    `A tile is written Z/X/Y, such as 11/385/803, with a zoom of up to ${MAX_ZOOM}, and x and y under 2 to the power of the zoom.`,
  );
}

/** Finds a tile at the end of a path, such as 11/385/803.png or dem_11-385-803@2x.png, or in z11 x385 y803. */
export function tileInName(path: string): WebTile | null {
  const stem = path.replace(/(@\dx)?( ?\(\d+\))?(\.[a-z]\w*)*$/i, '');
  const labelled = ['z(?:oom)?', 'x', 'y'].map(
    (label) => new RegExp(`(?<![a-z])${label}[=_-]?(\\d+)(?!.*[/\\\\])`, 'i').exec(stem)?.[1],
  );
  if (labelled.every(Boolean)) return existing(labelled.map(Number));
  // A leading zero, or a fourth number, is the mark of a date or a time.
  const numbers =
    /(?<!\d[-_., ]?)(0|[1-9]\d?)([-_., /\\])(0|[1-9]\d*)(?:\2|(?<=[/\\]\d+)[-_])(0|[1-9]\d*)(?:[-_ ][a-z][-_a-z]*)?$/i.exec(
      stem,
    );
  return numbers && existing([numbers[1], numbers[3], numbers[4]].map(Number));
}
