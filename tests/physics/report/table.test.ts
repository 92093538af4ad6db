import { expect, test } from 'vitest';
import { between, exactly, type Finding, over, under, within } from './finding';
import { formatTable, judge, replaceTable } from './table';

const verdict = (findings: Finding[], worst?: number) =>
  judge({ name: 'Row', findings }, worst === undefined ? {} : { Row: worst });

/** A front that should be at 100, within 6%. */
const front = (measured: number) => within('front', measured, 100, 6);

test('a row holds only if it is in its bounds along both axes', () => {
  expect(verdict([front(95), front(105)])).toBe('yes');
  expect(verdict([front(100), front(93)])).toBe('NO');
  expect(verdict([exactly('', 0, 0), between('', 0.6, 0.55, 0.72), under('', -1, 0), over('', 81, 80)])).toBe(
    'yes',
  );
  for (const miss of [exactly('', 1, 0), between('', 0.5, 0.55, 0.72), under('', 0, 0), over('', 80, 80)])
    expect(verdict([miss])).toBe('NO');
});

test('a declared miss fails only if it gets worse', () => {
  expect(verdict([front(92.5), front(93)], -8)).toBe('declared miss');
  expect(verdict([front(92.5), front(91)], -8)).toBe('NO');
  expect(verdict([front(99)], -8)).toBe('yes');
});

test('a declaration excuses neither the other side, nor another row, nor a failed measurement', () => {
  expect(verdict([front(107)], -8)).toBe('NO');
  expect(judge({ name: 'Row', findings: [front(93)] }, { Other: -8 })).toBe('NO');
  expect(verdict([front(NaN)], -8)).toBe('NO');
  expect(verdict([under('time to rest', Infinity, 600)], 700)).toBe('NO');
});

test('a new table replaces only the first one under its heading', () => {
  const table = formatTable([{ name: 'Row', findings: [front(93)] }], { Row: -8 });
  expect(table.split('\n')[2]).toBe('| Row   | 93 (−7.0%) | 100 ± 6% | declared miss |');
  const page = (second: string) => `## One\n\n| a |\n\n## Two\n\nText.\n\n${second}\n\n| d |\n\n## Three\n`;
  expect(replaceTable(page('| b |\n| c |'), 'Two', table)).toBe(page(table));
  expect(() => replaceTable(page('| b |'), 'Three', table)).toThrow('no table under "## Three"');
});
