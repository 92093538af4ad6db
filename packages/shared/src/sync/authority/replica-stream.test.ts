import { describe, expect, test } from 'vitest';
import { unpack } from '../../packing';
import { add, flood, pour, scene } from '../../testing/scenes';
import { SimulatedRoom } from '../../testing/simulated-room';
import { voxelAt } from '../../voxels/voxels';
import { type ServerMessage, ToClient, ToServer } from '../protocol/protocol';
import { FRAME_WINDOW, WATCH_MS } from './replica-stream';

const damBreak = () => new SimulatedRoom(scene([16, 16, 16], flood([0, 0, 0], [5, 9, 15])));

/** A frame in every tick, at no cost: the room owes steps, and has no water to move. */
async function busyDryRoom() {
  const room = new SimulatedRoom(scene([16, 16, 16]));
  const driver = await room.join('driver');
  driver.edit({ tool: 'step', count: 18_000 });
  return { room, driver };
}

describe('a frozen replica', () => {
  test('is sent one window of frames, and then skips ahead by one snapshot', async () => {
    const room = damBreak();
    const [frozen, healthy] = [await room.join('frozen'), await room.join('healthy')];
    frozen.frozen = true;
    await room.tick(100);
    healthy.edit(add([8, 0, 8], [9, 12, 9]));
    await room.tick(100);
    const queued = frozen.connection!.toClient.map(({ bytes }) => (unpack(bytes) as ServerMessage)[0]);
    expect(queued.filter((type) => type === ToClient.Frame).length).toBeLessThanOrEqual(FRAME_WINDOW);
    expect(healthy.caughtUp).toBe(true);

    frozen.frozen = false;
    await room.drain();
    expect(room.strays()).toEqual([]);
    expect(frozen.replica.stats.snapshots).toEqual({ join: 1, repair: 0, skip: 1, watch: 0 });
  });

  test('grows no queue while others move their cursors, and learns where they ended up', async () => {
    const { room, driver } = await busyDryRoom();
    const frozen = await room.join('frozen');
    frozen.frozen = true;
    const wave = async (ticks: number) => {
      for (let i = 0; i < ticks; i++) {
        driver.replica.point({ shape: { sphere: [i % 16, 1, 2], radius: 3 }, color: 0 });
        await room.tick();
      }
      return frozen.connection!.toClient.length;
    };
    const queued = await wave(900);
    expect(await wave(900)).toBe(queued);

    driver.replica.point(null);
    driver.replica.send([ToServer.Rename, 'renamed', 0]);
    await room.tick(6);
    frozen.frozen = false;
    await room.tick(6);
    expect(frozen.cursors.get(driver.replica.seat)).toBeNull();
    expect(frozen.roster.map(({ name }) => name)).toEqual(['renamed', 'frozen']);
  });

  test('skips ahead even when the frames that it missed are forgotten', async () => {
    const { room, driver } = await busyDryRoom();
    const frozen = await room.join('frozen');
    frozen.frozen = true;
    await room.tick(100);
    driver.edit(add([1, 2, 3]));
    await room.until(
      () => !room.authority.timeline.frame(frozen.replica.seq + 200) && room.nowMs > 20_000,
      2000,
    );
    frozen.frozen = false;
    await room.drain();
    expect(voxelAt(frozen.world.voxels, 1, 2, 3)).toBe(1);
    expect(room.strays()).toEqual([]);
  });
});

test('a replica that stays too slow watches, can still edit, and later steps the water again', async () => {
  const { room } = await busyDryRoom();
  const slow = await room.join('slow');
  const { replica } = slow;
  slow.stepCostMs = 150;
  await room.until(() => replica.watching, 2000);
  const watchingSinceMs = room.nowMs;

  const receipts = [slow.edit(add([4, 0, 4])), slow.edit(pour([8, 0, 8], [9, 3, 9]))];
  await room.until(() => receipts.every(({ status }) => status === 'stored'));
  expect(voxelAt(slow.world.voxels, 4, 0, 4)).toBe(1);
  // A watcher takes no step, so water outside the poured columns can only have come in a snapshot.
  await room.until(() => slow.world.water.state[slow.world.grid.columnAt(11, 8)] > 0);
  expect(replica.watching).toBe(true);
  expect(slow.world.water.volume()).toBe(16 * 65536);

  slow.edit({
    tool: 'drain',
    shape: {
      box: [
        [0, 0, 0],
        [15, 15, 15],
      ],
    },
  });
  await room.tick(30);
  expect(slow.world.tick).toBe(room.world.tick);
  slow.stepCostMs = 0;
  await room.until(() => !replica.watching, 4000);
  expect(room.nowMs - watchingSinceMs).toBeGreaterThan(WATCH_MS - 5000);
  await room.drain();
  expect(room.strays()).toEqual([]);
});

