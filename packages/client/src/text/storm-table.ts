/** Reads a storm from what a spreadsheet saves or copies: a column of times, and a column of rain. */
import { LIMITS } from '@spillway/shared/limits';
import { Refusal } from '@spillway/shared/refusal';
import type { Spell } from '@spillway/shared/water/storm';
import { formatDuration } from './units';

export type TimeUnit = 'seconds' | 'minutes' | 'hours' | 'days';
/** Whether a row holds the rain's rate, the depth that fell in its step, or the depth so far. */
export type RainUnit = 'rate' | 'depth' | 'total';

export interface TableUnits {
  time: TimeUnit;
  rain: RainUnit;
}

export interface StormTable extends TableUnits {
  spells: Spell[];
  /** Whether the times are dates or times of day, which need no unit. */
  hasClock: boolean;
  /** What was guessed or changed, to show to the player. */
  notes: string[];
}

const HOURS_IN: Record<TimeUnit, number> = { seconds: 1 / 3600, minutes: 1 / 60, hours: 1, days: 24 };
const TIME_HEADINGS: [TimeUnit, RegExp][] = [
  ['minutes', /\bmin/],
  ['seconds', /\b(s|secs?|seconds?)\b/],
  ['hours', /\b(h|hrs?|hours?)\b/],
  ['days', /\b(d|days?)\b/],
];
const RATE_HEADING = /\/ ?h|per h|h-1|\bmm ?h|intensit|\brate/;
const TOTAL_HEADING = /cum|running|so far/;
const RAIN_HEADING = /rain|precip|depth|intensit|\bmm|inch/;
const INCH_HEADING = /inch|\(in\)|\[in\]|\bin ?\/ ?h|\bin$/;
const CLOCK = /(\d+):(\d\d)(?::(\d\d)(?:\.\d+)?)? ?([ap]m)?/i;
const DATE = /^(\d{1,4})[-/.](\d{1,2})[-/.](\d{1,4})/;

/** Decodes a table's file. Excel's "Unicode Text" is UTF-16. */
export function textOfTable(bytes: Uint8Array): string {
  const start = String.fromCharCode(...bytes.subarray(0, 2));
  if (start === 'PK' || start === '\xd0\xcf')
    throw new Refusal(
      'That is a whole workbook. Save its sheet as CSV, or copy the cells and paste them here.',
    );
  return new TextDecoder({ '\xff\xfe': 'utf-16le', '\xfe\xff': 'utf-16be' }[start] ?? 'utf-8').decode(bytes);
}

