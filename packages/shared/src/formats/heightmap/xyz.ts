/** A grid saved as a table of points, a line for each: .xyz and CSV. The lines may be in any order, and some missing. */
import { formatCount, Refusal } from '../../refusal';
import { northUpPlace } from '../../world/place';
import { markGaps } from './georeferencing';
import { checkPixelCount } from './heightmap';
import { decodeText, numberFrom } from './text';
import type { BareGrid } from './units';

/** The headings of the columns for x, y and the height, without any unit that follows them. */
const HEADINGS = [
  /^(x|e|east(ing)?|lon(g|gitude)?|lng|rechts(wert)?|ost(wert)?|(point|coord)_?x|x_?coord\w*)$/,
  /^(y|n|north(ing)?|lat(itude)?|hoch(wert)?|nord(wert)?|(point|coord)_?y|y_?coord\w*)$/,
  /^(z|h|height|elev(ation)?|ele|alt(itude)?|h(oe|ö)he|level|value|dem|dtm|grid_?code|band_?1|(point|coord)_?z|z_?coord\w*)$/,
];
/** The first point must lie within this many bytes of the start. */
const HEAD_BYTES = 8192;
const MAX_LINE_LENGTH = 1024;
/** A line of more numbers than this is a row of heights, and not a point. */
const MAX_COLUMNS = 12;
/** How far rounding may have moved a point from its place on the grid, in cells. */
const TOLERANCE = 0.2;

interface Layout {
  separator: RegExp;
  /** The columns of x, y and the height. */
  columns: number[];
  /** The number of lines before the first point. */
  skipped: number;
  /** The headings of the three columns, or empty strings. */
  headings: string[];
  isMatrix: boolean;
}

interface Axis {
  first: number;
  step: number;
  count: number;
}

export function isXyz(bytes: Uint8Array): boolean {
  return layoutOf(bytes) !== null;
}

export function readXyz(bytes: Uint8Array): BareGrid {
  const layout = layoutOf(bytes);
  if (!layout || layout.isMatrix) {
    throw new Refusal(
      'This is a table of numbers with no x and y. If each line is a row of heights, separate them with spaces, and ' +
        'put a line like "ncols 40 nrows 30 cellsize 5" before them, which makes it an .asc grid.',
    );
  }
  const [xs, ys, heights] = pointsOf(decodeText(bytes), layout);
  const [east, north] = [axisOf(xs), axisOf(ys)];
  const [width, height] = [east.count, north.count];
  // Scattered points also lie on a grid, that of their last decimal place, but they leave nearly all of it empty.
  if (width * height > 200 * xs.length) throw scattered();
  checkPixelCount('grid of points', width, height);

  const values = new Float32Array(width * height).fill(NaN);
  const isGiven = new Uint8Array(width * height);
  let clashes = 0;
  heights.forEach((value, i) => {
    const at = (height - 1 - cellOn(north, ys[i])) * width + cellOn(east, xs[i]);
    if (isGiven[at] && Math.abs(values[at] - Math.fround(value)) > 0) clashes++;
    if (!Number.isNaN(value)) values[at] = value;
    isGiven[at] = 1;
  });
  let [given, adjacent] = [0, 0];
  isGiven.forEach((is, at) => {
    given += is;
    if (is && ((at % width > 0 && isGiven[at - 1]) || isGiven[at - width])) adjacent++;
  });
  if (adjacent < given / 2 || clashes > given / 4) throw scattered();
  markGaps(values, null);

  const missing = width * height - given;
  const corner = [east.first - east.step / 2, north.first + (height - 0.5) * north.step] as const;
  return {
    width,
    height,
    values,
    place: northUpPlace(null, corner, [east.step, north.step]),
    isInDegrees: /^l/.test(layout.headings[0]),
    hasHeightsInFeet: /\b(ft|feet|foot)\b|_ft$/.test(layout.headings[2]),
    notes: [
      ...(missing > 0
        ? [`The table has no point for ${formatCount(missing)} of the grid's cells. They are gaps.`]
        : []),
      ...(clashes > 0
        ? [`The table gives ${formatCount(clashes)} of its points twice. The later height is used.`]
        : []),
    ],
  };
}

function scattered(): Refusal {
  return new Refusal(
    'These points do not lie on a regular grid with one height for each. Interpolate them to a GeoTIFF, in QGIS or with gdal_grid.',
  );
}

