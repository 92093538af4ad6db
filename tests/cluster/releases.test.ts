import { describe, expect, test } from 'vitest';
import { oneCheckpointEach, testStoredWorlds } from '../releases/compare';
import { partsOf, runPart } from '../releases/program';
import { Release } from '../releases/release';
import { query } from '../services';
import { newDatabase, REDIS } from './cluster';

describe.each(Release.all())('release $commit', (release) => {
  describe('the PostgreSQL dump', () => {
    const expected = release.readExpected();
    const worlds = expected.postgres;
    async function load() {
      const { url: database } = await newDatabase();
      await query(database, release.read('postgres.sql').toString());
      return ['--database', database];
    }
    testStoredWorlds(expected, { worlds, load, checkpoints: oneCheckpointEach(worlds) });
  });

  const parts = partsOf(release).filter((part) => part === 'cluster');
  test.each(parts)('its program passes its part "%s"', async (part) => {
    const report = await runPart(release, part, (await newDatabase()).url, REDIS);
    expect(report).toMatch(/^# pass [1-9]/m);
  });
});
