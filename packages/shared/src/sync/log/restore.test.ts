import { expect, test } from 'vitest';
import { entryAt } from '../../testing/cells';
import { sandAt, sandImbalance, evenSandScene } from '../../testing/sand-scenes';
import { add, configure, depthsAt, flood, imbalance, remove, scene } from '../../testing/scenes';
import { SimulatedRoom } from '../../testing/simulated-room';
import { openImage } from '../../world/image';
import { hashOf } from '../../world/world';
import { recover } from './recovery';
import { freshSnapshot, restoreSnapshot } from './restore';

/** A lake behind a dam at x = 8, and a checkpoint of that. Then the dam is cut, and a pillar built in the lake. */
async function breached() {
  const room = new SimulatedRoom(
    scene([16, 16, 16], add([8, 0, 0], [8, 7, 15]), flood([0, 0, 0], [7, 3, 15])),
  );
  const ada = await room.join('ada');
  const [checkpoint, hash] = [room.journal.load(), hashOf(room.world)];
  for (const command of [
    remove([8, 0, 4], [8, 7, 6]),
    add([2, 0, 2], [2, 1, 2]),
    configure({ evaporation: 200 }),
  ])
    ada.edit(command);
  await room.tick(60);
  const restore = async (what: 'all' | 'water') => {
    await room.journal.save(restoreSnapshot(room.journal.load(), checkpoint, what));
    room.crash();
  };
  return { room, ada, checkpoint, hash, restore };
}

test('a checkpoint comes back bit for bit', async () => {
  const { room, hash, restore } = await breached();
  await restore('all');
  expect([hashOf(room.world), imbalance(room.world)]).toEqual([hash, 0]);
});

test('restoring only the water keeps what was built since, which can still be undone', async () => {
  const { room, ada, restore } = await breached();
  await room.authority.save();
  await restore('water');
  const { world } = room;
  expect([entryAt(world, [8, 0, 5]), entryAt(world, [2, 1, 2]), world.settings.evaporation]).toEqual([
    null,
    0x8a8f98,
    200,
  ]);
  expect([depthsAt(world, 0, 0), depthsAt(world, 12, 5), depthsAt(world, 2, 2)]).toEqual([[4], [0], [4]]);
  expect([world.water.volume(), imbalance(world)]).toEqual([8 * 16 * 4 * 65536, 0]);
  expect(world.history.depthOf(ada.identity.player).undo).toBe(2);
});

test('a world whose log cannot be replayed can still be restored whole', async () => {
  const { room, checkpoint, hash } = await breached();
  const current = room.journal.load();
  current.log[0].edits[0].command = { tool: 'add' } as never;
  expect(() => recover(current)).toThrow(TypeError);
  const { seq, era, image } = restoreSnapshot(current, checkpoint, 'all');
  expect([hashOf(openImage(image).world), era, seq]).toEqual([hash, 1, current.log.at(-1)!.seq + 1]);
});

test('a page that slept through a restore brings nothing back, and is told', async () => {
  const { room, ada, restore } = await breached();
  ada.frozen = true;
  const stored = ada.edit(add([12, 9, 12]));
  await room.tick(3);
  ada.drop();
  const unsent = ada.edit(add([13, 9, 13]));
  await restore('all');
  ada.frozen = false;
  ada.connect();
  await room.drain();
  const later = ada.edit(add([14, 9, 14]));
  await room.drain();
  expect([stored.status, unsent.status, later.status]).toEqual([
    'stored',
    expect.stringContaining('was restored'),
    'stored',
  ]);
  expect([12, 13, 14].map((i) => entryAt(ada.world, [i, 9, i]))).toEqual([null, null, 0x8a8f98]);
});

test('edits that waited through a restore of the water are stored, each once', async () => {
  const { room, ada, restore } = await breached();
  ada.frozen = true;
  const unanswered = ada.edit(add([12, 9, 12]));
  await room.tick(3);
  ada.drop();
  const unsent = ada.edit(add([13, 9, 13]));
  await restore('water');
  ada.frozen = false;
  ada.connect();
  await room.drain();
  expect([unanswered.status, unsent.status]).toEqual(['stored', 'stored']);
  expect([12, 13].map((i) => entryAt(room.world, [i, 9, i]))).toEqual([0x8a8f98, 0x8a8f98]);
  expect([room.world.history.depthOf(ada.identity.player).undo, room.strays()]).toEqual([4, []]);
});

