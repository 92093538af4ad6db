/** Joins neighbouring tiles into one map. They must lie on one grid, as nothing is resampled. */
import { formatCount, Refusal } from '../../refusal';
import {
  coordinatesAt,
  type CoordinateSystem,
  cropPlace,
  GEO_KEYS,
  GEOGRAPHIC_MODEL,
  type Place,
  positionAt,
} from '../../world/place';
import { blame, listOf } from '../input-file';
import { checkPixelCount, type Crop, type Heightmap, NoHeights, rangeOf } from './heightmap';
import type { MapSource } from './source';
import { pixelSizeOf } from './units';

export interface Tile {
  name: string;
  source: MapSource;
}

/** A tile with its rectangle in the joined map. */
interface LaidTile extends Tile {
  area: Crop;
}

/** How far a tile's corner may be from a corner of the first tile's grid, in pixels. Headers round their numbers. */
const TOLERANCE = 0.1;
const MERGE = 'Merge them first, in QGIS or with: gdalwarp FILE FILE merged.tif';
const USER_DEFINED = 32767;

export function joinTiles(tiles: Tile[]): MapSource {
  const unplaced = tiles.filter(({ source }) => !source.place).map(({ name }) => name);
  const [first] = tiles;
  if (unplaced.length > 0 || !first.source.place) {
    throw new Refusal(
      `Only tiles with coordinates can be joined, and ${listOf(unplaced)} ${unplaced.length > 1 ? 'have' : 'has'} none. ` +
        'Use one file, or name the tiles of a web map like 11-385-803.png.',
    );
  }
  const grid = { ...first.source.place, system: commonSystemOf(tiles) };
  const areas = tiles.map((tile) => areaOf(tile, grid, first.name));
  const [left, top] = [0, 1].map((axis) => Math.min(...areas.map((area) => area[axis])));
  const laid = tiles.map((tile, i): LaidTile => {
    const [x, y, across, down] = areas[i];
    return { ...tile, area: [x - left, y - top, across, down] };
  });
  // The order decides who wins where tiles overlap, so it does not depend on how they were given.
  laid.sort((a, b) => a.area[1] - b.area[1] || a.area[0] - b.area[0]);
  checkNeighbours(laid);
  const [width, height] = [0, 1].map((axis) =>
    Math.max(...laid.map(({ area }) => area[axis] + area[axis + 2])),
  );
  const place = cropPlace(grid, left, top);
  return { width, height, place, decodedPixels: 0, read: (crop) => readTiles(laid, place, crop) };
}

/** A tile that names no system is taken to share that of the others. */
function commonSystemOf(tiles: Tile[]): CoordinateSystem | null {
  const known = tiles.flatMap(({ name, source: { place } }) =>
    place?.system ? [{ name, system: place.system }] : [],
  );
  const other = known.find(({ system }) => identityOf(system) !== identityOf(known[0].system));
  if (!other) return known.at(0)?.system ?? null;
  const [a, b] = [known[0], other].map(({ name, system }) =>
    codeOf(system) ? `${name} (EPSG:${codeOf(system)})` : name,
  );
  throw new Refusal(`${a} and ${b} are in different coordinate systems. ${MERGE}`);
}

function codeOf(system: CoordinateSystem): number | undefined {
  const code = system[system[GEO_KEYS.model] === GEOGRAPHIC_MODEL ? GEO_KEYS.geographic : GEO_KEYS.projected];
  return typeof code === 'number' && code !== USER_DEFINED ? code : undefined;
}

function identityOf(system: CoordinateSystem): number | string {
  return codeOf(system) ?? JSON.stringify(system);
}

