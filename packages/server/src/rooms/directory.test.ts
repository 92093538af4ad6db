import { randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { matchMaker } from '@colyseus/core';
import { parseCommand } from '@spillway/shared/edits/command-schema';
import { LIMITS } from '@spillway/shared/limits';
import { pack } from '@spillway/shared/packing';
import { Refusal } from '@spillway/shared/refusal';
import type { NewWorld } from '@spillway/shared/routes';
import { Authority } from '@spillway/shared/sync/authority/authority';
import { LostWorld } from '@spillway/shared/sync/log/journal';
import { recover } from '@spillway/shared/sync/log/recovery';
import type { Role } from '@spillway/shared/sync/protocol/access';
import { packCommand } from '@spillway/shared/sync/protocol/packed';
import { CHANNEL, type Guest, ToServer } from '@spillway/shared/sync/protocol/protocol';
import { generateWorld } from '@spillway/shared/terrain/generators/terrains';
import { add } from '@spillway/shared/testing/scenes';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Busy } from '../busy';
import { Lease } from '../cluster/lease';
import { Store } from '../storage/store';
import { SMALL_WORLD, temporaryFolder, until } from '../testing/fixtures';
import { type RawClient, type Reservation, takeSeat } from '../testing/raw-client';
import { ThreadPool } from '../threads/thread-pool';
import { createColyseus } from './colyseus';
import { type DirectoryOptions, RoomDirectory, type SeatReservation } from './directory';
import { WorldRoom } from './world-room';

/** Two directories over one database and one presence stand for two processes. */
async function twoProcesses(changes: Partial<DirectoryOptions> = {}) {
  vi.spyOn(console, 'error').mockImplementation(() => undefined);
  const store = await Store.open(temporaryFolder());
  const http = createServer();
  const colyseus = await createColyseus(http, {});
  await colyseus.listen(0, '127.0.0.1');
  const options = {
    threads: new ThreadPool({ size: 0 }),
    clustered: false,
    maxRooms: 9,
    maxPlayers: 99,
    memoryBytes: LIMITS.memoryBytes,
    ...changes,
  };
  const [directory, other] = [new RoomDirectory(store, options), new RoomDirectory(store, options)];
  onTestFinished(async () => {
    await Promise.all([directory.close(), other.close()]);
    await colyseus.gracefullyShutdown(false);
    await store.close();
    vi.restoreAllMocks();
  });
  const addWorld = (): Promise<NewWorld> => store.add(generateWorld(SMALL_WORLD));
  const world = await addWorld();
  const guest = (role: Role = 'edit', { links } = world): Guest => ({
    player: randomUUID().slice(-12).padEnd(16, '0'),
    sender: randomUUID(),
    name: 'Ann',
    role,
    secret: links[role],
  });
  const sit = (seat: SeatReservation): Promise<RawClient> =>
    takeSeat(
      `http://127.0.0.1:${(http.address() as AddressInfo).port}/#secret`,
      seat as unknown as Reservation,
    );
  const join = async (who = guest(), { id } = world): Promise<RawClient> => {
    const client = await sit(await directory.reserveSeat(id, who));
    await until(() => client.messages.length > 0);
    return client;
  };
  return { store, directory, other, world, addWorld, guest, sit, join };
}

async function pour(directory: RoomDirectory, { room }: RawClient): Promise<void> {
  const { edits } = directory.roomStats();
  room.sendBytes(CHANNEL, pack([ToServer.Edit, 1, 1, packCommand(parseCommand(POUR))]));
  await until(() => directory.roomStats().edits > edits);
}

const POUR = { tool: 'pour', shape: { sphere: [1, 1, 1], radius: 0 } };

async function expectBusy(attempt: Promise<unknown>, reason: RegExp): Promise<void> {
  await expect(attempt).rejects.toThrow(Busy);
  await expect(attempt).rejects.toThrow(reason);
}

test('many who ask two processes at once get seats in one room', async () => {
  const { directory, other, world, guest } = await twoProcesses({ clustered: true });
  const seats = await Promise.all(
    Array.from({ length: 20 }, (_, index) => [directory, other][index % 2].reserveSeat(world.id, guest())),
  );
  expect(new Set(seats.map(({ room }) => room.roomId)).size).toBe(1);
  expect(directory.roomStats().rooms + other.roomStats().rooms).toBe(1);
});

test('a process fetches flood maps from the one that has the room', async () => {
  const { directory, other, world, guest } = await twoProcesses({ clustered: true });
  const query = { layer: 'depth', count: 1 } as const;
  expect(await other.floodMaps(world.id, query)).toBeNull();
  await directory.reserveSeat(world.id, guest());
  // This is an empty list in msgpack.
  expect([...((await other.floodMaps(world.id, query)) ?? [])]).toEqual([0x90]);
});