/** A comma separates fields only if nothing else does. Otherwise it is a decimal comma. */
function separatorOf(line: string): RegExp {
  if (line.includes(';')) return /;/;
  if (line.includes('|')) return /\|/;
  if (line.includes('"') && line.includes(',')) return /,(?=(?:[^"]*"[^"]*")*[^"]*$)/;
  const words = line.split(/\s+/);
  const hasDecimalCommas = words.length >= 3 && words.every((word) => /^[^,]+(,\d+)?$/.test(word));
  return line.includes(',') && !hasDecimalCommas ? /,/ : /\s+/;
}

function fieldsOf(line: string, separator: RegExp): string[] {
  return line.split(separator).map((field) => field.replaceAll('"', '').trim());
}

/** Finds the first line that is a point, and learns the columns from the line before it. */
function layoutOf(bytes: Uint8Array): Layout | null {
  const lines = decodeText(bytes.subarray(0, HEAD_BYTES))
    .split(/\r\n?|\n/)
    .map((line) => line.trim());
  for (const [skipped, line] of lines.entries()) {
    if (/^(#|\/\/)/.test(line)) continue;
    const separator = separatorOf(line);
    const fields = fieldsOf(line, separator);
    const numbers = fields.map(numberFrom);
    if (numbers.filter(Number.isFinite).length < 2) continue;

    const header = lines.slice(0, skipped).findLast(Boolean) ?? '';
    // A unit in brackets belongs to the heading before it.
    const tidy = header
      .toLowerCase()
      .replace(/^(#|\/\/)\s*/, '')
      .replace(/\s*[([]([^)\]]*)[)\]]/g, '_$1');
    const headings = fieldsOf(tidy, separatorOf(tidy));
    const named = HEADINGS.map((pattern) =>
      headings.findIndex(
        (heading) => pattern.test(heading) || pattern.test(heading.replace(/[_ ][^_ ]*$/, '')),
      ),
    );
    // With any other heading, the height is the first number that is not a coordinate.
    if (named[2] < 0)
      named[2] = numbers.findIndex((number, i) => number !== undefined && i > Math.max(named[0], named[1]));
    const isNamed = named.every((column) => column >= 0);
    const first = isNumbered(lines.slice(skipped, skipped + 50), separator) ? 1 : 0;
    const columns = isNamed ? named : [first, first + 1, first + 2];
    if (columns.some((column) => numbers[column] === undefined)) continue;
    const isMatrix = !isNamed && fields.length > MAX_COLUMNS;
    if (!isMatrix && lines.length < skipped + 2) return null;
    return {
      separator,
      columns,
      skipped,
      headings: columns.map((i) => (isNamed && headings[i]) || ''),
      isMatrix,
    };
  }
  return null;
}

/** Whether the first of four or more columns counts the points from 0 or 1. */
function isNumbered(lines: string[], separator: RegExp): boolean {
  const rows = lines.slice(0, -1).map((line) => fieldsOf(line, separator).map(Number));
  if (rows.length < 3 || rows[0][0] > 1) return false;
  const counts = rows.every((row, i) => row.length > 3 && row[0] === rows[0][0] + i);
  // A column of x may count up too. The y after it then stands still, and the height after that is uneven.
  const stepsEvenly = rows[1][2] !== rows[0][2] && rows[2][2] - rows[1][2] === rows[1][2] - rows[0][2];
  return counts && (rows[1][1] !== rows[0][1] || stepsEvenly);
}

function pointsOf(text: string, { separator, columns, skipped }: Layout): Float64Array[] {
  let points = columns.map(() => new Float64Array(1024));
  let [number, count] = [0, 0];
  for (const [, whole] of text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    const line = whole.trim();
    if (++number <= skipped || /^([,;]*$|#|\/\/)/.test(line)) continue;
    const fields = line.length <= MAX_LINE_LENGTH ? fieldsOf(line, separator) : [];
    const [x, y, height] = columns.map((column) => numberFrom(fields.at(column) ?? '?'));
    if (x === undefined || y === undefined || height === undefined || Number.isNaN(x + y)) {
      throw new Refusal(
        `Line ${formatCount(number)} of this table has no x, y and height: ${JSON.stringify(line.slice(0, 40))}.`,
      );
    }
    if (count === points[0].length) points = points.map(doubled);
    [points[0][count], points[1][count], points[2][count++]] = [x, y, height];
  }
  return points.map((list) => list.subarray(0, count));
}

function doubled(list: Float64Array): Float64Array<ArrayBuffer> {
  const longer = new Float64Array(2 * list.length);
  longer.set(list);
  return longer;
}

/** Finds the evenly spaced positions that the coordinates lie on. */
function axisOf(coordinates: Float64Array): Axis {
  const sorted = coordinates.toSorted();
  const [first, span] = [sorted[0], sorted[sorted.length - 1] - sorted[0]];
  const steps: number[] = [];
  // A far smaller step than any grid's is the noise of a writer's arithmetic.
  for (let i = 1; i < sorted.length; i++)
    if (sorted[i] - sorted[i - 1] > span * 1e-7) steps.push(sorted[i] - sorted[i - 1]);
  if (steps.length === 0) throw scattered();
  // Rounded coordinates make each step a little wrong, so the cells are counted step by step.
  const usual = steps.toSorted((a, b) => a - b)[(steps.length - 1) >> 1];
  const cells = steps.reduce((sum, step) => sum + Math.round(step / usual), 0);
  return { first, step: span / cells, count: cells + 1 };
}

function cellOn({ first, step }: Axis, coordinate: number): number {
  const position = (coordinate - first) / step;
  if (Math.abs(position - Math.round(position)) > TOLERANCE) throw scattered();
  return Math.round(position);
}
