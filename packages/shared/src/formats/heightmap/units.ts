/** Gives a scale to a grid whose format names no units: from its .prj file, or else by a guess that the user is told. */
import { coordinatesAt, type Place, WEB_MERCATOR, WGS_84 } from '../../world/place';
import { placeSchema } from '../spillway/place';
import { type PixelSize, sizeAtLatitude, sizeInMercator, sizeInMetres } from './georeferencing';
import { type Heightmap, rangeOf } from './heightmap';
import { type Projection, readPrj } from './prj';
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

/** `prj` is the text of the grid's .prj file, if it has one. */
export async function withUnits(grid: BareGrid, prj?: string): Promise<Heightmap> {
  const { width, height, values } = grid;
  const notes = [...(grid.notes ?? [])];
  const stated = prj === undefined || grid.isAdrift ? null : await statedUnits(grid, prj, notes);
  const place = { ...grid.place, system: stated?.system ?? guessSystem(grid) };
  if (!stated && !grid.isInDegrees) {
    const unit = place.system === WGS_84 ? 'degrees' : place.system ? "Web Mercator's metres" : 'metres';
    const cell = Number(stepsOf(place)[1].toPrecision(6));
    notes.push(`With no .prj file to name its unit, its cell size of ${cell} is taken as ${unit}.`);
  }
  // A world stores its place, so the place must be one that a world's file can hold.
  const isPlaced = !grid.isAdrift && placeSchema.safeParse(place).success;
  if (!isPlaced && !grid.isAdrift)
    notes.push('Its coordinates make no sense, so it has no place on the Earth.');
  const heightUnit = grid.hasHeightsInFeet ? METRES_PER_FOOT : (stated?.heightUnit ?? 1);
  if (heightUnit !== 1) for (let i = 0; i < values.length; i++) values[i] *= heightUnit;
  return {
    width,
    height,
    values,
    ...rangeOf(grid),
    encoding: grid.encoding ?? null,
    inMetres: true,
    ...(await pixelSizeOf(place, width, height)),
    ...(isPlaced && { place }),
    notes,
  };
}

async function statedUnits(
  grid: BareGrid,
  prj: string,
  notes: string[],
): Promise<Required<Projection> | null> {
  const projection = readPrj(prj);
  // The tables of coordinate systems are large, so they are loaded only when they are needed.
  const measures = projection && (await import('./geotiff/coordinate-system')).measuresOf(projection.system);
  if (!projection || !measures) {
    notes.push('Its .prj file holds no coordinate system that Spillway knows, and is ignored.');
    return null;
  }
  // The encodings of colour tiles are in metres, whatever the map's unit.
  if (grid.encoding && grid.encoding !== 'grey') return { ...projection, heightUnit: 1 };
  const mapUnit = measures.mapUnit ?? 1;
  const isInFeet = Math.abs(mapUnit - METRES_PER_FOOT) < 1e-4;
  if (isInFeet && !projection.heightUnit && !grid.hasHeightsInFeet) {
    notes.push('Its map is in feet, and its heights name no unit. They are taken as feet.');
  }
  return { ...projection, heightUnit: projection.heightUnit ?? (isInFeet ? mapUnit : 1) };
}

/** Returns a pixel's true size at the middle of a map. Coordinates in an unknown system are metres. */
export async function pixelSizeOf(place: Place, width: number, height: number): Promise<PixelSize> {
  const { system } = place;
  const [east, south] = stepsOf(place);
  const [, y] = coordinatesAt(place, width / 2, height / 2);
  if (system === null) return sizeInMetres(east, south);
  if (system === WGS_84) return sizeAtLatitude(east, south, y);
  if (system === WEB_MERCATOR) return sizeInMercator(east, south, y);
  const units = await import('./geotiff/units');
  return units.pixelSizeOf(place, width, height, units.measuresOrGuess(place, width, height, []));
}

/** The lengths of a column's step and a row's, in the map's own unit. */
function stepsOf({ transform: [, xByColumn, xByRow, , yByColumn, yByRow] }: Place): [number, number] {
  const length = (x: number, y: number): number => Math.sqrt(x * x + y * y);
  return [length(xByColumn, yByColumn), length(xByRow, yByRow)];
}

/** Returns null for metres in a projection that is unknown. */
function guessSystem(grid: BareGrid): Place['system'] {
  const [, cell] = stepsOf(grid.place);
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
