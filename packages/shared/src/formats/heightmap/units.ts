/** Gives a scale to a grid whose format names no units: from its .prj file, or else by a guess that the user is told. */
import {
  coordinatesAt,
  GEO_KEYS,
  GEOGRAPHIC_MODEL,
  type Place,
  WEB_MERCATOR,
  WGS_84,
} from '../../world/place';
import { type PixelSize, sizeAtLatitude, sizeInMercator, sizeInMetres } from './georeferencing';
import { type Heightmap, rangeOf } from './heightmap';
import { EQUATOR_METRES } from './web-tile';

export interface BareGrid extends Pick<Heightmap, 'width' | 'height' | 'values' | 'notes'> {
  place: Place;
  encoding?: Heightmap['encoding'];
  /** Whether the file gives no position, so that `place` holds only the size of a cell. */
  isAdrift?: boolean;
  /** What the headings of a table say. */
  isInDegrees?: boolean;
  hasHeightsInFeet?: boolean;
}

const METRES_PER_FOOT = 0.3048;

export async function withUnits(grid: BareGrid, projection?: string): Promise<Heightmap> {
  const { width, height, values } = grid;
  const notes = [...(grid.notes ?? [])];
  const system = guessSystem(grid);
  const place = { ...grid.place, system };
  if (!grid.isInDegrees) {
    const unit = system === WGS_84 ? 'degrees' : system ? "Web Mercator's metres" : 'metres';
    const cell = Number(Math.abs(place.transform[5]).toPrecision(6));
    notes.push(
      `The file names no unit, so its cell size of ${cell} is taken as ${unit}. A .prj file beside it would settle that.`,
    );
  }
  if (grid.hasHeightsInFeet) for (let i = 0; i < values.length; i++) values[i] *= METRES_PER_FOOT;
  return {
    width,
    height,
    values,
    ...rangeOf(grid),
    encoding: grid.encoding ?? null,
    inMetres: true,
    ...(await pixelSizeOf(place, width, height)),
    ...(!grid.isAdrift && { place }),
    notes,
  };
}

export async function pixelSizeOf(place: Place, width: number, height: number): Promise<PixelSize> {
  const [, east, , , , south] = place.transform.map(Math.abs);
  const [, y] = coordinatesAt(place, width / 2, height / 2);
  if (place.system?.[GEO_KEYS.model] === GEOGRAPHIC_MODEL) return sizeAtLatitude(east, south, y);
  return place.system?.[GEO_KEYS.projected] === 3857
    ? sizeInMercator(east, south, y)
    : sizeInMetres(east, south);
}

/** Returns null for metres in a projection that is unknown. */
function guessSystem(grid: BareGrid): Place['system'] {
  const cell = Math.abs(grid.place.transform[5]);
  if (!grid.isAdrift && (grid.isInDegrees || looksLikeDegrees(grid, cell))) return WGS_84;
  // A pixel of a web map is the equator divided by a power of two.
  const pixels = Math.round(EQUATOR_METRES / cell / 256);
  const isWebMap =
    grid.encoding && [...Array(25).keys()].some((zoom) => Math.abs(pixels / (1 << zoom) - 1) < 1e-4);
  return isWebMap ? WEB_MERCATOR : null;
}

/** Coordinates that could be a longitude and a latitude are degrees, if as metres they would make the land a cliff. */
function looksLikeDegrees(grid: BareGrid, cell: number): boolean {
  const [west, north] = coordinatesAt(grid.place, 0, 0);
  const [east, south] = coordinatesAt(grid.place, grid.width, grid.height);
  if (west < -180 - cell || east > 360 + cell || Math.max(north, -south) > 90 + cell) return false;
  if (Math.abs(east - west - 360) <= cell && south < 0) return true;
  const slope = meanRise(grid) / cell;
  // A model or a laboratory's flume may have cells of a centimetre, but its slopes are real ones.
  if (cell < 0.1) return !(cell >= 0.005 && slope > 0 && slope < 1);
  const isAtOrigin = Math.max(Math.abs(west), Math.abs(south)) <= cell;
  return !isAtOrigin && cell <= 2.5 && slope > (cell < 1 ? 5 : 20);
}

/** The mean difference in height between neighbours in a row. */
function meanRise({ width, values }: BareGrid): number {
  let [sum, count] = [0, 0];
  for (let i = 1; i < values.length; i++) {
    const rise = Math.abs(values[i] - values[i - 1]);
    if (i % width > 0 && rise >= 0) [sum, count] = [sum + rise, count + 1];
  }
  return sum / Math.max(count, 1);
}