/** `chosen` overrules the headings. Throws a Refusal that names the line, if the text is no storm. */
export function readStormTable(text: string, chosen: Partial<TableUnits> = {}): StormTable {
  const { headings, rows } = rowsOf(text);
  const notes: string[] = [];
  const isTimed = rows[0].cells.length > 1;
  const named = headings.findIndex((heading, i) => i >= Number(isTimed) && RAIN_HEADING.test(heading));
  const rainColumn = named >= 0 ? named : Number(isTimed);
  const [timeHeading, rainHeading] = [0, rainColumn].map((column) => headings.at(column) ?? '');
  const hasClock = isTimed && (CLOCK.test(rows[0].cells[0]) || DATE.test(rows[0].cells[0]));
  const refuse = (index: number, why: string): never => {
    throw new Refusal(`Line ${rows[index].line}: ${why}.`);
  };

  const stamps = hasClock
    ? clockHours(rows.map(({ cells }) => cells[0]))
    : rows.map(({ cells }, i) => (isTimed ? numberOf(cells[0]) : i + 1));
  const statedTime = isTimed ? TIME_HEADINGS.find(([, name]) => name.test(timeHeading))?.[0] : undefined;
  const time = chosen.time ?? statedTime ?? ((stamps.at(1) ?? 0) - stamps[0] >= 5 ? 'minutes' : 'hours');
  if (!hasClock && !chosen.time && !statedTime)
    notes.push(
      isTimed ? `The times have no unit, so they are taken as ${time}.` : 'Each row is taken as an hour.',
    );
  const statedRain = rainUnitOf(rainHeading);
  const rain = chosen.rain ?? statedRain ?? 'depth';
  if (!chosen.rain && !statedRain) notes.push('The rain has no unit, so it is taken as mm in each step.');
  const isInInches = INCH_HEADING.test(rainHeading);
  if (isInInches) notes.push('Inches were converted to mm.');

  const times = stamps.map((stamp, i) =>
    Number.isFinite(stamp)
      ? stamp * (hasClock ? 1 : HOURS_IN[time])
      : refuse(i, `“${rows[i].cells[0].slice(0, 20)}” is not a time`),
  );
  const values = rows.map(({ cells }, i) => {
    const cell = cells.at(rainColumn) ?? '';
    const value = numberOf(cell);
    if (!(value >= 0))
      refuse(i, cell ? `“${cell.slice(0, 20)}” is not an amount of rain` : 'the rain is missing');
    return isInInches ? 25.4 * value : value;
  });
  const steps = /duration|length/.test(timeHeading)
    ? times
    : stepsOf(times, rain === 'total' || values[0] === 0, hasClock);
  const spells = steps.flatMap((hours, i): Spell[] => {
    if (i === 0 && hours === 0) return [];
    if (!(hours > 0)) refuse(i, 'each time must be later than the one before');
    const depth = rain === 'total' ? values[i] - (i > 0 ? values[i - 1] : 0) : values[i];
    if (depth < 0) refuse(i, 'a running total cannot fall');
    return [{ hours, mmPerHour: rain === 'rate' ? depth : depth / hours }];
  });

  const hours = hoursOf(spells);
  if (depthOf(spells) === 0) throw new Refusal('This table has no rain in it.');
  if (hours > LIMITS.realStormHours + 1e-6)
    throw new Refusal(
      `This storm lasts ${formatDuration(3600 * hours)}; the limit is ${LIMITS.realStormHours} hours.`,
    );
  const together = Math.ceil(spells.length / LIMITS.stormRows);
  if (together > 1)
    notes.push(
      `A storm has at most ${LIMITS.stormRows} steps, so every ${together} rows became one. The total is the same.`,
    );
  return { spells: merged(spells, together), time, rain, hasClock, notes };
}

export function hoursOf(spells: readonly Spell[]): number {
  return spells.reduce((sum, { hours }) => sum + hours, 0);
}

/** The rain of some spells, in mm. */
export function depthOf(spells: readonly Spell[]): number {
  return spells.reduce((sum, { hours, mmPerHour }) => sum + hours * mmPerHour, 0);
}

function rainUnitOf(heading: string): RainUnit | undefined {
  if (TOTAL_HEADING.test(heading)) return 'total';
  if (RATE_HEADING.test(heading)) return 'rate';
  return /\bmm\b|depth/.test(heading) || INCH_HEADING.test(heading) ? 'depth' : undefined;
}

