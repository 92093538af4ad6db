import { expect, test } from 'vitest';
import { depthOf, hoursOf, readStormTable, textOfTable } from './storm-table';

const rowsOf = (...given: Parameters<typeof readStormTable>) =>
  readStormTable(...given).spells.map(({ hours, mmPerHour }) =>
    [60 * hours, mmPerHour].map((value) => Number(value.toFixed(3))),
  );

test.each([
  ['cells copied from a sheet', 'Time (min)\tRain (mm)\r\n30\t2.5\r\n60\t10\r\n90\t0.5\r\n'],
  ['a CSV of rates that start at 0', 'hour,mm/h\n0,5\n0.5,20\n1,1'],
  ['a German CSV', 'sep=;\nZeit [min];Regen [mm]\n30;2,5\n60;10\n90;0,5\n;\n'],
  ['quoted decimal commas', '"minutes","rain_mm"\n"30","2,5"\n"60","10"\n"90","0,5"'],
  ['a title, a first row of 0 and a total', 'Storm of May\n\nmin,mm\n0,0\n30,2.5\n60,10\n90,0.5\nTotal,13'],
  ['a running total', 'Minutes,Cumulative rain (mm)\n0,0\n30,2.5\n60,12.5\n90,13'],
  ['lengths of spells', 'Duration (h),Intensity\n0.5,5\n0.5,20\n0.5,1'],
  ['times across midnight', 'Time,Rain (mm)\n11:30 PM,2.5\n12:00 AM,10\n12:30 AM,0.5'],
  [
    'a log with other columns',
    'dateTime,temp,precip_mm\n2024-05-31T23:30:00Z,9,2.5\n2024-06-01T00:00:00Z,9,10\n2024-06-01T00:30:00Z,8,.5',
  ],
  ['days first', 'Date,Time,mm\n01/05/2024,23:30,2.5\n02/05/2024,00:00,10\n02/05/2024,00:30,0.5'],
  ['months first', '5/1/2024 23:30,2.5\n5/2/2024 0:00,10\n5/2/2024 0:30,0.5'],
  ['spaces and no headings', ' 30  2.5\n 60  10\n 90  0.5'],
])('reads %s', (_, text) => {
  expect(rowsOf(text)).toEqual([
    [30, 5],
    [30, 20],
    [30, 1],
  ]);
});

test('converts inches, and reads a lone column', () => {
  expect(rowsOf('hr,in/hr\n1,2')).toEqual([[60, 50.8]]);
  expect(rowsOf('Rain (mm)\n1,5\n3')).toEqual([
    [60, 1.5],
    [60, 3],
  ]);
});

test('says what it guessed, and takes a correction', () => {
  expect(readStormTable('10,1\n20,2').notes.join()).toMatch(/as minutes.*mm in each step/);
  expect(readStormTable('1,1\n2,2', { time: 'minutes', rain: 'rate' }).notes).toEqual([]);
  expect(rowsOf('1,1\n2,2', { time: 'minutes', rain: 'rate' })).toEqual([
    [1, 1],
    [1, 2],
  ]);
});

test('a row a minute for a day keeps its total in 288 steps', () => {
  const { spells, notes } = readStormTable(
    `min,mm\n${Array.from({ length: 1440 }, (_, i) => `${i + 1},${i % 2}`).join('\n')}`,
  );
  expect(spells).toHaveLength(288);
  expect([hoursOf(spells), depthOf(spells)]).toEqual([expect.closeTo(24), expect.closeTo(720)]);
  expect(notes.join()).toContain('every 5 rows');
});

test.each([
  ['rain', /No row starts/],
  ['h,mm\n1,2\n2,n/a', /Line 3: “n\/a” is not an amount/],
  ['h,mm\n1,2\n2,-9999', /Line 3/],
  ['h,mm\n1,2\n2,', /Line 3: the rain is missing/],
  ['h,mm\n1,2\n3,1\n2,1', /Line 4: each time must be later/],
  ['h,mm\n1,2\nlater,1', /Line 3: “later” is not a time/],
  ['h,mm\n1,0', /no rain/],
  ['days,mm\n2,5\n4,5', /lasts 4 d 0 h; the limit is 72 hours/],
])('refuses %j', (text, reason) => {
  expect(() => readStormTable(text)).toThrow(reason);
});

test('decodes UTF-16, and names a workbook', () => {
  expect(textOfTable(Uint8Array.of(0xff, 0xfe, 0x31, 0, 9, 0, 0x32, 0))).toBe('1\t2');
  expect(() => textOfTable(Uint8Array.of(0x50, 0x4b, 3, 4))).toThrow(/as CSV/);
});
