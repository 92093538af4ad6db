import { describe, expect, test } from 'vitest';
import { LIMITS } from '../../limits';
import { pack } from '../../packing';
import { entryAt } from '../../testing/cells';
import { add, configure, flood, imbalance, place, remove, scene } from '../../testing/scenes';
import { SimulatedRoom, TEST_ACCESS } from '../../testing/simulated-room';
import { ONE } from '../../water/units';
import { LostWorld } from '../log/journal';
import { DEFAULT_RULES } from './access';
import { ToServer } from './protocol';

const STONE = 0x8a8f98;

async function classroom() {
  const room = new SimulatedRoom(scene([16, 16, 16], flood([0, 0, 0], [15, 3, 15])));
  const teacher = await room.join('teacher', 0, 'owner');
  return { room, teacher, ada: await room.join('ada'), bob: await room.join('bob') };
}

test('a freeze stops the edits that already wait, spares the owner, and is reported to all', async () => {
  const { room, teacher, ada } = await classroom();
  const early = ada.edit(add([0, 0, 0]));
  await ada.deliver();
  room.setAccess({ name: 'Renamed', rules: { ...DEFAULT_RULES, frozen: true } });
  const own = teacher.edit(configure({ rain: 1 }));
  await room.drain();
  expect([early.status, own.status]).toEqual(['The owner has frozen this world.', 'stored']);
  expect(ada.replica.permissions).toEqual({ name: 'Renamed', role: 'edit', rules: room.access.rules });
  expect(entryAt(room.world, [0, 0, 0])).toBeNull();
});

test('an edit that was stored before a freeze is confirmed when it is sent again, and not refused', async () => {
  const { room, ada } = await classroom();
  ada.frozen = true;
  const receipt = ada.edit(add([0, 0, 0]));
  await room.tick(3);
  ada.drop();
  room.setAccess({ rules: { ...DEFAULT_RULES, frozen: true } });
  ada.frozen = false;
  ada.connect();
  await room.drain();
  expect(receipt.status).toBe('stored');
});

test('a refusal that is lost in a crash does not pass for stored with the next edit', async () => {
  const { room, ada } = await classroom();
  room.setAccess({ rules: { ...DEFAULT_RULES, settingsLocked: true } });
  ada.frozen = true;
  const receipts = [ada.edit(configure({ rain: 1 })), ada.edit(add([0, 0, 0]))];
  await room.tick(3);
  room.crash();
  ada.frozen = false;
  for (const player of room.players) player.connect();
  await room.drain();
  expect(receipts.map(({ status }) => status)).toEqual([
    "Only the owner can change this world's water.",
    'stored',
  ]);
});

test('a lost refusal is remembered while another player is refused a thousand times', async () => {
  const { room, ada, bob } = await classroom();
  room.setAccess({ rules: { ...DEFAULT_RULES, settingsLocked: true } });
  ada.frozen = true;
  const receipts = [ada.edit(configure({ rain: 1 })), ada.edit(add([0, 0, 0]))];
  await room.tick(3);
  ada.drop();
  for (let i = 0; i < 1100; i++) bob.edit({ tool: 'dry' });
  await room.until(() => bob.replica.outbox.commands.length === 0);
  ada.frozen = false;
  ada.connect();
  await room.drain();
  expect(receipts.map(({ status }) => status)).toEqual([
    "Only the owner can change this world's water.",
    'stored',
  ]);
});

test('nothing that a viewer sends is stored, and an edit of theirs is refused each time', async () => {
  const { room, ada } = await classroom();
  const viewer = await room.join('viewer', 0, 'view');
  viewer.frozen = true;
  const receipt = viewer.edit(add([0, 0, 0]));
  viewer.replica.send([ToServer.Edit, 2, 1, 'nonsense']);
  await room.tick(3);
  viewer.drop();
  viewer.frozen = false;
  viewer.connect();
  await room.drain();
  ada.edit(add([1, 0, 0]));
  await room.drain();
  await room.authority.save();
  expect(receipt.status).toMatch(/only for looking/);
  expect(JSON.stringify([room.journal.history, room.journal.load().snapshot.refusals])).not.toMatch(/viewer/);
});