test('alone, a process takes a world whose lease lasts, and the old room closes unsaved', async () => {
  const { store, directory, other, world, guest, join } = await twoProcesses();
  const client = await join();
  await pour(directory, client);
  const save = vi.spyOn(Authority.prototype, 'save');
  await other.reserveSeat(world.id, guest());
  await directory.refresh(world.id);
  await client.closed;
  expect(save).not.toHaveBeenCalled();
  expect([directory, other].map((each) => each.roomStats().rooms)).toEqual([0, 1]);
  expect(await store.holderOf(world.id)).not.toBeNull();
});

test('a room that empties saves, gives up its lease, notes its visitor and stays in the counts', async () => {
  const { store, directory, world, guest, join } = await twoProcesses();
  const ann = guest();
  const onTick = (directory.onTick = vi.fn());
  const client = await join(ann);
  const visitors = async () => (await store.access.visitors(world.id)).map(({ id, name }) => [id, name]);
  await expect.poll(visitors, { timeout: 60_000 }).toEqual([[ann.player, 'Ann']]);
  client.room.sendBytes(CHANNEL, pack([ToServer.Rename, 'Annabel', 0]));
  await pour(directory, client);
  expect(directory.roomStats()).toMatchObject({ rooms: 1, players: 1, edits: 1 });
  await client.room.leave();
  await until(() => directory.roomStats().rooms === 0);
  expect(directory.roomStats()).toMatchObject({ players: 0, edits: 1, ticks: onTick.mock.calls.length });
  expect(await visitors()).toEqual([[ann.player, 'Annabel']]);
  expect(await store.holderOf(world.id)).toBeNull();
  expect((await store.copyOf(world.id)).log).toEqual([]);
});

test('a visitor who could not be noted is noted later', async () => {
  const { store, world, join } = await twoProcesses();
  vi.spyOn(store.access, 'noteVisitors').mockRejectedValueOnce(new Error('connection refused'));
  await join();
  await expect.poll(() => store.access.visitors(world.id), { timeout: 60_000 }).toHaveLength(1);
});

test('a link that the command line has just replaced works at once, and shuts out the old one', async () => {
  const { store, world, guest, join } = await twoProcesses();
  const old = await join();
  await join({ ...guest(), secret: await store.access.replaceLink(world.id, 'edit') });
  await old.closed;
});

test.each([false, true])(
  'withClaim has a saved world to itself (from another process: %s)',
  async (clustered) => {
    const { store, directory, other, world, guest, join } = await twoProcesses({ clustered });
    const asked = clustered ? other : directory;
    const client = await join();
    await pour(directory, client);
    const failing = asked.withClaim(world.id, async ({ snapshot, log }) => {
      await client.closed;
      expect([snapshot.image.header.ledger.added, log]).toEqual([65536, []]);
      for (const each of [directory, asked]) {
        await expectBusy(each.reserveSeat(world.id, guest()), /being restored/);
        await expectBusy(each.withClaim(world.id, vi.fn()), /being restored/);
      }
      throw new Error('the work failed');
    });
    await expect(failing).rejects.toThrow('the work failed');
    expect(await store.holderOf(world.id)).toBeNull();
    await join();
  },
);

test.each<[Partial<DirectoryOptions>, RegExp]>([
  [{ maxRooms: 1 }, /as many worlds open as it takes: 1\./],
  [{ memoryBytes: 2 ** 20 }, /needs 1 MB, and other worlds take 1 of 1 MB/],
])('with %o a second world opens only once the first has emptied', async (limit, reason) => {
  const { store, directory, addWorld, guest, join } = await twoProcesses(limit);
  const second = await addWorld();
  const clients = [await join(), await join()];
  await expectBusy(directory.reserveSeat(second.id, guest('edit', second)), reason);
  expect(await store.holderOf(second.id)).toBeNull();
  await Promise.all(clients.map(({ room }) => room.leave()));
  await join(guest('edit', second), second);
});

test('a world that outgrows the memory is closed with every edit, and waits for room', async () => {
  const { store, directory, guest, join } = await twoProcesses({ memoryBytes: 2.5 * 2 ** 20 });
  const caves = await store.add(generateWorld({ terrain: 'empty', size: [64, 16, 64] }));
  const [other, builder] = [await join(), await join(guest('edit', caves), caves)];
  for (const y of [2, 4]) {
    const slab = add([0, y, 0], [63, y, 63]);
    builder.room.sendBytes(CHANNEL, pack([ToServer.Edit, y / 2, 1, packCommand(slab)]));
  }
  await builder.closed;
  expect(console.error).toHaveBeenCalledWith(expect.stringMatching(`outgrown.*${caves.id}`));
  await expectBusy(directory.reserveSeat(caves.id, guest('edit', caves)), /lacks the memory/);
  expect(recover(await store.copyOf(caves.id)).timeline.world.basins.roofedCount).toBe(2 * 64 * 64);
  expect(directory.roomStats().players).toBe(1);
  await other.room.leave();
  await until(() => directory.roomStats().rooms === 0);
  await join(guest('edit', caves), caves);
});

