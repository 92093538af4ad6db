/** Writes a grid as a GeoTIFF of one float32 band. It needs none of the libraries that reading does. */
import { strToU8, zlibSync } from 'fflate';
import { type CoordinateSystem, GEO_KEYS, type Place } from '../../world/place';

export interface GeoTiffOptions {
  /** The unit of the values, such as `m`, `m/s` or `s`. */
  unit?: string;
  /** The band's name, which a GIS shows in its legend. */
  description?: string;
  /** The value that is written for NaN. */
  noData?: number;
}

const [ASCII, SHORT, LONG, DOUBLE] = [2, 3, 4, 12] as const;
const TYPE_BYTES = { [ASCII]: 1, [SHORT]: 2, [LONG]: 4, [DOUBLE]: 8 };
type Field = [tag: number, type: keyof typeof TYPE_BYTES, values: ArrayLike<number>];

const [KEY_DIRECTORY, DOUBLE_PARAMS, ASCII_PARAMS] = [34735, 34736, 34737];
const [DEFLATE, BLACK_IS_ZERO, FLOAT, PIXEL_IS_AREA] = [8, 1, 3, 1];
const [HEADER_BYTES, ENTRY_BYTES] = [8, 12];
const STRIP_PIXELS = 16 * 1024;

/** `values` runs row by row, with NaN where there is no data. With no place, the file is a plain grid. */
export function writeGeoTiff(
  values: Float32Array,
  width: number,
  height: number,
  place: Place | undefined,
  { unit, description, noData = -9999 }: GeoTiffOptions = {},
): Uint8Array<ArrayBuffer> {
  if (values.length === 0 || values.length !== width * height) {
    throw new RangeError(`A grid of ${width} × ${height} cannot hold ${values.length} values.`);
  }
  const rowsPerStrip = Math.min(Math.ceil(STRIP_PIXELS / width), height);
  const strips: Uint8Array[] = [];
  for (let row = 0; row < height; row += rowsPerStrip) {
    strips.push(packStrip(values.subarray(row * width, (row + rowsPerStrip) * width), noData));
  }
  let end = HEADER_BYTES;
  const offsets = strips.map(({ length }) => (end += length) - length);
  return assemble(strips, [
    [256, LONG, [width]], // ImageWidth
    [257, LONG, [height]], // ImageLength
    [258, SHORT, [32]], // BitsPerSample
    [259, SHORT, [DEFLATE]], // Compression
    [262, SHORT, [BLACK_IS_ZERO]], // PhotometricInterpretation
    [273, LONG, offsets], // StripOffsets
    [277, SHORT, [1]], // SamplesPerPixel
    [278, LONG, [rowsPerStrip]], // RowsPerStrip
    [279, LONG, strips.map(({ length }) => length)], // StripByteCounts
    [284, SHORT, [1]], // PlanarConfiguration
    [339, SHORT, [FLOAT]], // SampleFormat
    ...(place ? transformFields(place) : []),
    ...(place?.system ? systemFields(place.system) : []),
    textField(42112, bandMetadata({ description, unittype: unit })), // GDAL_METADATA
    textField(42113, String(noData)), // GDAL_NODATA
  ]);
}

function packStrip(values: Float32Array, noData: number): Uint8Array {
  const view = new DataView(new ArrayBuffer(values.byteLength));
  values.forEach((value, i) => view.setFloat32(4 * i, Number.isNaN(value) ? noData : value, true));
  return zlibSync(new Uint8Array(view.buffer));
}

function textField(tag: number, text: string): Field {
  return [tag, ASCII, strToU8(`${text}\0`)];
}

function transformFields({ transform: [x, xByColumn, xByRow, y, yByColumn, yByRow] }: Place): Field[] {
  if (xByRow === 0 && yByColumn === 0 && xByColumn > 0 && yByRow < 0) {
    return [
      [33550, DOUBLE, [xByColumn, -yByRow, 0]], // ModelPixelScale
      [33922, DOUBLE, [0, 0, 0, x, y, 0]], // ModelTiepoint
    ];
  }
  const matrix = [xByColumn, xByRow, 0, x, yByColumn, yByRow, 0, y, 0, 0, 0, 0, 0, 0, 0, 1];
  return [[34264, DOUBLE, matrix]]; // ModelTransformation
}