test('a join sends the nearest tiles first', () => {
  const player = new SimulatedRoom(scene([96, 16, 96])).admit('new');
  const part = player
    .connection!.toClient.map(({ bytes }) => unpack(bytes) as [number, [number][]])
    .find(([type]) => type === ToClient.Tiles)!;
  const tiles = part[1].map(([tile]) => tile);
  expect(tiles[0]).toBe(4);
  expect(tiles.slice(1, 5).sort()).toEqual([1, 3, 5, 7]);
});

test('moving water costs a player under 1 kB a second, and a dry dab at most 40 bytes', async () => {
  const room = damBreak();
  const { stats } = (await room.join('watcher')).replica;
  await room.tick(3);
  const before = stats.bytes;
  await room.tick(30);
  expect(room.world.water.asleep).toBe(false);
  expect(stats.bytes - before).toBeLessThan(1000);

  const dry = new SimulatedRoom(scene([16, 16, 16]));
  const player = await dry.join('sculptor');
  await dry.tick(3);
  const beforeDab = player.replica.stats.bytes;
  player.edit({ tool: 'add', shape: { sphere: [8, 8, 8], radius: 4.5 }, color: '#c33' });
  await dry.drain();
  expect(player.replica.stats.bytes - beforeDab).toBeLessThanOrEqual(40);
});

/** A dam break in each of 36 tiles changes several times more water than a watcher may be sent. */
async function watchedFlood() {
  const waves = Array.from({ length: 36 }, (_, i) => {
    const [x, z] = [32 * (i % 6) + 3, 32 * Math.floor(i / 6) + 5];
    return flood([x, 0, z], [x + 17, 9, z + 12]);
  });
  const room = new SimulatedRoom(scene([192, 16, 192], ...waves));
  const watcher = await room.join('watcher');
  watcher.replica.send([ToServer.Focus, 0, 0]);
  watcher.replica.send([ToServer.Watch]);
  await room.tick(60);
  const { grid } = room.world;
  const waterOf = ({ water }, tile) =>
    grid
      .columnsOf(tile)
      .map((column) => water.state[column])
      .join();
  return { room, watcher, waterOf, tiles: Array.from({ length: grid.tileCount }, (_, tile) => tile) };
}

test('a watcher is sent every tile in turn, and the one that it looks at each time', async () => {
  const { room, watcher, waterOf, tiles } = await watchedFlood();
  const { snapshots } = watcher.replica.stats;
  const updates = tiles.map(() => 0);
  for (let snapshot = 0; snapshot < 20; snapshot++) {
    const [before, count] = [tiles.map((tile) => waterOf(watcher.world, tile)), snapshots.watch];
    await room.until(() => snapshots.watch > count);
    for (const tile of tiles) if (waterOf(watcher.world, tile) !== before[tile]) updates[tile]++;
  }
  expect(updates[0]).toBe(20);
  expect(Math.min(...updates)).toBeGreaterThan(0);
  expect(Math.min(...updates)).toBeLessThan(10);
});

test('a watcher knows just which tiles have old water, until it has them all', async () => {
  const { room, watcher, waterOf, tiles } = await watchedFlood();
  const { replica } = watcher;
  watcher.edit({ tool: 'configure', settings: { speed: 0 } });
  await room.until(() => room.world.settings.speed === 0);
  const snapshotsBefore = replica.stats.snapshots.watch;
  await room.until(() => replica.stats.snapshots.watch > snapshotsBefore);
  const differing = () => tiles.filter((tile) => waterOf(watcher.world, tile) !== waterOf(room.world, tile));
  expect(differing().length).toBeGreaterThan(0);
  expect(tiles.filter((tile) => replica.isStale(tile))).toEqual(differing());

  await room.until(() => !tiles.some((tile) => replica.isStale(tile)));
  expect(differing()).toEqual([]);
});
