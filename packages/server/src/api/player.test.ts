import { expect, test } from 'vitest';
import { createWorld } from '../index';
import { linkAt, SMALL_WORLD, temporaryFolder, testPlayer, testServer, until } from '../testing/fixtures';
import type { Edit, WorldReader } from './types';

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
  await ada.configure({ speed: 0 });
  // How the water is rounded depends on the tick, so both worlds start from the same one.
  offline.step(ada.world.tick);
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

test('sources, fixtures and storms do the same in a shared world, for a late player and after a restart', async () => {
  const data = temporaryFolder();
  const first = await testServer({ data });
  const link = await first.createWorld(SMALL_WORLD);
  const [ada, offline] = [await testPlayer(link), createWorld(SMALL_WORLD)];
  await ada.configure({ speed: 0 });
  offline.configure({ speed: 0 });
  offline.step(ada.world.tick);
  for (const each of [ada, offline]) {
    await each.edit(FLOOD);
    await each.dry();
    await each.configure({ edges: 'sea', seaLevel: 1.5, rain: 1, evaporation: 0.3 });
    await each.dismantle(await each.place({ kind: 'sink', at: [3, 0, 3] }));
    await each.place({ id: 'spring', kind: 'spring', at: [4, 0, 8] });
    await each.place({
      id: 'gate',
      kind: 'gate',
      box: [
        [8, 0, 2],
        [8, 3, 13],
      ],
    });
    await each.place({ id: 'boat', kind: 'boat', at: [3, 2, 4], course: 'south' });
    await each.place({ id: 'gauge', kind: 'gauge', at: [6, 0, 8] });
    await each.storm({ rain: 3, seconds: 10 });
    await each.adjust('gate', { height: 1 });
    await each.step(70);
  }
  const read = (world: WorldReader) => [
    world.hash(),
    world.ledger,
    world.fixtures,
    world.boat('boat'),
    world.gauge('gauge'),
  ];
  expect(offline.gauge('gauge')?.storm).toHaveLength(2);
  expect(read(ada.world)).toEqual(read(offline));
  expect(read((await testPlayer(link)).world)).toEqual(read(offline));
  await expect(ada.adjust('boat', { rate: 1 })).rejects.toThrow('A boat has no rate.');

  await first.close();
  const bob = await testPlayer(linkAt((await testServer({ data })).url, link));
  await bob.step(40);
  offline.step(40);
  expect(read(bob.world)).toEqual(read(offline));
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

test('a script connects at once to a server that was stopped and started on the same port', async () => {
  const data = temporaryFolder();
  let server = await testServer({ data });
  const link = await server.createWorld(SMALL_WORLD);
  for (let restart = 0; restart < 2; restart++) {
    const player = await testPlayer(link);
    await player.close();
    await server.close();
    server = await testServer({ data, port: Number(new URL(link).port) });
  }
  expect((await testPlayer(link)).world.size).toEqual(SMALL_WORLD.size);
});
