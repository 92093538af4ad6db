import { type Logbook, readingsOf } from '@spillway/shared/fixtures/gauges';
import type { Measures } from './measures';

/** All that a gauge remembers. No cell holds a player's text, so none can be a formula. */
export function toCsv({ recent, storm, lastStorm }: Logbook, measures: Measures): string {
  const runs = { storm, 'last storm': lastStorm, recent: { start: 0, samples: recent } };
  const rows = Object.entries(runs).flatMap(([name, run]) =>
    readingsOf(run).map(({ seconds, level, discharge }) => [
      name,
      ...[seconds, measures.height(level), measures.volume(discharge)].map((value) =>
        Number(value.toFixed(3)),
      ),
    ]),
  );
  return [['run', 'time (s)', 'level (m)', 'discharge (m3/s)'], ...rows]
    .map((row) => `${row.join()}\r\n`)
    .join('');
}
