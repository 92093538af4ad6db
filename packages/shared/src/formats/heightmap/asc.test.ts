import { expect, test } from 'vitest';
import { isAsc, readAsc as readGrid } from './asc';
import { withUnits } from './units';

const CLEAN = `ncols 3
nrows 2
xllcorner 400000
yllcorner 5100000
cellsize 25
NODATA_value -1
10.5 -1 30
40 50 6e1
`;

const bytesOf = (text: string) => new TextEncoder().encode(text);
const readAsc = async (bytes: Uint8Array) => withUnits(readGrid(bytes));

test.each([
  ['as it should be', CLEAN],
  ['with CRLF', CLEAN.replaceAll('\n', '\r\n')],
  ['with CR', CLEAN.replaceAll('\n', '\r')],
  ['in capitals', CLEAN.toUpperCase()],
  ['with tabs, indents and blank lines', `\n  ${CLEAN.replaceAll(' ', ' \t ').replaceAll('\n', ' \n\n ')}`],
  ['on one line', CLEAN.replaceAll('\n', ' ').trim()],
  ['with a byte order mark', `\ufeff${CLEAN}`],
  ['placed by its centre', CLEAN.replaceAll('corner', 'center')],
  ['with decimal commas', CLEAN.replace('10.5', '10,5')],
  ['with the customary mark for a gap', CLEAN.replace('NODATA_value -1\n', '').replace('-1', '-9999')],
  ...['nan', 'null', 'NA', '-nan(ind)', '-inf', '1.#QNAN', '*'].map((word) => [
    `with ${word} for a gap`,
    CLEAN.replace('5 -1', `5 ${word}`),
  ]),
  ['with a word of its own for a gap', CLEAN.replaceAll('-1', 'void')],
  ['with a last Ctrl-Z', `${CLEAN}\x1a`],
])('a grid %s is read', async (_, text) => {
  expect(isAsc(bytesOf(text))).toBe(true);
  expect(await readAsc(bytesOf(text))).toEqual({
    width: 3,
    height: 2,
    values: Float32Array.of(10.5, NaN, 30, 40, 50, 60),
    min: 10.5,
    max: 60,
    encoding: null,
    inMetres: true,
    metresPerPixel: 25,
    pixelAspect: 1,
    place: { system: null, transform: expect.any(Array) },
    notes: [expect.stringMatching(/cell size of 25 is taken as metres/)],
  });
});

test('cells that are not square keep their shape', async () => {
  const map = await readAsc(bytesOf(CLEAN.replace('cellsize 25', 'dx 10\ndy 20')));
  expect(map).toMatchObject({ metresPerPixel: 20, pixelAspect: 0.5 });
});

test('a grid of degrees is measured at its latitude', async () => {
  const text = CLEAN.replace('400000', '170').replace('5100000', '-45.001').replace('25', '0.001');
  const { metresPerPixel, pixelAspect } = await readAsc(bytesOf(text));
  expect([metresPerPixel, metresPerPixel! * pixelAspect]).toEqual([
    expect.closeTo(111.132),
    expect.closeTo(78.847),
  ]);
});

test.each([
  [CLEAN.slice(0, -5), /cut short: it has 5 heights, and its header promises 3 × 2/],
  [`${CLEAN} 70`, /too long: it has 7/],
  ['ncols 3 nrows', /cut short in its header/],
  [CLEAN.replace('nrows 2', ''), /whole number for nrows/],
  [CLEAN.replace('cellsize 25', 'cellsize 0'), /cellsize above 0/],
  [CLEAN.replace('50 ', '12m '), /"12m" where a number belongs/],
  [CLEAN.replace('ncols 3', 'ncols 2000000000'), /2,000,000,000 × 2 pixels; the limit/],
])('bad grid %# is refused with the reason', (text, reason) => {
  expect(() => readGrid(bytesOf(text))).toThrow(reason);
});

test.each([
  ['corner', [400000, 25, 0, 5100050, 0, -25]],
  ['center', [399987.5, 25, 0, 5100037.5, 0, -25]],
])('a grid is placed by its %s', (word, transform) => {
  expect(readGrid(bytesOf(CLEAN.replaceAll('corner', word))).place.transform).toEqual(transform);
});

test.each([
  ['a country in quarter degrees', '-10 50 0.25', '200 230 290', 'degrees'],
  ['a continent in whole degrees', '20 -30 1', '200 500 900', 'degrees'],
  ['the whole Earth', '-180 -60 120', '1 2 3', 'degrees'],
  ['a flat coast in arc seconds', '4 52 0.000278', '0 0 0', 'degrees'],
  ['a drone survey on a local grid', '10 20 0.25', '200 200.1 200.15', 'metres'],
  ['a flume', '0 0 0.02', '0.1 0.101 0.103', 'metres'],
  ['a made-up grid at the origin', '0 0 1', '100 200 300', 'metres'],
  ['lidar in a projection', '420000 310000 0.05', '200 230 290', 'metres'],
])('the unit of %s is guessed, and the guess is said', async (_, place, row, unit) => {
  const [x, y, cell] = place.split(' ');
  const map = await readAsc(bytesOf(`ncols 3 nrows 1 xllcorner ${x} yllcorner ${y} cellsize ${cell} ${row}`));
  expect(map.notes?.[0]).toContain(`taken as ${unit}`);
  expect(map.metresPerPixel! / Number(cell)).toBeCloseTo(
    unit === 'metres' ? 1 : 111_000,
    unit === 'metres' ? 6 : -3.5,
  );
});

test('a grid keeps its scale without a place that a world could not store', async () => {
  const map = await readAsc(bytesOf(CLEAN.replace('400000', '1e20')));
  expect([map.place, map.metresPerPixel]).toEqual([undefined, 25]);
});