test.each([
  ['a replaced link', { links: { ...TEST_ACCESS.links, edit: 'new' } }, ['teacher']],
  ['a removal', { removed: ['player-ada', 'player-teacher'] }, ['teacher', 'bob']],
])('%s shuts players out, and drops their messages in flight', async (_, changes, left) => {
  const { room, teacher, ada } = await classroom();
  const { seat } = ada.connection!;
  ada.edit(add([0, 0, 0]));
  await ada.deliver();
  room.setAccess(changes);
  seat.receive(pack([ToServer.Say, 'Still here']));
  ada.connect();
  await room.tick(6);
  expect(teacher.roster.map(({ name }) => name)).toEqual(left);
  expect([ada.connection, teacher.chat, entryAt(room.world, [0, 0, 0])]).toEqual([null, [], null]);
});

test('a writer that has lost its world neither confirms nor refuses', async () => {
  const { room, ada } = await classroom();
  room.journal.append = () => Promise.reject(new LostWorld());
  const receipt = ada.edit(add([0, 0, 0]));
  await expect(room.tick(2)).rejects.toThrow(LostWorld);
  await ada.deliver();
  expect(receipt.status).toBe('waiting');
});

describe('taking back a player’s edits', () => {
  const takeBack = { tool: 'takeBack', player: 'player-ada' } as const;

  test('leaves what others made, and the water, and cannot be redone', async () => {
    const { room, teacher, ada, bob } = await classroom();
    bob.edit(add([0, 0, 0], [3, 0, 0]));
    bob.edit(place('kept', { kind: 'gauge', at: [5, 0, 5] }));
    await room.drain();
    ada.edit(remove([0, 0, 0], [1, 0, 0]));
    ada.edit(add([4, 0, 0], [7, 0, 0]));
    ada.edit(place('gone', { kind: 'gauge', at: [6, 0, 6] }));
    await room.drain();
    bob.edit(add([7, 0, 0]));
    await room.drain();

    const receipts = [bob.edit(takeBack), teacher.edit(takeBack)];
    await room.drain();
    receipts.push(ada.edit({ tool: 'redo' }), teacher.edit(takeBack));
    await room.drain();
    expect(receipts.map(({ status }) => status)).toEqual([
      'Only the owner can do that.',
      'stored',
      'You have nothing to redo.',
      expect.stringContaining('nothing that can be taken back'),
    ]);
    const row = Array.from({ length: 8 }, (_, x) => entryAt(bob.world, [x, 0, 0]));
    expect(row).toEqual([STONE, STONE, STONE, STONE, null, null, null, STONE]);
    expect([...bob.world.fixtures.keys()]).toEqual(['kept']);
    expect([room.world.water.volume() / ONE, imbalance(room.world), room.strays()]).toEqual([1024, 0, []]);
  });

  test('reaches strokes that are too old to undo, after a restart too', async () => {
    const { room, teacher, ada, bob } = await classroom();
    const cell = (i: number) => [i & 15, 8, i >> 4] as const;
    for (let i = 0; i < LIMITS.undo.strokesPerPlayer + 40; i++) (i % 10 === 5 ? bob : ada).edit(add(cell(i)));
    await room.drain();
    await room.authority.save();
    room.crash();
    for (const player of room.players) player.connect();
    teacher.edit(takeBack);
    await room.drain();
    const left = Array.from({ length: 256 }, (_, i) => i).filter(
      (i) => entryAt(room.world, cell(i)) !== null,
    );
    expect(left).toEqual(Array.from({ length: 24 }, (_, i) => 10 * i + 5));
  });
});