test('unused reservations fill no room, and a full room still lets its owner in', async () => {
  const { directory, world, guest, sit, join } = await twoProcesses({ maxPlayers: 2 });
  const owner = await directory.reserveSeat(world.id, guest('owner'));
  const hoard: SeatReservation[] = [];
  for (let i = 0; i <= LIMITS.reservations; i++)
    hoard.push(await directory.reserveSeat(world.id, guest('view')));
  await expect(sit(hoard[0])).rejects.toThrow(/expired/);
  await join();
  await sit(hoard[1]);
  await expect(sit(hoard[2])).rejects.toThrow(/This world is full/);
  await expectBusy(directory.reserveSeat(world.id, guest()), /This world is full/);
  await sit(owner);
  await until(() => directory.roomStats().players === 3);
});

test('a socket that stops reading is cut off, and the others stay', async () => {
  const { directory, world, guest, sit, join } = await twoProcesses();
  await join();
  const seats = vi.spyOn(Authority.prototype, 'join');
  const seat = await directory.reserveSeat(world.id, guest());
  const stalled = await sit(seat);
  await until(() => directory.roomStats().players === 2);
  const { ref } = matchMaker.getLocalRoomById(seat.room.roomId).clients[1];
  const socket = ref as unknown as { bufferedAmount: number; terminate(): void };
  const terminate = socket.terminate.bind(socket);
  const queued: number[] = [];
  socket.terminate = () => {
    queued.push(socket.bufferedAmount);
    terminate();
  };
  // The client shares this thread, so it reads nothing until the whole batch has been delivered.
  const megabyte = pack([99, new Uint8Array(2 ** 20)]);
  for (let i = 0; i < 64; i++) seats.mock.calls[0][1].send(megabyte);
  await stalled.closed;
  expect(queued[0]).toBeGreaterThan(LIMITS.socketBytes);
  expect(Math.max(...queued)).toBeLessThan(LIMITS.socketBytes + 2 ** 21);
  await until(() => directory.roomStats().players === 1);
});

test('a world that is lost while its room is being made does not stay open', async () => {
  const { store, directory, world, guest } = await twoProcesses();
  const renew = vi.spyOn(Lease.prototype, 'renew');
  const create = WorldRoom.create.bind(WorldRoom);
  vi.spyOn(WorldRoom, 'create').mockImplementationOnce(async (options) => {
    await store.remove(world.id);
    await expect((renew.mock.contexts[0] as Lease).renew()).rejects.toThrow(LostWorld);
    return create(options);
  });
  await expect(directory.reserveSeat(world.id, guest())).rejects.toThrow('This world has been deleted.');
  expect(directory.roomStats().rooms).toBe(0);
});

test('a world that cannot be opened tells its joiners why, and a database that is away asks them to wait', async () => {
  const { store, directory, world, guest, join } = await twoProcesses();
  const attempt = () => directory.reserveSeat(world.id, guest()).catch((error: unknown) => error);
  const damaged = new Refusal('Its only snapshot is damaged.');
  vi.spyOn(store, 'claim')
    .mockRejectedValueOnce(damaged)
    .mockRejectedValueOnce(new Error('connection refused'));
  expect(await attempt()).toBe(damaged);
  expect(await attempt()).toBeInstanceOf(Busy);
  vi.spyOn(Authority, 'open')
    .mockRejectedValueOnce(damaged)
    .mockRejectedValueOnce(new RangeError('bad tile'));
  expect(await attempt()).toStrictEqual(damaged);
  expect(await attempt()).toMatchObject({
    name: 'Refusal',
    message: expect.stringMatching(/cannot be opened/),
  });
  expect(await store.holderOf(world.id)).toBeNull();
  await join();
});

test('a stop waits for a world that is still loading, and leaves it free', async () => {
  const { store, directory, world, guest } = await twoProcesses();
  const open = Authority.open.bind(Authority);
  let closing: Promise<void> | undefined;
  vi.spyOn(Authority, 'open').mockImplementationOnce((...input) => {
    closing = directory.close();
    return open(...input);
  });
  await expectBusy(directory.reserveSeat(world.id, guest()), /stopping/);
  await closing;
  expect(directory.roomStats().rooms).toBe(0);
  expect(await store.holderOf(world.id)).toBeNull();
});
