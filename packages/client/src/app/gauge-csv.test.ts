import { expect, test } from 'vitest';
import { toCsv } from './gauge-csv';
import { Measures } from './measures';

test('a gauge is saved in true metres, with each storm timed from its own start', () => {
  const measures = new Measures({ scale: { metresPerColumn: 10, metresPerLayer: 5, baseMetres: 400 } });
  const sample = [330, 2.5 * 65536, 3 * 65536];
  const log = {
    recent: [sample],
    storm: { start: 300, samples: [sample] },
    lastStorm: { start: 0, samples: [[60, 65536, 0]] },
  };
  expect(toCsv(log, measures).split('\r\n')).toEqual([
    'run,time (s),level (m),discharge (m3/s)',
    'storm,1,412.5,1500',
    'last storm,2,405,0',
    'recent,11,412.5,1500',
    '',
  ]);
});
