import { matchMaker } from '@colyseus/core';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import type { Player } from './api/types';
import { startServer } from './index';
import { Store } from './storage/store';
import { linkAt, SMALL_WORLD, temporaryFolder, testPlayer, testServer, until } from './testing/fixtures';
import { requestSeat } from './testing/raw-client';

/** Leaves water in mid-flood, 20 steps after the last edit, so that only a snapshot can have it. */
async function startFlood(player: Player) {
  await player.configure({ speed: 0 });
  await player.edit({
    tool: 'flood',
    shape: {
      box: [
        [0, 0, 0],
        [3, 7, 15],
      ],
    },
  });
  const beforeSteps = player.world.hash();
  await player.step(20);
  expect(player.world.hash()).not.toBe(beforeSteps);
  return stateOf(player);
}

const stateOf = ({ world }: Player) => ({ hash: world.hash(), tick: world.tick, ledger: world.ledger });

describe('a server that is stopped and started again', () => {
  test.each(['still there', 'just gone'])(
    'has the world and its moving water, with the player %s',
    async (when) => {
      const data = temporaryFolder();
      const first = await testServer({ data });
      const link = await first.createWorld(SMALL_WORLD);
      const player = await testPlayer(link);
      const left = await startFlood(player);
      if (when === 'just gone') await player.close();
      await first.close();

      const second = await testServer({ data });
      expect(stateOf(await testPlayer(linkAt(second.url, link)))).toEqual(left);
    },
  );

  test('gets its players back, with the edits that they made meanwhile', async () => {
    const data = temporaryFolder();
    const first = await testServer({ data });
    const player = await testPlayer(await first.createWorld(SMALL_WORLD));
    await first.close();
    const edit = player.edit({ tool: 'pour', shape: { sphere: [1, 1, 1], radius: 0 } });
    await testServer({ data, port: Number(new URL(first.url).port) });
    await edit;
    expect(player.world.waterVolume()).toBe(1);
  });
});

describe('stopping', () => {
  test('does not wait for a seat that nobody took', async () => {
    const server = await testServer();
    const link = await server.createWorld(SMALL_WORLD);
    await testPlayer(link);
    const [{ roomId }] = await matchMaker.query();
    // An hour, so that a server that waits for it never stops.
    matchMaker.getLocalRoomById(roomId).setSeatReservationTime(3600);
    expect((await requestSeat(link)).status).toBe(200);
    await server.close();
    expect(matchMaker.getLocalRoomById(roomId)).toBeUndefined();
  });

  test('while a world is loading leaves no room behind', async () => {
    const server = await testServer();
    const link = await server.createWorld(SMALL_WORLD);
    let closing: Promise<void> | undefined;
    const created = vi.fn();
    const spy = vi.spyOn(Store.prototype, 'claim').mockImplementation(async function (
      this: Store,
      id,
      options,
    ) {
      spy.mockRestore();
      const stored = await this.claim(id, options);
      matchMaker.getHandler('world').on('create', created);
      closing = server.close();
      await new Promise(setImmediate);
      return stored;
    });
    onTestFinished(() => spy.mockRestore());
    expect((await requestSeat(link)).status).toBe(503);
    await closing;
    await until(() => created.mock.calls.length > 0);
    expect(
      matchMaker.getLocalRoomById((created.mock.calls[0][0] as { roomId: string }).roomId),
    ).toBeUndefined();
  });
});

test('an empty room saves and closes, and opens again for the next player', async () => {
  const server = await testServer();
  const link = await server.createWorld(SMALL_WORLD);
  const player = await testPlayer(link);
  const left = await startFlood(player);
  expect(await matchMaker.query()).toHaveLength(1);
  await player.close();
  await until(async () => (await matchMaker.query()).length === 0);
  expect(stateOf(await testPlayer(link))).toEqual(left);
});

test('twenty players who arrive at once land in one room', async () => {
  const server = await testServer();
  const link = await server.createWorld(SMALL_WORLD);
  const players = await Promise.all(Array.from({ length: 20 }, (_, i) => testPlayer(link, `bot ${i}`)));
  expect((await matchMaker.query()).map(({ clients }) => clients)).toEqual([20]);

  const cellOf = (i: number) => [i % 16, i >> 4, 0] as const;
  await Promise.all(
    players.map((player, i) =>
      player.edit({ tool: 'add', shape: { sphere: cellOf(i), radius: 0 }, color: '#fff' }),
    ),
  );
  await until(() => players.every(({ world }) => players.every((_, i) => world.voxel(...cellOf(i)))));
  expect(new Set(players.map(({ world }) => world.hash())).size).toBe(1);
});

test('two worlds have a room each, and keep their edits apart', async () => {
  const server = await testServer();
  const ada = await testPlayer(await server.createWorld(SMALL_WORLD));
  const bob = await testPlayer(await server.createWorld(SMALL_WORLD));
  await ada.edit({ tool: 'pour', shape: { sphere: [1, 1, 1], radius: 0 } });
  await bob.step(1);
  expect([ada.world.waterVolume(), bob.world.waterVolume()]).toEqual([1, 0]);
});

test('a second server in one process is refused, and the first goes on', async () => {
  const server = await testServer();
  await expect(startServer({ port: 0, data: temporaryFolder() })).rejects.toThrow(
    /one Spillway server at a time/,
  );
  expect((await requestSeat(await server.createWorld(SMALL_WORLD))).status).toBe(200);
});
