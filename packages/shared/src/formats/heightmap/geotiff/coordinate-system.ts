/** What a coordinate system says about lengths: its units, and how far its projection stretches the ground. */
import { globals } from 'geotiff';
import { type GeoKeys, toProj4 } from 'geotiff-geokeys-to-proj4';
import proj4 from 'proj4';
import { cosine, DEGREE, sine } from '../../../angles';
import { type CoordinateSystem, GEO_KEYS, GEOGRAPHIC_MODEL } from '../../../world/place';

export interface Measures {
  /** The metres in a unit of easting, or null if the coordinates are angles. */
  mapUnit: number | null;
  /** Returns the metres on the ground that a step of one unit covers at a point, along x and along y. */
  groundScale: (x: number, y: number) => [alongX: number, alongY: number];
}

/** The fields of a projection that proj4 has parsed. Angles are in radians, and lengths in metres. */
interface Projection {
  names: string[];
  a: number;
  es: number;
  sphere?: boolean;
  to_meter?: number;
  lat1?: number;
  lat_ts?: number;
  UNIT?: { convert?: number };
  init(): void;
  inverse(point: { x: number; y: number }): { x: number; y: number } | null;
}

const USER_DEFINED = 32767;
const [LINEAR_UNITS, VERTICAL_UNITS] = [3076, 4099];
/** The cylindrical projections, which stretch the ground without bound toward the poles. Others are nearly true. */
const CYLINDRICAL = ['merc', 'eqc', 'cea'];
const EARTH = { a: 6_378_137, es: 0.00669437999014 };
/** Old and unofficial codes of Web Mercator, cut to the 16 bits of a key: 102100, 102113 and 900913. */
const WEB_MERCATOR_ALIASES = [36564, 36577, 48945];

const isCode = (value: unknown): value is number =>
  typeof value === 'number' && value > 0 && value !== USER_DEFINED;

/** Returns null if the system does not say what its coordinates are measured in. */
export function measuresOf(system: CoordinateSystem): Measures | null {
  const text = esriTextOf(system);
  const projection = text && parse(text);
  if (projection) {
    const unit = projection.UNIT?.convert;
    return projection.names.includes('longlat')
      ? angularMeasures(unit ?? DEGREE, projection)
      : linearMeasures(unit ?? 1, projection);
  }
  return measuresOfKeys(system);
}

function measuresOfKeys(system: CoordinateSystem): Measures | null {
  const { proj4: definition, conversionParameters, isGCS, errors } = toProj4(namedKeys(system));
  const projection = parse(definition);
  const model = system[GEO_KEYS.model];
  const isProjected = GEO_KEYS.projected in system || LINEAR_UNITS in system;
  const isGeographic = model === GEOGRAPHIC_MODEL || (isGCS && !isProjected && GEO_KEYS.geographic in system);
  if (isGeographic) return angularMeasures(conversionParameters.x * DEGREE, projection ?? EARTH);
  if (LINEAR_UNITS in system && !errors.ProjLinearUnitsGeoKeyNotSupported) {
    // The library gives this unit only for a projection that it knows.
    const { x } = toProj4({ ...namedKeys(system), ProjCoordTransGeoKey: 1 }).conversionParameters;
    return linearMeasures(x, projection);
  }
  if (isGCS) return null;
  return linearMeasures(Number(/\+to_meter=(\S+)/.exec(definition)?.[1] ?? 1), projection);
}

