import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LIMITS } from '../../limits';
import { pack, unpack } from '../../packing';
import { add, scene } from '../../testing/scenes';
import { SimulatedRoom } from '../../testing/simulated-room';
import { MAX_ENTRY } from '../../voxels/palette';
import { hashOf } from '../../world/world';
import { ToClient, ToServer } from '../protocol/protocol';

async function seated() {
  const room = new SimulatedRoom(scene([16, 16, 16]));
  const player = await room.join('ada');
  await room.tick(3);
  const { seat, toClient } = player.connection!;
  const answersTo = (bytes: Uint8Array) => {
    seat.receive(bytes);
    return toClient.splice(0).map((message) => unpack(message.bytes));
  };
  return { room, player, seat, answersTo };
}

const edit = (command: unknown, counter = 1) => pack([ToServer.Edit, counter, 1, command]);
const STAMP = { tool: 'stamp', at: [0, 0, 0], size: [1, 1, 1], palette: [0], cells: new Uint8Array(1) };

test.each<[string, Uint8Array, number | null, RegExp]>([
  ['no bytes', new Uint8Array(0), null, /not msgpack/],
  ['a message cut short', Uint8Array.of(0x93, 1), null, /not msgpack/],
  ['a huge declared array', Uint8Array.of(0xdd, 0xff, 0xff, 0xff, 0xff), null, /not msgpack/],
  ['deep nesting', new Uint8Array(60_000).fill(0x91), null, /not msgpack/],
  ['too many bytes', new Uint8Array(65_537), null, /65,537 bytes; the limit is 65,536/],
  ['no array', pack({ tool: 'add' }), null, /Bad message/],
  ['an unknown type', pack([99]), null, /Bad message/],
  ['a cursor that is no number', pack([ToServer.Cursor, [0, 0, NaN, 0, 0, 1]]), null, /Bad message/],
  ['a name with a control character', pack([ToServer.Rename, 'a\u001b[2J', 0]), null, /control characters/],
  ['an edit numbered 0', edit([8, 1, 1, 1, 1], 0), null, /Bad message/],
  ['an unknown tool', edit([40, 1, 1, 1, 1]), 1, /Bad edit. tool/],
  ['a tool with high bits', edit([2 ** 32 + 8, 1, 1, 1, 1]), 1, /Bad edit/],
  ['a sphere with spare numbers', edit([8, 1, 1, 1, 1, 1, 1]), 1, /Bad edit/],
  ['a box with too few numbers', edit([9, 1, 1, 1, 1]), 1, /Bad edit. shape/],
  ['a negative radius', edit([8, 1, 1, 1, -4]), 1, /Bad edit. shape/],
  ['a radius over the limit', edit([8, 1, 1, 1, 257 * 257]), 1, /Bad edit. shape/],
  ['an unknown kind of ground', edit([0, MAX_ENTRY + 1, 1, 1, 1, 1]), 1, /Bad edit/],
  [
    'a material with no name',
    edit({ tool: 'fill', at: [1, 1, 1], color: '#fff', material: 'fur' }),
    1,
    /material/,
  ],
  ['a cylinder of no height', edit([10, 1, 1, 1, 4, 0]), 1, /Bad edit. shape/],
  ['a line with no radius', edit([11, 1, 1, 1, 2, 2, 2]), 1, /Bad edit. shape/],
  ['a hill of no layers', edit([24, 1, 1, 1, 4, 0]), 1, /Bad edit. amount/],
  ['a hill too wide', edit([24, 1, 1, 1, 65 * 65, 1]), 1, /Bad edit. radius/],
  ['a stamp too large', edit({ ...STAMP, size: [33, 1, 1] }), 1, /Bad edit. size/],
  ['a stamp whose cells are text', edit({ ...STAMP, cells: 'abc' }), 1, /Bad edit. cells/],
  [
    'a stamp of an unknown kind of ground',
    edit({ ...STAMP, palette: [MAX_ENTRY + 1] }),
    1,
    /Bad edit. palette/,
  ],
  ['a new colour for air', edit({ tool: 'recolor', voxel: 0, color: '#fff' }), 1, /Bad edit. voxel/],
  ['a cursor too large', pack([ToServer.Cursor, [0, 0, 1, 1, 1, 257 * 257]]), null, /Bad cursor. shape/],
  ['a cursor of no colour', pack([ToServer.Cursor, [0, -1, 1, 1, 1, 4]]), null, /Bad cursor. color/],
  ['a name with a colour of 25 bits', pack([ToServer.Rename, 'ada', 1 << 24]), null, /Bad message/],
  ['a blank line of chat', pack([ToServer.Say, '  ']), null, /cannot be empty/],
  ['a long line of chat', pack([ToServer.Say, 'я'.repeat(501)]), null, /at most 500 characters/],
  ['chat with a control character', pack([ToServer.Say, 'a\u001b[2J']), null, /control characters/],
  ['a ping between cells', pack([ToServer.Ping, [0.5, 0, 0]]), null, /Bad message/],
  ['a drop of paint', pack([ToServer.Drop, ['paint', 0, 1, [[1, 1, 1]]]]), null, /"dye"\|"floats"/],
  ['a drop too wide', pack([ToServer.Drop, ['dye', 0, 9, [[1, 1, 1]]]]), null, /Bad message.*<=8/],
  [
    'a drop of too many spots',
    pack([ToServer.Drop, ['dye', 0, 1, Array(49).fill([1, 1, 1])]]),
    null,
    /48 spots/,
  ],
  ['a setting out of range', edit({ tool: 'configure', settings: { inertia: 257 } }), 1, /settings.inertia/],
  ['an unknown setting', edit({ tool: 'configure', settings: { gravity: 1 } }), 1, /gravity/],
])('a seat answers %s with the reason', async (_, bytes, counter, reason) => {
  const { answersTo, seat } = await seated();
  expect(answersTo(bytes)).toEqual([[ToClient.Refused, counter, expect.stringMatching(reason)]]);
  expect(seat.waiting).toEqual([]);
});

