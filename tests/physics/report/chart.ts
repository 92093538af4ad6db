/** Draws line charts as SVG. There is no background, and each colour can be read on a light page and on a dark one. */

export type Point = readonly [x: number, y: number];

const STYLES = {
  water: 'stroke="#2f81f7" stroke-width="2"',
  reference: 'stroke="#d9730d" stroke-width="1.5" stroke-dasharray="4 3"',
  bed: 'stroke="#7d8590" stroke-width="1.5"',
};
const INK = '#7d8590';

export interface Chart {
  xLabel: string;
  yLabel: string;
  /** Is added to the scene's name, if the scene has several charts. */
  subtitle?: string;
  lines: { label: string; style: keyof typeof STYLES; points: Point[] }[];
}

const [WIDTH, HEIGHT, COLUMNS] = [400, 230, 2];
const [LEFT, RIGHT, TOP, BOTTOM] = [52, WIDTH - 18, 44, HEIGHT - 46];
const TICKS = 5;

/** Makes points of evenly spaced readings. */
export function pointsOf(values: readonly number[], first = 0, step = 1): Point[] {
  return values.map((value, i) => [first + i * step, value]);
}

/** Maps some values onto a span of pixels, and chooses round values to mark. */
function scaleOf(values: number[], from: number, to: number, isPadded: boolean) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const decade = 10 ** Math.floor(Math.log10((most - least) / TICKS));
  const step = decade * ([1, 2, 5].find((factor) => (most - least) / (factor * decade) <= TICKS + 1) ?? 10);
  const [low, high] = isPadded
    ? [step * Math.floor(least / step), step * Math.ceil(most / step)]
    : [least, most];
  const first = Math.ceil(low / step - 1e-9);
  return {
    ticks: Array.from({ length: Math.floor(high / step + 1e-9) - first + 1 }, (_, i) =>
      Number(((first + i) * step).toPrecision(6)),
    ),
    pixel: (value: number) => Number((from + ((to - from) * (value - low)) / (high - low)).toFixed(1)),
  };
}

function text(x: number, y: number, words: string | number, attributes = ''): string {
  const escaped = String(words).replaceAll('&', '&amp;').replaceAll('<', '&lt;').replace(/^-/, '−');
  return `<text x="${x}" y="${y}"${attributes && ` ${attributes}`}>${escaped}</text>`;
}

function drawChart(title: string, { xLabel, yLabel, subtitle, lines }: Chart): string[] {
  const points = lines.flatMap((line) => line.points);
  const across = scaleOf(
    points.map(([x]) => x),
    LEFT,
    RIGHT,
    false,
  );
  const up = scaleOf(
    points.map(([, y]) => y),
    BOTTOM,
    TOP,
    true,
  );
  const grid = [
    ...across.ticks.map((tick) => `M${across.pixel(tick)} ${TOP}V${BOTTOM}`),
    ...up.ticks.map((tick) => `M${LEFT} ${up.pixel(tick)}H${RIGHT}`),
  ];
  const centred = 'text-anchor="middle"';
  return [
    text(LEFT, 16, subtitle ? `${title}: ${subtitle}` : title, 'font-weight="bold"'),
    `<path d="${grid.join('')}" stroke="${INK}" stroke-opacity="0.25"/>`,
    ...across.ticks.map((tick) => text(across.pixel(tick), BOTTOM + 15, tick, centred)),
    ...up.ticks.map((tick) => text(LEFT - 6, up.pixel(tick), tick, 'dy="4" text-anchor="end"')),
    text((LEFT + RIGHT) / 2, BOTTOM + 31, xLabel, centred),
    text(-(TOP + BOTTOM) / 2, 12, yLabel, `${centred} transform="rotate(-90)"`),
    ...lines.flatMap(({ label, style, points }, i) => {
      const path = points.map(([x, y]) => `${across.pixel(x)} ${up.pixel(y)}`).join(' ');
      const key = LEFT + 110 * i;
      return [`<path d="M${key} 30h20M${path}" fill="none" ${STYLES[style]}/>`, text(key + 25, 34, label)];
    }),
  ];
}

/** Lays charts out two to a row. */
export function drawFigure(charts: readonly { title: string; chart: Chart }[]): string {
  const [width, height] = [
    WIDTH * Math.min(COLUMNS, charts.length),
    HEIGHT * Math.ceil(charts.length / COLUMNS),
  ];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="sans-serif" font-size="12" fill="${INK}" stroke-linejoin="round">`,
    ...charts.flatMap(({ title, chart }, i) => [
      `<g transform="translate(${WIDTH * (i % COLUMNS)} ${HEIGHT * Math.floor(i / COLUMNS)})">`,
      ...drawChart(title, chart),
      '</g>',
    ]),
    '</svg>\n',
  ].join('\n');
}
