/** Reads a .prj file: well-known text of either version, or the keywords of ArcInfo. */
import { type CoordinateSystem, GEO_KEYS, GEOGRAPHIC_MODEL, PROJECTED_MODEL } from '../../world/place';

export interface Projection {
  system: CoordinateSystem;
  /** The metres in a unit of height, if the file says. */
  heightUnit?: number;
}

const USER_DEFINED = 32767;
const [CITATION, LINEAR_UNITS] = [3073, 3076];
/** EPSG's codes of ArcInfo's units, and their lengths in metres. Its feet are US survey feet. */
const UNITS = new Map([
  ['meters', [9001, 1]],
  ['feet', [9003, 1200 / 3937]],
]);

/**
 * ESRI's text has no codes. These common systems are known by name, so that their tiles join those of GeoTIFFs. A zone's
 * number is added to the code.
 */
const CODES_BY_NAME: [name: RegExp, code: number][] = [
  [/^GCS_WGS_1984$/, 4326],
  [/^GCS_North_American_1983$/, 4269],
  [/^GCS_ETRS_1989$/, 4258],
  [/^WGS_1984_Web_Mercator_Auxiliary_Sphere$/, 3857],
  [/^British_National_Grid$/, 27700],
  [/^WGS_1984_UTM_Zone_([1-5]?\d|60)N$/, 32600],
  [/^WGS_1984_UTM_Zone_([1-5]?\d|60)S$/, 32700],
  [/^NAD_1983_UTM_Zone_(1?\d|2[0-3])N$/, 26900],
  [/^ETRS_1989_UTM_Zone_(2[89]|3[0-7])N$/, 25800],
];

/** Returns null if the text is no coordinate system. */
export function readPrj(text: string): Projection | null {
  return /^projection\s/i.test(text)
    ? readKeywords(text.toLowerCase())
    : readWellKnownText(text.replace(/\s*\n\s*/g, ''));
}

function readWellKnownText(text: string): Projection | null {
  const horizontal = nodeIn(text, /PROJ(CS|CRS)\[|GEO(GCS|GCRS|DCRS)\[/);
  if (!horizontal) return null;
  const unit = Number(/UNIT\["[^"]*",\s*([\d.]+)/.exec(nodeIn(text, /VERT(_?CS|CRS)\[/) ?? '')?.[1]);
  const heightUnit = unit > 0 ? unit : undefined;
  const code = codeOf(horizontal);
  if (code) return { system: systemOf(code, horizontal.startsWith('PROJ')), heightUnit };
  // This is how ArcGIS and GDAL keep such text in a GeoTIFF.
  return {
    system: { [GEO_KEYS.model]: USER_DEFINED, [CITATION]: `ESRI PE String = ${horizontal}` },
    heightUnit,
  };
}

/** Returns the first node that begins so, up to its closing bracket. */
function nodeIn(text: string, opening: RegExp): string | undefined {
  const start = text.search(opening);
  for (let at = start, depth = 0; start >= 0 && at < text.length; at++) {
    if (text[at] === '[') depth++;
    if (text[at] === ']' && --depth === 0) return text.slice(start, at + 1);
  }
  return undefined;
}

function codeOf(node: string): number | undefined {
  const code = Number(/(?:AUTHORITY|ID)\["EPSG",\s*"?(\d+)"?\]\]$/.exec(node)?.[1]);
  if (code < USER_DEFINED) return code;
  const [, name = ''] = node.split('"');
  const known = CODES_BY_NAME.find(([pattern]) => pattern.test(name));
  return known && known[1] + Number(known[0].exec(name)?.[1] ?? 0);
}

function systemOf(code: number, isProjected: boolean): CoordinateSystem {
  return isProjected
    ? { [GEO_KEYS.model]: PROJECTED_MODEL, [GEO_KEYS.projected]: code }
    : { [GEO_KEYS.model]: GEOGRAPHIC_MODEL, [GEO_KEYS.geographic]: code };
}

function readKeywords(text: string): Projection | null {
  const valueOf = (keyword: string): string => new RegExp(`^${keyword}\\s+(\\S+)`, 'm').exec(text)?.[1] ?? '';
  const [projection, units, datum] = ['projection', 'units', 'datum'].map(valueOf);
  const heightUnit = UNITS.get(valueOf('zunits'))?.[1];
  if (projection === 'geographic') {
    const code = datum === 'nad83' ? 4269 : datum === 'nad27' ? 4267 : 4326;
    return units === 'ds' ? null : { system: systemOf(code, false), heightUnit };
  }
  const zone = Number(valueOf('zone'));
  const isNorthernUtm =
    projection === 'utm' && units === 'meters' && zone > 0 && zone <= 60 && !Number(valueOf('yshift'));
  if (isNorthernUtm && (datum === 'wgs84' || datum === 'nad83')) {
    return { system: systemOf((datum === 'wgs84' ? 32600 : 26900) + zone, true), heightUnit };
  }
  const unit = UNITS.get(units)?.[0];
  return unit ? { system: { ...systemOf(USER_DEFINED, true), [LINEAR_UNITS]: unit }, heightUnit } : null;
}
