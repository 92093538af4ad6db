import { expect, test, vi } from 'vitest';
import { seededRandom } from '../../mix';
import { pack } from '../../packing';
import type { Task } from '../../task';
import { entryAt } from '../../testing/cells';
import { RANDOM_TOOLS, randomCommand } from '../../testing/random-commands';
import { randomCaveWorld, randomSandyWorld } from '../../testing/random-worlds';
import { add, configure, flood, imbalance, remove, scene } from '../../testing/scenes';
import { sharedState } from '../../testing/shared-state';
import { SimulatedRoom } from '../../testing/simulated-room';
import { ToServer } from '../protocol/protocol';

const STONE = 0x8a8f98;

test.each<[string, (room: SimulatedRoom) => unknown]>([
  ['a reconnect', (room) => room.players.forEach((player) => player.drop())],
  ['a crash', (room) => room.crash()],
  ['the room’s closing', (room) => room.authority.save().then(() => room.crash())],
])('strokes, done and undone, outlive %s', async (_, interrupt) => {
  const room = new SimulatedRoom(scene([16, 16, 16], flood([0, 0, 0], [15, 3, 15])));
  const [ada, bob] = [await room.join('ada'), await room.join('bob')];
  ada.edit(add([0, 0, 0], [1, 0, 0]), 1);
  await room.drain();
  // Half of the stroke is in a snapshot, and half in the log.
  await room.authority.save();
  ada.edit(add([2, 0, 0]), 1);
  ada.edit(add([3, 0, 0]));
  ada.edit({ tool: 'undo' });
  bob.edit(add([1, 0, 0]));
  await room.drain();

  await interrupt(room);
  for (const player of room.players) player.connect();
  await room.drain();
  expect([ada.replica.history, bob.replica.history]).toEqual([
    { undo: 1, redo: 1 },
    { undo: 1, redo: 0 },
  ]);
  const after = async (...tools: ('undo' | 'redo')[]) => {
    const receipts = tools.map((tool) => ada.edit({ tool }));
    await room.drain();
    return [receipts.at(-1)!.status, ...[0, 1, 2, 3].map((x) => entryAt(bob.world, [x, 0, 0]))];
  };
  expect(await after('undo', 'undo')).toEqual(['You have nothing to undo.', null, STONE, null, null]);
  expect(await after('redo', 'redo')).toEqual(['stored', STONE, STONE, STONE, STONE]);
  expect([room.strays(), imbalance(room.world), bob.replica.stats.snapshots.repair]).toEqual([[], 0, 0]);
});

test('a reloaded page undoes what it did before, and its stroke numbers start afresh', async () => {
  const room = new SimulatedRoom(scene([16, 16, 16]));
  const before = await room.join('ada');
  before.edit(add([0, 0, 0]), 1);
  await room.drain();
  const reloaded = room.admit('reloaded');
  reloaded.drop();
  reloaded.identity.player = before.identity.player;
  reloaded.connect();
  reloaded.edit(remove([0, 0, 0]), 1);
  await room.drain();
  expect([before.replica.history.undo, reloaded.replica.history.undo]).toEqual([2, 2]);
  reloaded.edit({ tool: 'undo' });
  await room.drain();
  expect(entryAt(before.world, [0, 0, 0])).toBe(STONE);
});

test('an undo that is sent again after a lost answer applies once', async () => {
  const room = new SimulatedRoom(scene([16, 16, 16]));
  const ada = await room.join('ada');
  for (const x of [0, 1]) ada.edit(add([x, 0, 0]));
  await room.drain();
  ada.frozen = true;
  const receipt = ada.edit({ tool: 'undo' });
  await room.until(() => entryAt(room.world, [1, 0, 0]) === null);
  ada.drop();
  ada.frozen = false;
  ada.connect();
  await room.drain();
  expect([receipt.status, ada.replica.history]).toEqual(['stored', { undo: 1, redo: 1 }]);
});

test('every tool reaches a replica that only watches, and comes out of the log the same', async () => {
  const random = seededRandom(1);
  const room = new SimulatedRoom(randomSandyWorld(1, [36, 16, 16]));
  const [ada, watcher] = [await room.join('ada'), await room.join('watcher')];
  watcher.replica.send([ToServer.Watch]);
  await room.until(() => watcher.replica.watching);
  const untried = new Set<string>(RANDOM_TOOLS);
  while (untried.size > 0) {
    const command = randomCommand(random, room.world, ada.identity.player);
    const receipt = ada.edit(command);
    await room.until(() => receipt.status === 'stored');
    untried.delete(command.tool);
    expect(watcher.world.landHashes(), command.tool).toEqual(room.world.landHashes());
  }
  expect([watcher.replica.watching, watcher.replica.stats.snapshots.repair]).toEqual([true, 0]);

  // The log ends at its last edit, so the water must stand still from there on.
  ada.edit(configure({ speed: 0 }));
  await room.until(() => room.world.settings.speed === 0);
  const stateOf = ({ world }: SimulatedRoom) => [sharedState(world), pack(world.history.stored())];
  const before = stateOf(room);
  expect(room.journal.load().snapshot.seq).toBe(0);
  room.crash();
  expect(stateOf(room)).toEqual(before);
});

test('play goes on during a save, which holds the world as it was when it began', async () => {
  const room = new SimulatedRoom(randomCaveWorld(3, [70, 20, 70]));
  const ada = await room.join('ada');
  await room.tick(5);
  const random = seededRandom(3);
  const tick = room.world.tick;
  // The capture is one turn. In the encoding that follows, each tile takes a frame, and each frame brings an edit.
  async function playBetweenYields<Result>(task: Task<Result>): Promise<Result> {
    for (let step = task.next(); ; step = task.next()) {
      if (step.done) return step.value;
      ada.edit(randomCommand(random, room.world, ada.identity.player));
      await room.tick();
    }
  }
  const { run } = room;
  vi.spyOn(room, 'run').mockImplementationOnce(run).mockImplementationOnce(playBetweenYields);
  await room.authority.save();
  await room.drain();

  const before = room.world;
  const { snapshot, log } = room.journal.load();
  expect([snapshot.image.header.tick, log.length > 10]).toEqual([tick, true]);
  room.crash();
  room.world.step(before.tick - room.world.tick);
  expect(sharedState(room.world)).toEqual(sharedState(before));
});