/** Returns a tile's rectangle on the grid of the first tile. */
function areaOf({ name, source: { width, height, place } }: Tile, grid: Place, firstName: string): Crop {
  const onGrid = (column: number, row: number): number[] =>
    positionAt(grid, ...coordinatesAt(place ?? grid, column, row));
  const [[x, y], [right, bottom]] = [onGrid(0, 0), onGrid(width, height)];
  const isNear = (a: number, b: number): boolean => Math.abs(a - b) <= TOLERANCE;
  if (!isNear(right - x, width) || !isNear(bottom - y, height)) {
    const sizeOf = ({ transform }: Place): string =>
      [transform[1], transform[5]].map((step) => Number(Math.abs(step).toPrecision(6))).join(' × ');
    throw new Refusal(
      `${firstName} and ${name} have pixels of different sizes: ${sizeOf(grid)} and ${sizeOf(place ?? grid)}. ${MERGE}`,
    );
  }
  if (!isNear(x, Math.round(x)) || !isNear(y, Math.round(y))) {
    throw new Refusal(`The pixels of ${firstName} and ${name} do not line up. ${MERGE}`);
  }
  return [Math.round(x), Math.round(y), width, height];
}

/** The width or height of the result is 0 if the rectangles only touch, and negative if they lie apart. */
function overlapOf(a: Crop, b: Crop): Crop {
  const [x, y] = [Math.max(a[0], b[0]), Math.max(a[1], b[1])];
  return [x, y, Math.min(a[0] + a[2], b[0] + b[2]) - x, Math.min(a[1] + a[3], b[1] + b[3]) - y];
}

/** Checks that the tiles make one piece, and that no two are versions of the same ground. */
function checkNeighbours(tiles: LaidTile[]): void {
  const reached = new Set([tiles[0]]);
  for (const a of reached) {
    for (const b of tiles) {
      const [, , width, height] = overlapOf(a.area, b.area);
      if (a === b || width < 0 || height < 0) continue;
      if (width * height > 0.9 * b.area[2] * b.area[3]) {
        throw new Refusal(`${a.name} and ${b.name} cover the same ground. Use one of them.`);
      }
      reached.add(b);
    }
  }
  const apart = tiles.find((tile) => !reached.has(tile));
  if (!apart) return;
  throw new Refusal(
    `${tiles[0].name} and ${apart.name} are not neighbours. Add the tiles between them, or use one at a time.`,
  );
}

async function readTiles(tiles: LaidTile[], whole: Place, crop: Crop): Promise<Heightmap> {
  const [left, top, width, height] = crop;
  checkPixelCount('joined map', width, height);
  const values = new Float32Array(width * height).fill(NaN);
  const isCovered = new Uint8Array(width * height);
  const notes = new Set<string>();
  let first: (Pick<Heightmap, 'encoding' | 'inMetres'> & { name: string }) | undefined;
  for (const { name, source, area } of tiles) {
    const [x, y, across, down] = overlapOf(area, crop);
    if (across <= 0 || down <= 0) continue;
    const startOf = (row: number): number => (y - top + row) * width + x - left;
    for (let row = 0; row < down; row++) isCovered.fill(1, startOf(row), startOf(row) + across);
    let part: Heightmap;
    try {
      part = await source.read([x - area[0], y - area[1], across, down]);
    } catch (error) {
      if (error instanceof NoHeights) continue;
      throw blame(name, error);
    }
    first ??= { name, encoding: part.encoding, inMetres: part.inMetres };
    if (part.encoding && first.encoding && part.encoding !== first.encoding) {
      throw new Refusal(
        `${first.name} reads as ${first.encoding} and ${name} as ${part.encoding}. Choose one encoding for all of them.`,
      );
    }
    for (const note of part.notes ?? []) notes.add(note);
    for (let row = 0, i = 0; row < down; row++) {
      for (let at = startOf(row), end = at + across; at < end; at++, i++) {
        if (Number.isNaN(values[at])) values[at] = part.values[i];
      }
    }
  }
  const range = rangeOf({ width, height, values });
  const bare = isCovered.length - isCovered.reduce((sum, is) => sum + is, 0);
  const share = Math.ceil((100 * bare) / isCovered.length);
  const joined = `Joined ${formatCount(tiles.length)} tiles.${bare > 0 ? ` They leave ${share}% of the map uncovered, which is a gap.` : ''}`;
  const place = cropPlace(whole, left, top);
  return {
    width,
    height,
    values,
    ...range,
    encoding: first?.encoding ?? null,
    inMetres: first?.inMetres ?? true,
    ...(await pixelSizeOf(place, width, height)),
    place,
    notes: [joined, ...notes],
  };
}
