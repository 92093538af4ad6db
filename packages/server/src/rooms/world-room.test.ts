import { pack } from '@spillway/shared/packing';
import { Authority } from '@spillway/shared/sync/authority/authority';
import { CHANNEL, ToServer } from '@spillway/shared/sync/protocol/protocol';
import { expect, onTestFinished, test, vi } from 'vitest';
import { SMALL_WORLD, testPlayer, testServer, until } from '../testing/fixtures';
import { joinRaw } from '../testing/raw-client';

async function roomWithBystander() {
  const link = await (await testServer()).createWorld(SMALL_WORLD);
  const bystander = await testPlayer(link);
  async function expectRoomToGoOn() {
    const { added } = bystander.world.ledger;
    await bystander.edit({ tool: 'pour', shape: { sphere: [1, 1, 1], radius: 0 } });
    expect(bystander.world.ledger.added).toBe(added + 1);
  }
  return { link, bystander, expectRoomToGoOn };
}

function silenceErrors() {
  const spy = vi.spyOn(console, 'error').mockImplementation(() => undefined);
  onTestFinished(() => spy.mockRestore());
  return spy;
}

test('malformed, oversized and out-of-range messages each get an error on the same connection', async () => {
  const { link, expectRoomToGoOn } = await roomWithBystander();
  const { room, refusals } = await joinRaw(link);
  const cases: [Uint8Array, RegExp][] = [
    [Uint8Array.of(0x93, 1), /not msgpack/],
    [pack(['edit']), /Bad message/],
    [new Uint8Array(100_000), /100,000 bytes; the limit is 65,536/],
    [pack([ToServer.Edit, 1, 1, [8, 1e9, 0, 0, 1]]), /Bad edit. shape/],
    [pack([ToServer.Edit, 2, 1, [8, 99, 0, 0, 1]]), /outside the world/],
  ];
  for (const [bytes] of cases) room.sendBytes(CHANNEL, bytes);
  await until(() => refusals.length === cases.length);
  expect(refusals).toEqual(cases.map(([, reason]) => expect.stringMatching(reason) as unknown));
  await expectRoomToGoOn();
});

const HUGE_ARRAY = [0xdd, 0x01, 0x00, 0x00, 0x00];

// 13 is the Colyseus code for a msgpack message, 17 for bytes, and 10 for the end of the handshake.
test.each<[string, number[], number]>([
  ['a huge declared array', [13, 0, ...HUGE_ARRAY], 4002],
  ['nested huge arrays', [13, 0, ...Array.from({ length: 20 }, () => HUGE_ARRAY).flat()], 4002],
  ['a type name of 100 characters', [13, 0xd9, 100, ...new Array<number>(100).fill(0x61)], 4002],
  ['bytes under a long type name', [17, 0xd9, 100, ...new Array<number>(100).fill(0x61)], 4002],
  ['bytes of another type', [17, 1, 0], 4002],
  ['an empty frame', [], 4002],
  ['a second handshake', [10], 4002],
  ['far too many bytes', [17, 0, ...new Array<number>(300_000).fill(0)], 1009],
])('a raw frame with %s closes only its own socket', async (_, frame, code) => {
  silenceErrors();
  const { link, expectRoomToGoOn } = await roomWithBystander();
  const { room, closed } = await joinRaw(link);
  room.connection.send(Uint8Array.from(frame));
  expect(await closed).toBe(code);
  await expectRoomToGoOn();
});

test('a world whose tick fails is loaded again, with its stored edits, and its players come back', async () => {
  const errors = silenceErrors();
  const { bystander, expectRoomToGoOn } = await roomWithBystander();
  await expectRoomToGoOn();
  const tick = vi.spyOn(Authority.prototype, 'tick').mockRejectedValueOnce(new Error('out of order'));
  onTestFinished(() => tick.mockRestore());
  await until(() => errors.mock.calls.length > 0);
  expect(errors).toHaveBeenCalledWith(
    expect.stringMatching(/^spillway: A world stopped: out of order \(world [0-9a-f]{16}\)$/),
  );
  await expectRoomToGoOn();
  expect(bystander.world.waterVolume()).toBe(2);
});
