import { expect, test } from 'vitest';
import { isAsc, readAsc } from './asc';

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
  ['with nan for a gap', CLEAN.replaceAll('-1', 'nan')],
])('a grid %s is read', (_, text) => {
  expect(isAsc(bytesOf(text))).toBe(true);
  expect(readAsc(bytesOf(text))).toEqual({
    width: 3,
    height: 2,
    values: Float32Array.of(10.5, NaN, 30, 40, 50, 60),
    min: 10.5,
    max: 60,
    encoding: null,
    inMetres: true,
    metresPerPixel: 25,
    pixelAspect: 1,
  });
});

test('cells that are not square keep their shape', () => {
  const map = readAsc(bytesOf(CLEAN.replace('cellsize 25', 'dx 10\ndy 20')));
  expect(map).toMatchObject({ metresPerPixel: 20, pixelAspect: 0.5 });
});

test('a grid of degrees is measured at its latitude', () => {
  const text = CLEAN.replace('400000', '170').replace('5100000', '-45.001').replace('25', '0.001');
  const { metresPerPixel, pixelAspect } = readAsc(bytesOf(text));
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
  [CLEAN.replace('50 ', 'n/a '), /"n\/a" where a number belongs/],
  [CLEAN.replace('ncols 3', 'ncols 2000000000'), /2,000,000,000 × 2 pixels; the limit/],
])('bad grid %# is refused with the reason', (text, reason) => {
  expect(() => readAsc(bytesOf(text))).toThrow(reason);
});