/** Splits a text into cells. Titles over the table, blank lines, and a last row of totals are left out. */
function rowsOf(text: string): { headings: string[]; rows: { line: number; cells: string[] }[] } {
  if (text.length > LIMITS.stormTableBytes) throw tooLarge();
  const lines = text.split(/\r\n?|\n/);
  const startsRow = (line: string): boolean => /^["\s]*[-.]?\d/.test(line);
  const first = lines.findIndex(startsRow);
  if (first < 0)
    throw new Refusal('No row starts with a time or a number. Give a column of times, and one of rain.');
  const heading = lines.slice(0, first).findLast((line) => /\w/.test(line)) ?? '';
  // A comma in a lone column under a lone heading is a decimal one.
  const isLoneColumn =
    RAIN_HEADING.test(heading.toLowerCase()) && !/[\t;,]/.test(heading) && !/\s\S/.test(lines[first].trim());
  const separator = isLoneColumn
    ? '\t'
    : (['\t', ';', ','].find((mark) => lines[first].includes(mark)) ?? ' ');
  const cellPattern = new RegExp(
    `(?:^|${separator === ' ' ? ' +' : separator})("[^"]*"|[^${separator}]*)`,
    'g',
  );
  const cellsOf = (line: string): string[] =>
    [...line.trim().matchAll(cellPattern)].map(([, cell]) => cell.replaceAll('"', '').trim());
  const rows = lines
    .map((line, i) => ({ line: i + 1, cells: cellsOf(line) }))
    .slice(first)
    .filter(({ cells }) => cells.some(Boolean) && !/^(total|sum)/i.test(cells[0]));
  // Headings that spaces part cannot be told from their units, so each column is given them all.
  const headings = separator === ' ' ? [heading, heading] : cellsOf(heading);
  if (DATE.test(rows[0].cells[0]) && CLOCK.test(rows[0].cells.at(1) ?? '')) {
    for (const { cells } of rows) cells.splice(0, 2, cells.slice(0, 2).join(' '));
    if (separator !== ' ') headings.shift();
  }
  return { headings: headings.map((each) => each.toLowerCase().replaceAll('_', ' ').trim()), rows };
}

export function tooLarge(): Refusal {
  return new Refusal(
    `That is too large for a storm's table; the limit is ${LIMITS.stormTableBytes >> 20} MB.`,
  );
}

function numberOf(cell: string): number {
  return /^-?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i.test(cell) ? Number(cell.replace(',', '.')) : NaN;
}

/** Turns dates and times of day into hours. Times with no date may run past midnight. */
function clockHours(cells: readonly string[]): number[] {
  const read = (isMonthFirst: boolean): number[] => {
    let [midnights, latest] = [0, -Infinity];
    return cells.map((cell) => {
      const [date, clock] = [DATE.exec(cell)?.slice(1).map(Number), CLOCK.exec(cell)];
      if (!date && !clock) return NaN;
      const [hour, minute, second] = [1, 2, 3].map((group) => Number(clock?.[group] ?? 0));
      const half = clock?.at(4)?.toLowerCase();
      const hours = (half ? (hour % 12) + (half === 'pm' ? 12 : 0) : hour) + minute / 60 + second / 3600;
      if (!date) {
        if (hours < latest - 12) midnights++;
        return 24 * midnights + (latest = hours);
      }
      const [a, b, c] = date;
      const [year, month, day] = a > 31 ? date : isMonthFirst ? [c, a, b] : [c, b, a];
      return month > 12 ? NaN : hours + Date.UTC(year, month - 1, day) / 3_600_000;
    });
  };
  // Of the two orders of day and month, the true one gives the shorter storm.
  const spanOf = (hours: number[]): number => Math.abs(hours[hours.length - 1] - hours[0]) || Infinity;
  const [dayFirst, monthFirst] = [read(false), read(true)];
  return spanOf(monthFirst) < spanOf(dayFirst) ? monthFirst : dayFirst;
}

/**
 * The length of each row's step. A time is the end of its step, as a rain gauge logs it, unless the table starts with
 * rain at time 0: then each is a start. A step with only one known end is as long as its neighbour.
 */
function stepsOf(times: readonly number[], startsDry: boolean, hasClock: boolean): number[] {
  const gaps = times.slice(1).map((time, i) => time - times[i]);
  if (times[0] === 0 && !startsDry) return [...gaps, gaps.at(-1) ?? 1];
  return [
    hasClock && times[0] > 0
      ? (gaps.at(0) ?? 1)
      : Math.min(times[0], gaps.length > 1 && gaps[0] === gaps[1] ? gaps[0] : Infinity),
    ...gaps,
  ];
}

function merged(spells: Spell[], together: number): Spell[] {
  if (together === 1) return spells;
  return Array.from({ length: Math.ceil(spells.length / together) }, (_, i) => {
    const group = spells.slice(i * together, (i + 1) * together);
    return { hours: hoursOf(group), mmPerHour: depthOf(group) / hoursOf(group) };
  });
}