function systemFields(system: CoordinateSystem): Field[] {
  const entries: number[][] = [];
  const doubles: number[] = [];
  let texts = '';
  const keys: CoordinateSystem = { ...system, [GEO_KEYS.rasterType]: PIXEL_IS_AREA };
  // An object lists whole-number keys in rising order, which is the order that GeoTIFF demands.
  for (const [name, value] of Object.entries(keys)) {
    const key = Number(name);
    if (typeof value === 'number') {
      entries.push([key, 0, 1, value]);
    } else if (typeof value === 'string') {
      entries.push([key, ASCII_PARAMS, strToU8(value).length + 1, strToU8(texts).length]);
      texts += `${value}|`;
    } else if (value) {
      entries.push([key, DOUBLE_PARAMS, value.length, doubles.length]);
      doubles.push(...value);
    }
  }
  // GDAL reports the vertical part of a system only in a file of GeoTIFF 1.1.
  const minorRevision = GEO_KEYS.vertical in system ? 1 : 0;
  const fields: Field[] = [[KEY_DIRECTORY, SHORT, [1, 1, minorRevision, entries.length, ...entries.flat()]]];
  if (doubles.length > 0) fields.push([DOUBLE_PARAMS, DOUBLE, doubles]);
  if (texts) fields.push(textField(ASCII_PARAMS, texts));
  return fields;
}

function bandMetadata(items: Record<string, string | undefined>): string {
  const escape = (text: string): string =>
    text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
  // GDAL unescapes an item's text twice.
  const lines = Object.entries(items).map(([role, text]) =>
    text ? `<Item name="${role.toUpperCase()}" sample="0" role="${role}">${escape(escape(text))}</Item>` : '',
  );
  return `<GDALMetadata>${lines.join('')}</GDALMetadata>`;
}

/** Lays out the header, the strips, the directory, and then the values that are too long for their entries. */
function assemble(strips: Uint8Array[], fields: Field[]): Uint8Array<ArrayBuffer> {
  const even = (count: number): number => count + (count % 2);
  const sizeOf = ([, type, values]: Field): number => TYPE_BYTES[type] * values.length;
  const directory = even(strips.reduce((sum, { length }) => sum + length, HEADER_BYTES));
  let free = directory + 2 + ENTRY_BYTES * fields.length + 4;
  const longFields = fields.filter((field) => sizeOf(field) > 4);
  const bytes = new Uint8Array(longFields.reduce((sum, field) => sum + even(sizeOf(field)), free));
  const view = new DataView(bytes.buffer);

  bytes.set(strToU8('II*\0'));
  view.setUint32(4, directory, true);
  let stripAt = HEADER_BYTES;
  for (const strip of strips) {
    bytes.set(strip, stripAt);
    stripAt += strip.length;
  }
  view.setUint16(directory, fields.length, true);
  fields.forEach((field, index) => {
    const [tag, type, values] = field;
    const entry = directory + 2 + ENTRY_BYTES * index;
    view.setUint16(entry, tag, true);
    view.setUint16(entry + 2, type, true);
    view.setUint32(entry + 4, values.length, true);
    let at = entry + 8;
    if (longFields.includes(field)) {
      view.setUint32(at, free, true);
      at = free;
      free += even(sizeOf(field));
    }
    for (let i = 0; i < values.length; i++, at += TYPE_BYTES[type]) {
      if (type === ASCII) view.setUint8(at, values[i]);
      else if (type === SHORT) view.setUint16(at, values[i], true);
      else if (type === LONG) view.setUint32(at, values[i], true);
      else view.setFloat64(at, values[i], true);
    }
  });
  return bytes;
}