/** Returns the metres in a unit of height, if the system has a vertical part. It is negative for depths. */
export function heightUnitOf(system: CoordinateSystem): number | undefined {
  const unitOf = (keys: GeoKeys): number | undefined => {
    const { conversionParameters, errors } = toProj4(keys);
    return Object.keys(errors).length === 0 ? conversionParameters.z : undefined;
  };
  const [code, unit, projected] = [GEO_KEYS.vertical, VERTICAL_UNITS, GEO_KEYS.projected].map(
    (key) => system[key],
  );
  const byCode = isCode(code) ? unitOf({ VerticalCSTypeGeoKey: code }) : undefined;
  // Surveys in feet often give the code of their datum in metres, and correct it with a unit.
  const byUnit = isCode(unit) ? unitOf({ VerticalUnitsGeoKey: unit }) : undefined;
  if (byUnit ?? byCode) return byUnit ? byUnit * Math.sign(byCode ?? 1) : byCode;
  const byText = /VERT_?CS\[.*?UNIT\["[^"]*",\s*([\d.]+)/.exec(esriTextOf(system) ?? '')?.[1];
  if (Number(byText) > 0) return Number(byText);
  // A compound system's code may stand in place of the projected one's.
  const byCompound = isCode(projected) ? unitOf({ ProjectedCSTypeGeoKey: projected }) : undefined;
  return byCompound === 1 ? undefined : byCompound;
}

export const DEGREES_ON_EARTH = angularMeasures(DEGREE, EARTH);
export const METRES = linearMeasures(1, null);

/** ArcGIS puts a system that GeoTIFF's keys cannot express into a citation, as well-known text. */
function esriTextOf(system: CoordinateSystem): string | undefined {
  const citations = Object.values(system).filter((value) => typeof value === 'string');
  return citations.map((citation) => /ESRI PE String = ([^|]+)/.exec(citation)?.[1]).find(Boolean);
}

function namedKeys(system: CoordinateSystem): GeoKeys {
  const keys = { ...system };
  if (WEB_MERCATOR_ALIASES.includes(keys[GEO_KEYS.projected] as number)) keys[GEO_KEYS.projected] = 3857;
  // Given both codes, the library would take the geographic one.
  if (isCode(keys[GEO_KEYS.projected])) delete keys[GEO_KEYS.geographic];
  const names: Partial<Record<string, string>> = globals.geoKeyNames;
  return Object.fromEntries(
    Object.entries(keys).map(([key, value]) => [
      names[key] ?? key,
      typeof value === 'object' && value.length === 1 ? value[0] : value,
    ]),
  );
}

function parse(definition: string): Projection | null {
  // Heights and axes play no part here, and neither does a parameter with no value. proj4 rejects some of each.
  const horizontal = definition
    .replace(/,\s*VERT_?CS\[.*/, '')
    .replace(/ \+(axis=\S+|towgs84=\S+|lat_ts(?= ))/g, '');
  try {
    const projection = new proj4.Proj(horizontal) as unknown as Projection;
    // A cylinder's standard parallel is its latitude of true scale, and proj4 heeds only the latter.
    if (isCylindrical(projection) && projection.lat1) {
      projection.lat_ts = projection.lat1;
      projection.init();
    }
    return projection;
  } catch {
    // The projection is one that proj4 lacks, so its coordinates are taken at face value.
    return null;
  }
}

function isCylindrical({ names }: Projection): boolean {
  return CYLINDRICAL.some((name) => names.includes(name));
}

/** Returns the metres in a radian of longitude and of latitude. */
function radiiAt(latitude: number, { a, es }: typeof EARTH): [number, number] {
  const w = 1 - es * sine(latitude) * sine(latitude);
  return [(a * cosine(latitude)) / Math.sqrt(w), (a * (1 - es)) / (w * Math.sqrt(w))];
}

function angularMeasures(radians: number, body: typeof EARTH): Measures {
  return {
    mapUnit: null,
    groundScale(_, y) {
      const [parallel, meridian] = radiiAt(y * radians, body);
      return [parallel * radians, meridian * radians];
    },
  };
}

/** The scale of a projection is measured over this many metres to either side of a point. */
const BASELINE = 100;

function linearMeasures(mapUnit: number, projection: Projection | null): Measures {
  if (!projection || !isCylindrical(projection)) return { mapUnit, groundScale: () => [mapUnit, mapUnit] };
  const body = { a: projection.a, es: projection.sphere ? 0 : projection.es };
  return {
    mapUnit,
    groundScale(_, y) {
      // A cylinder's scale does not depend on x.
      const [low, high] = [-BASELINE, BASELINE].map(
        (step) => projection.inverse({ x: step, y: y * mapUnit + step }) ?? { x: NaN, y: NaN },
      );
      const [parallel, meridian] = radiiAt((low.y + high.y) / 2, body);
      const turn = Math.abs(high.x - low.x);
      const alongX = (parallel * Math.min(turn, 2 * Math.PI - turn) * mapUnit) / (2 * BASELINE);
      // Mercator keeps shapes, so its pixels stay exactly square.
      if (projection.names.includes('merc')) return [alongX, alongX];
      return [alongX, (meridian * Math.abs(high.y - low.y) * mapUnit) / (2 * BASELINE)];
    },
  };
}
