/** ESRI's ASCII grid: pairs of a keyword and a number, and then the heights, row by row from the north. */
import { formatCount, Refusal } from '../../refusal';
import { northUpPlace } from '../../world/place';
import { markGaps } from './georeferencing';
import { checkPixelCount } from './heightmap';
import { decodeText, numberFrom } from './text';
import type { BareGrid } from './units';

const KEYWORD = /^(ncols|nrows|[xy]ll(corner|center|centre)|cellsize|d[xy]|nodata(_value)?)$/i;

type Header = Map<string, number>;

export function isAsc(bytes: Uint8Array): boolean {
  return KEYWORD.test(/\S+/.exec(decodeText(bytes.subarray(0, 256)))?.[0] ?? '');
}

export function readAsc(bytes: Uint8Array): BareGrid {
  const text = decodeText(bytes);
  const words = /\S+/g;
  const next = (): string | undefined => words.exec(text)?.[0];
  // The header may declare any word as the mark of a gap.
  let gapWord: string | undefined;
  const numberOf = (word: string): number => {
    const value = numberFrom(word) ?? (word === gapWord ? NaN : undefined);
    if (value !== undefined) return value;
    throw new Refusal(`This .asc grid has ${JSON.stringify(word.slice(0, 20))} where a number belongs.`);
  };

  const header: Header = new Map();
  let word = next();
  for (; word !== undefined && KEYWORD.test(word); word = next()) {
    const value = next();
    if (value === undefined) throw new Refusal('This .asc grid is cut short in its header.');
    if (/^nodata/i.test(word)) gapWord = value;
    header.set(word.toLowerCase().replace('centre', 'center').replace('_value', ''), numberOf(value));
  }
  const [width, height] = [countIn(header, 'ncols'), countIn(header, 'nrows')];
  checkPixelCount('.asc grid', width, height);
  const placement = placementOf(header, height);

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
  return { width, height, values, ...placement };
}

function countIn(header: Header, keyword: string): number {
  const count = header.get(keyword) ?? NaN;
  if (Number.isInteger(count) && count >= 0) return count;
  throw new Refusal(`This .asc grid needs a whole number for ${keyword} in its header.`);
}

function placementOf(header: Header, height: number): Pick<BareGrid, 'place' | 'isAdrift'> {
  const [east, south] = ['dx', 'dy'].map((keyword) => header.get(keyword) ?? header.get('cellsize') ?? NaN);
  if (!(east > 0 && south > 0)) throw new Refusal('This .asc grid needs a cellsize above 0 in its header.');
  const edge = (axis: string, step: number): number =>
    header.get(`${axis}llcorner`) ?? (header.get(`${axis}llcenter`) ?? NaN) - step / 2;
  const [x, y] = [edge('x', east), edge('y', south) + height * south];
  const isAdrift = !Number.isFinite(x + y);
  return { place: northUpPlace(null, isAdrift ? [0, 0] : [x, y], [east, south]), isAdrift };
}
