/** What storage has to withstand only on PostgreSQL. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { spillway } from '../../packages/server/src/testing/command-line';
import { until } from '../../packages/server/src/testing/fixtures';
import {
  askPostgres,
  catchWarnings,
  entryAt,
  forceClaim,
  framesOf,
  play,
  storeWithWorld,
  testLocation,
  testStore,
} from '../../packages/server/src/testing/stores';

test.each([
  ['commit', "holds the world's row"],
  ['upload', 'is halfway through sending a snapshot'],
])(
  'a writer paused at its %s, so that it %s, is replaced in 15 seconds and writes nothing',
  async (moment) => {
    const { location, store, id } = await storeWithWorld();
    const script = join(import.meta.dirname, 'paused-writer.ts');
    const writer = spawn(process.execPath, ['--import', 'tsx', script, location.database!, id, moment]);
    const closed = once(writer, 'close');
    onTestFinished(() => void writer.kill('SIGKILL'));
    let output = '';
    writer.stdout.on('data', (text: Buffer) => (output += text.toString()));
    await until(() => output.includes('pausing'));

    const startMs = performance.now();
    const claim = await vi.waitUntil(() => store.claim(id, { holder: 'successor', force: false }), {
      interval: 200,
      timeout: 60_000,
    });
    await play(claim, 1, [1], 2);
    const seconds = (performance.now() - startMs) / 1000;
    console.log(`Paused at its ${moment}: another process wrote after ${seconds.toFixed(1)} s.`);
    expect(seconds).toBeLessThan(15);

    writer.kill('SIGCONT');
    await closed;
    expect([output, claim.log]).toEqual(['pausing\nLostWorld\n', []]);
    expect(await store.copyOf(id)).toMatchObject({ snapshot: { seq: 1 }, log: [entryAt(2)] });
  },
);

test('a store outlives the end of all its connections', async () => {
  const { location, store, id } = await storeWithWorld();
  const warnings = catchWarnings();
  const claim = await forceClaim(store, id);
  const name = new URL(location.database!).pathname.slice(1);
  await askPostgres(`select pg_terminate_backend(pid) from pg_stat_activity where datname = '${name}'`);
  await until(() => warnings().includes('Lost a connection to the database'));
  await play(claim, 1);
  expect(await framesOf(store, id)).toEqual([[0], 1]);
});

test('four processes that find an empty database at once all add their world', async () => {
  const location = await testLocation();
  const args = ['new', 'empty', '--size', '16,16,16', '--database', location.database!];
  const runs = await Promise.all([0, 1, 2, 3].map(() => spillway(...args).finished));
  expect(runs.map(({ code }) => code)).toEqual([0, 0, 0, 0]);
  expect(await (await testStore(location)).count()).toBe(4);
});
