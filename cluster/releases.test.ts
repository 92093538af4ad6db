import { randomBytes } from 'node:crypto';
import { describe } from 'vitest';
import { oneCheckpointEach, testStoredWorlds } from '../tests/releases/compare';
import { Release } from '../tests/releases/release';
import { query } from './services';

describe.each(Release.all())('the PostgreSQL dump of release $commit', (release) => {
  const expected = release.readExpected();
  const worlds = expected.postgres;

  async function load() {
    const server = process.env.SPILLWAY_TEST_DATABASE;
    const name = `release_${randomBytes(6).toString('hex')}`;
    await query(server, `create database ${name}`);
    const { href } = Object.assign(new URL(server), { pathname: name });
    await query(href, release.read('postgres.sql').toString());
    return ['--database', href];
  }

  testStoredWorlds(expected, { worlds, load, checkpoints: oneCheckpointEach(worlds) });
});