test('no bytes and no values from one player harm the room', async () => {
  const { room, seat } = await seated();
  const before = hashOf(room.world);
  const value = fc.oneof(
    fc.integer({ min: -2, max: 300 }),
    fc.array(fc.nat(), { maxLength: 4 }),
    fc.jsonValue(),
  );
  const plausible = fc
    .tuple(fc.integer({ min: 1, max: 9 }), fc.array(value, { maxLength: 3 }))
    .map(([type, rest]) => pack([type, ...rest]));
  fc.assert(
    fc.property(fc.oneof(fc.uint8Array(), plausible), (bytes) => {
      room.nowMs += 1000;
      seat.receive(bytes);
      return !seat.hasLeft;
    }),
    { seed: 1, numRuns: 1500 },
  );
  expect(hashOf(room.world)).toBe(before);
  const receipt = (await room.join('bob')).edit(add([1, 1, 1]));
  await room.until(() => receipt.status === 'stored');
});

test('a msgpack record from one message does not change how the next is read', async () => {
  const { answersTo, seat } = await seated();
  // Defines record 0x40 with the one key "a". In plain msgpack that byte is the number 64.
  answersTo(Uint8Array.of(0xd4, 0x72, 0x40, 0x91, 0xa1, 0x61, 1));
  expect(answersTo(pack([ToServer.Focus, 64, 64]))).toEqual([]);
  expect(seat.stream.focus).toEqual([64, 64]);
});

test('edits past the limit are refused and do not queue', async () => {
  const { answersTo, seat } = await seated();
  for (let counter = 1; counter <= LIMITS.waitingEdits; counter++) answersTo(edit([8, 1, 1, 1, 1], counter));
  expect(answersTo(edit([8, 1, 1, 1, 1], 500))).toEqual([
    [ToClient.Refused, 500, expect.stringMatching(/Too many edits/)],
  ]);
  expect(seat.waiting).toHaveLength(LIMITS.waitingEdits);
});

test('a flood of messages ends the connection', async () => {
  const { room, player, seat, answersTo } = await seated();
  room.nowMs += 2000;
  const focus = pack([ToServer.Focus, 1, 1]);
  for (let i = 0; i < LIMITS.messagesPerSecond; i++) seat.receive(focus);
  expect(player.connection).not.toBeNull();
  expect(answersTo(focus)).toEqual([[ToClient.Refused, null, expect.stringMatching(/Too many messages/)]]);
  expect(player.connection).toBeNull();
});

test('a few messages that are slow to check end the connection', async () => {
  const { seat } = await seated();
  const nulls = new Array(2048).fill(null);
  const isCutOff = Array.from(
    { length: 4 },
    () => (seat.receive(pack([ToServer.RepairRequest, 1, nulls, nulls])), seat.hasLeft),
  );
  expect(isCutOff).toEqual([false, false, false, true]);
});

test('players see who is there and where they point, but no secret and no sender', async () => {
  const { room, player } = await seated();
  const cursor = { shape: { cylinder: [1, 2, 3], radius: 4, height: 5 }, color: 0xc0ffee } as const;
  player.replica.point(cursor);
  player.replica.send([ToServer.Rename, 'Ada', 0x123456]);
  await room.tick(6);
  const late = await room.join('bob');
  await room.tick(3);
  expect(late.roster).toEqual([
    { seat: 0, id: 'player-ada', role: 'edit', name: 'Ada', color: 0x123456 },
    { seat: 1, id: 'player-bob', role: 'edit', name: 'bob', color: 0x3e8ef7 },
  ]);
  expect(late.cursors.get(0)).toEqual(cursor);
  player.drop();
  await room.tick(3);
  expect(late.roster).toEqual([{ seat: 1, id: 'player-bob', role: 'edit', name: 'bob', color: 0x3e8ef7 }]);
});
