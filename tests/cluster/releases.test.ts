import { randomBytes } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { oneCheckpointEach, testStoredWorlds } from '../releases/compare';
import { partsOf, runPart } from '../releases/program';
import { Release } from '../releases/release';
import { query } from '../services';

/** Resolves to the URL of an empty database, which lasts as long as the suite's PostgreSQL. */
async function newDatabase() {
  const server = process.env.SPILLWAY_TEST_DATABASE;
  const name = `release_${randomBytes(6).toString('hex')}`;
  await query(server, `create database ${name}`);
  return Object.assign(new URL(server), { pathname: name }).href;
}

describe.each(Release.all())('release $commit', (release) => {
  describe('the PostgreSQL dump', () => {
    const expected = release.readExpected();
    const worlds = expected.postgres;
    async function load() {
      const database = await newDatabase();
      await query(database, release.read('postgres.sql').toString());
      return ['--database', database];
    }
    testStoredWorlds(expected, { worlds, load, checkpoints: oneCheckpointEach(worlds) });
  });

  const parts = partsOf(release).filter((part) => part === 'cluster');
  test.each(parts)('its program passes its part "%s"', async (part) => {
    const report = await runPart(release, part, await newDatabase(), process.env.SPILLWAY_TEST_REDIS);
    expect(report).toMatch(/^# pass [1-9]/m);
  });
});
