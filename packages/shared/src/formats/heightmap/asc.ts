/** ESRI's ASCII grid: pairs of a keyword and a number, and then the heights, row by row from the north. */
import { strFromU8 } from 'fflate';
import { formatCount, Refusal } from '../../refusal';
import { markGaps, type PixelSize, sizeAtLatitude, sizeInMetres } from './georeferencing';
import { checkPixelCount, type Heightmap, rangeOf } from './heightmap';

const KEYWORD = /^(ncols|nrows|[xy]ll(corner|center|centre)|cellsize|d[xy]|nodata(_value)?)$/i;
/**
 * The format does not state its units, so a cell size below this is taken as degrees. No elevation data has cells this
 * small in metres, and little has larger ones in degrees.
 */
const DEGREES_BELOW = 0.1;

type Header = Map<string, number>;

export function isAsc(bytes: Uint8Array): boolean {
  return KEYWORD.test(/\S+/.exec(strFromU8(bytes.subarray(0, 256)))?.[0] ?? '');
}

export function readAsc(bytes: Uint8Array): Heightmap {
  const text = strFromU8(bytes);
  const words = /\S+/g;
  const next = (): string | undefined => words.exec(text)?.[0];
  const numberOf = (word: string): number => {
    // ArcGIS writes a decimal comma where the system's language has one.
    const value = Number(word.replace(',', '.'));
    if (!Number.isNaN(value) || /^[+-]?nan$/i.test(word)) return value;
    throw new Refusal(`This .asc grid has ${JSON.stringify(word.slice(0, 20))} where a number belongs.`);
  };

  const header: Header = new Map();
  let word = next();
  for (; word !== undefined && KEYWORD.test(word); word = next()) {
    const value = next();
    if (value === undefined) throw new Refusal('This .asc grid is cut short in its header.');
    header.set(word.toLowerCase().replace('centre', 'center').replace('_value', ''), numberOf(value));
  }
  const [width, height] = [countIn(header, 'ncols'), countIn(header, 'nrows')];
  checkPixelCount('.asc grid', width, height);
  const pixelSize = pixelSizeOf(header, width, height);

  // A height takes at least two characters, so the text's length bounds the memory that a header can claim.
  const values = new Float32Array(Math.min(width * height, text.length));
  let count = 0;
  for (; word !== undefined; word = next()) values[count++] = numberOf(word);
  if (count !== width * height) {
    throw new Refusal(
      `This .asc grid is ${count < width * height ? 'cut short' : 'too long'}: it has ${formatCount(count)} ` +
        `heights, and its header promises ${formatCount(width)} × ${formatCount(height)}.`,
    );
  }
  markGaps(values, header.get('nodata') ?? null);
  const range = rangeOf({ width, height, values });
  return { width, height, values, ...range, encoding: null, inMetres: true, ...pixelSize };
}

function countIn(header: Header, keyword: string): number {
  const count = header.get(keyword) ?? NaN;
  if (Number.isInteger(count) && count >= 0) return count;
  throw new Refusal(`This .asc grid needs a whole number for ${keyword} in its header.`);
}

function pixelSizeOf(header: Header, width: number, height: number): PixelSize {
  const [east, south] = ['dx', 'dy'].map((keyword) => header.get(keyword) ?? header.get('cellsize') ?? NaN);
  if (!(east > 0 && south > 0)) throw new Refusal('This .asc grid needs a cellsize above 0 in its header.');
  const middle = (axis: string, cells: number, step: number): number =>
    (header.get(`${axis}llcorner`) ?? (header.get(`${axis}llcenter`) ?? NaN) - step / 2) + (cells * step) / 2;
  const [x, y] = [middle('x', width, east), middle('y', height, south)];
  const inDegrees = south < DEGREES_BELOW && Math.abs(x) <= 360 && Math.abs(y) < 90;
  return inDegrees ? sizeAtLatitude(east, south, y) : sizeInMetres(east, south);
}
