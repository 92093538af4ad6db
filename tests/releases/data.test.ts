import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { expectSameStructure, expectSameWater, oneCheckpointEach, testStoredWorlds, today } from './compare';
import { Release } from './release';
import { visitFile } from './visit';

const folders = [];
afterAll(() => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

function newFolder() {
  folders.push(mkdtempSync(join(tmpdir(), 'spillway-release-')));
  return folders.at(-1);
}

test('the first release is among those that are found', () => {
  expect(Release.all().map(({ commit }) => commit)).toContain('265390c');
});

describe.each(Release.all())('release $commit', (release) => {
  const expected = release.readExpected();

  const unpack = (name) => async () => {
    const data = newFolder();
    release.unpack(name, data);
    return ['--data', data];
  };

  describe('the data folder after a clean stop', () => {
    const worlds = expected.stopped;
    testStoredWorlds(expected, { worlds, load: unpack('stopped'), checkpoints: oneCheckpointEach(worlds) });
  });

  describe('the data folder after a kill', () => {
    // The other worlds, and all the checkpoints, are byte for byte those of the clean stop.
    const worlds = expected.killed.filter(({ hasLog }) => hasLog);
    testStoredWorlds(expected, { worlds, load: unpack('killed'), checkpoints: [] });
  });

  describe('the backup', () => {
    const worlds = expected.backup;
    async function load() {
      const [file, data] = [join(newFolder(), 'worlds.backup'), newFolder()];
      writeFileSync(file, release.read('worlds.backup'));
      await today().run('restore', file, '--data', data);
      return ['--data', data];
    }
    testStoredWorlds(expected, { worlds, load, checkpoints: oneCheckpointEach(worlds).slice(1, 3) });
  });

  test.each(Object.entries(expected.files))('%s opens whole', async (name, then) => {
    const now = await visitFile(today(), release.read(name));
    expectSameStructure(now.state, then.state);
    expectSameWater(now, then, expected.rules);
  });
});
