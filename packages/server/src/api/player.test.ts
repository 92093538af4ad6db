import { expect, test } from 'vitest';
import { createWorld } from '../index';
import { SMALL_WORLD, testPlayer, testServer, until } from '../testing/fixtures';
import type { Edit } from './types';

const BLOCK: Edit = {
  tool: 'add',
  shape: {
    box: [
      [0, 0, 0],
      [3, 3, 3],
    ],
  },
  color: '#c33',
};
const FLOOD: Edit = {
  tool: 'flood',
  shape: {
    box: [
      [0, 0, 0],
      [5, 9, 15],
    ],
  },
};

const newLink = async () => (await testServer()).createWorld(SMALL_WORLD);

test('two players and an offline world reach the same hash from the same calls', async () => {
  const link = await newLink();
  const [ada, bob, offline] = [await testPlayer(link), await testPlayer(link), createWorld(SMALL_WORLD)];
  for (const each of [ada, offline]) {
    await each.configure({ speed: 0, tilt: [0.1, 0] });
    await each.edit(BLOCK);
    await each.edit(FLOOD);
    await each.step(30);
  }
  expect(ada.world.voxel(0, 0, 0)).toBe('#cc3333');
  await until(() => bob.world.tick === ada.world.tick);
  expect([ada.world.hash(), bob.world.hash()]).toEqual([offline.hash(), offline.hash()]);
  offline.step();
  expect(ada.world.hash()).not.toBe(offline.hash());
});

test('the water of a shared world moves by itself', async () => {
  const player = await testPlayer(await newLink());
  await player.edit(FLOOD);
  await until(() => player.world.waterDepth(8, 0, 8) > 0);
  expect(player.world.waterVolume()).toBe(6 * 10 * 16);
});

test('steps that are asked for at once add up', async () => {
  const player = await testPlayer(await newLink());
  await player.configure({ speed: 0 });
  const { tick } = player.world;
  await Promise.all([player.step(20), player.step(20), player.step(1)]);
  expect(player.world.tick).toBe(tick + 41);
});

test('a refused edit rejects with the reason, and those around it are stored', async () => {
  const player = await testPlayer(await newLink());
  const outside: Edit = { tool: 'remove', shape: { sphere: [99, 0, 0], radius: 1 } };
  const results = await Promise.allSettled(
    [BLOCK, outside, { ...BLOCK, color: 'red' }, FLOOD].map((edit) => player.edit(edit)),
  );
  expect(results.map((result) => (result.status === 'rejected' ? String(result.reason) : 'stored'))).toEqual([
    'stored',
    expect.stringMatching(/outside the world/),
    expect.stringMatching(/expected a colour/),
    'stored',
  ]);
});

test('a closed player rejects its waiting edits and any later ones', async () => {
  const player = await testPlayer(await newLink());
  const waiting = expect(player.edit(BLOCK)).rejects.toThrow(/closed before the edit was stored/);
  await player.close();
  await waiting;
  await expect(player.edit(BLOCK)).rejects.toThrow(/closed/);
});
