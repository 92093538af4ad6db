/** Turns a GeoTIFF's pixel size and heights into metres, and notes each unit that had to be guessed. */
import type { GeoTIFFImage } from 'geotiff';
import { coordinatesAt, GEO_KEYS, type Place } from '../../../world/place';
import { type PixelSize, sizeInMetres } from '../georeferencing';
import { DEGREES_ON_EARTH, heightUnitOf, type Measures, measuresOf, METRES } from './coordinate-system';
import { listOf } from './images';

const [FOOT, SURVEY_FOOT] = [0.3048, 1200 / 3937];

/** The ways in which a band spells its unit, once all but the letters are dropped. */
const BAND_UNITS: [spelling: RegExp, metres: number, name: string][] = [
  [/^(m|met(er|re)s?)(a?[sm]+l|above.*)?$/, 1, 'metres'],
  [
    /^((us)?survey(foot|feet|ft)|us(foot|feet|ft)|(foot|feet|ft)(us)?(survey|us))$/,
    SURVEY_FOOT,
    'US survey feet',
  ],
  [/^(international|intl?)?(foot|feet|ft)(international|intl?|a?[sm]+l|above.*)?$/, FOOT, 'feet'],
  [/^(dm|decimet(er|re)s?)$/, 0.1, 'decimetres'],
  [/^(cm|centimet(er|re)s?)$/, 0.01, 'centimetres'],
  [/^(mm|millimet(er|re)s?)$/, 0.001, 'millimetres'],
  [/^(km|kilomet(er|re)s?)$/, 1000, 'kilometres'],
  [/^(in|inch(es)?)$/, 0.0254, 'inches'],
  [/^(yd|yards?)$/, 0.9144, 'yards'],
  [/^fathoms?$/, 1.8288, 'fathoms'],
];

/** No elevation data has pixels this small in metres, and little has larger ones in degrees. */
const DEGREES_BELOW = 0.1;

function nameOf(metres: number): string {
  return BAND_UNITS.find(([, size]) => Math.abs(size / metres - 1) < 1e-8)?.[2] ?? `units of ${metres} m`;
}

function stepsOf(
  { transform: [, xByColumn, xByRow, , yByColumn, yByRow] }: Place,
  [x, y] = [1, 1],
): [number, number] {
  const length = (east: number, north: number): number => Math.sqrt(east * east + north * north);
  return [length(xByColumn * x, yByColumn * y), length(xByRow * x, yByRow * y)];
}

/** `place`, `width` and `height` are those of the whole image, so that all its crops make the same guess. */
export function measuresOrGuess(place: Place, width: number, height: number, notes: string[]): Measures {
  const known = place.system && measuresOf(place.system);
  if (known) return known;
  const [x, y] = coordinatesAt(place, width / 2, height / 2);
  const inDegrees = stepsOf(place)[1] < DEGREES_BELOW && Math.abs(x) <= 360 && Math.abs(y) < 90;
  notes.push(
    `It names no known unit for its coordinates, so they are taken as ${inDegrees ? 'degrees' : 'metres'}.`,
  );
  return inDegrees ? DEGREES_ON_EARTH : METRES;
}

/** Returns a pixel's true size at the middle of the map. */
export function pixelSizeOf(
  place: Place,
  width: number,
  height: number,
  { groundScale }: Measures,
): PixelSize {
  // proj4 uses the functions of Math, whose last digits differ between engines.
  const [east, south] = stepsOf(place, groundScale(...coordinatesAt(place, width / 2, height / 2))).map(
    (metres) => Number(metres.toPrecision(10)),
  );
  return sizeInMetres(east, south);
}

/** A height is a stored value times `factor`, plus `offset`. */
export interface HeightScale {
  factor: number;
  offset: number;
  inMetres: boolean;
}

export async function heightScaleOf(
  image: GeoTIFFImage,
  place: Place | undefined,
  measures: Measures | undefined,
  notes: string[],
): Promise<HeightScale> {
  const band = ((await image.getGDALMetadata(0)) ?? {}) as Partial<Record<string, string>>;
  const [factor, offset] =
    (band.SCALE ?? band.OFFSET)
      ? [Number(band.SCALE ?? 1), Number(band.OFFSET ?? 0)]
      : modelScaleOf(image, place);
  if (!Number.isFinite(factor + offset)) throw new Error("its band's scale or offset is not a number");

  const byBand = bandUnitOf(band.UNITTYPE ?? band.units ?? band.UNITS, notes);
  const bySystem = place?.system ? heightUnitOf(place.system) : undefined;
  const byMap = measures?.mapUnit ?? 1;
  const size = Math.abs(byBand ?? bySystem ?? byMap);
  if (byBand && bySystem && Math.abs(byBand / Math.abs(bySystem) - 1) > 1e-3) {
    notes.push(
      `Its band is in ${nameOf(byBand)} and its coordinate system in ${nameOf(Math.abs(bySystem))}. ` +
        `Its heights are taken as ${nameOf(byBand)}.`,
    );
  }
  // A map in kilometres seldom has its heights in them.
  const unit = byBand || bySystem || size < 1 ? size : 1;
  if (!byBand && !bySystem && (byMap !== 1 || place?.system?.[GEO_KEYS.vertical])) {
    const mapUnit = measures?.mapUnit === null ? 'degrees' : nameOf(byMap);
    notes.push(
      `Its map is in ${mapUnit}, and its heights name no known unit. They are taken as ${nameOf(unit)}.`,
    );
  }
  const sign = Math.sign(bySystem ?? 1);
  if (sign < 0)
    notes.push('Its coordinate system measures depths, which are turned into heights below zero.');
  return { factor: sign * factor * unit, offset: sign * offset * unit, inMetres: Boolean(place ?? byBand) };
}

/** In a file with a vertical system, GDAL keeps the band's scale and offset in the z of the transform. */
function modelScaleOf(image: GeoTIFFImage, place: Place | undefined): [factor: number, offset: number] {
  const [factor, tiepoint] = [listOf(image, 'ModelPixelScale')?.[2], listOf(image, 'ModelTiepoint')];
  if (!factor || !tiepoint || !place?.system?.[GEO_KEYS.vertical]) return [1, 0];
  return [factor, tiepoint[5] - tiepoint[2] * factor];
}

function bandUnitOf(text: string | undefined, notes: string[]): number | undefined {
  const letters = text
    ?.slice(0, 64)
    .toLowerCase()
    .replace(/\(.{3,}\)|[^a-z/]/g, (part) => (/survey/.test(part) ? 'us' : ''));
  if (!letters) return undefined;
  const unit = BAND_UNITS.find(([spelling]) => spelling.test(letters))?.[1];
  if (!unit)
    notes.push(
      `Its band's unit, ${JSON.stringify(text?.slice(0, 20))}, is not a known length, and is ignored.`,
    );
  return unit;
}