test.each([true, false])(
  'edits that waited through a whole restore are held until their player answers %s',
  async (resend) => {
    const { room, ada, restore } = await breached();
    const questions = [];
    ada.replica.outbox.askToResend = (count) => new Promise((answer) => questions.push({ count, answer }));
    ada.drop();
    const [undo, waiting] = [ada.edit({ tool: 'undo' }), ada.edit(add([13, 9, 13]))];
    // A later restore of the water must not hide that the land went back.
    await restore('all');
    await restore('water');
    ada.connect();
    await room.until(() => questions.length > 0);
    const later = ada.edit(add([14, 9, 14]));
    ada.drop();
    ada.connect();
    await room.tick(10);
    expect([questions.map(({ count }) => count), waiting.status, later.status]).toEqual([
      [1],
      'waiting',
      'waiting',
    ]);

    questions[0].answer(resend);
    await room.drain();
    const leftOut = expect.stringContaining('left out');
    expect([undo.status, waiting.status, later.status]).toEqual([
      leftOut,
      resend ? 'stored' : leftOut,
      'stored',
    ]);
    expect([13, 14].map((i) => entryAt(room.world, [i, 9, i]))).toEqual([resend ? 0x8a8f98 : null, 0x8a8f98]);
  },
);

test('a page whose stored edits the server has forgotten, as after a backup is put back, sends no more of them', async () => {
  const room = new SimulatedRoom(scene([16, 16, 16]));
  const ada = await room.join('ada');
  const backup = room.journal.load().snapshot;
  ada.edit(add([0, 0, 0]));
  await room.drain();
  ada.drop();
  const receipt = ada.edit(add([1, 0, 0]));
  await room.journal.save({ ...backup, seq: room.authority.timeline.seq });
  room.crash();
  ada.connect();
  await room.drain();
  expect(receipt.status).toContain('was restored');
});

test('a restore is reported once to each player who knew the world before it, and to no newcomer', async () => {
  const { room, ada, checkpoint } = await breached();
  const current = room.journal.load();
  const lastRestore = { epoch: current.epoch, what: 'water', by: 'owner' } as const;
  await room.journal.save({ ...restoreSnapshot(current, checkpoint, 'water'), lastRestore });
  room.crash();
  // The world is saved and loaded again before Ada is back.
  const bob = await room.join('bob');
  await room.tick(5);
  await room.authority.save();
  for (let restart = 0; restart < 2; restart++) {
    room.crash();
    for (const player of [ada, bob]) player.connect();
    await room.drain();
  }
  expect([ada.restores, bob.restores]).toEqual([[lastRestore], []]);
});

test('a copy has the world, and nothing of who made it', async () => {
  const { room } = await breached();
  await room.authority.save();
  const { image, ...rest } = freshSnapshot(room.journal.load());
  expect([hashOf(openImage(image).world), rest]).toEqual([hashOf(room.world), { seq: 0, counters: [] }]);
});

test('sand comes back with a whole checkpoint, and stays as it is when only the water does', async () => {
  const room = new SimulatedRoom(evenSandScene(1, configure({ erosion: 0 }), flood([0, 0, 0], [31, 4, 31])));
  const ada = await room.join('ada');
  const checkpoint = room.journal.load();
  ada.edit({ tool: 'sand', at: [9, 3, 9], radius: 3, amount: 1.5 });
  ada.edit({ tool: 'dry' });
  await room.tick(10);
  const restored = (what: 'all' | 'water') => {
    const { world } = openImage(restoreSnapshot(room.journal.load(), checkpoint, what).image);
    return [sandAt(world, 9, 9), depthsAt(world, 9, 9), sandImbalance(world), imbalance(world)];
  };
  expect(restored('all')).toEqual([[1], [2], 0, 0]);
  expect(restored('water')).toEqual([[2.5], [2], 0, 0]);
});
