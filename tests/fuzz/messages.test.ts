/** Malformed messages over real sockets, at a server that an honest player is using. */
import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { Protocol } from '@colyseus/core';
import { LIMITS } from '@spillway/shared/limits';
import { seededRandom } from '@spillway/shared/mix';
import { pack } from '@spillway/shared/packing';
import { messageCostOf } from '@spillway/shared/sync/authority/seat';
import { packPose, parsePose } from '@spillway/shared/sync/poses/records';
import {
  parseMessage,
  parsePackedCommand,
  parsePackedCursor,
} from '@spillway/shared/sync/protocol/message-schema';
import { packCommand } from '@spillway/shared/sync/protocol/packed';
import { CHANNEL, ToServer } from '@spillway/shared/sync/protocol/protocol';
import { randomCommand } from '@spillway/shared/testing/random-commands';
import { anyOf, randomInteger } from '@spillway/shared/testing/random-edits';
import { randomCaveWorld } from '@spillway/shared/testing/random-worlds';
import { expect, onTestFinished, test, vi } from 'vitest';
import { testPlayer, testServer, until } from '../../packages/server/src/testing/fixtures';
import { joinRaw, type RawClient } from '../../packages/server/src/testing/raw-client';

const [SOCKETS, MESSAGES_PER_SOCKET] = [200, 100];
const random = seededRandom(1);
const sampleWorld = randomCaveWorld(1, [16, 16, 16]);

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc') as () => void;

const ODD_VALUES = [
  ...[null, undefined, true, NaN, -Infinity, -1, 0.5, 2 ** 31, 2 ** 53, 1e300, 2n ** 63n],
  ...['', '__proto__', '<img src=x onerror=alert(1)>', '\0', '\ud800', 'x'.repeat(5000)],
  ...[[], {}, [[[[[]]]]], new Array(3000).fill(0), new Uint8Array(9), new Date(0), new Set([1]), /x/],
  JSON.parse('{"__proto__": {"tool": "dry"}, "constructor": 1}'),
];

const randomBytes = (length: number) => Uint8Array.from({ length }, () => randomInteger(random, 0, 255));

function validMessage(counter: number): unknown[] {
  const command = randomCommand(random, sampleWorld);
  const pose = { stance: 'standing', position: [8, 8, 8], heading: 1, pitch: 0 } as const;
  return anyOf<unknown[]>(random, [
    [ToServer.Edit, counter, 1, command],
    [ToServer.Edit, counter, 1, packCommand(command)],
    [ToServer.Edit, counter, 1, { ...command, slice: { spots: [0], isFirst: false } }],
    [ToServer.RepairRequest, 3, [1, 2], [3]],
    [ToServer.Cursor, [0, 0, 1, 1, 1, 4]],
    [ToServer.Pose, packPose({ pose, clockMs: counter, isResting: false, teleports: 0 })],
    [ToServer.Pose, randomBytes(anyOf(random, [0, 1, 12, 16]))],
    [ToServer.Follow, 1],
    [ToServer.Rename, 'Ada', 0],
    [ToServer.Ping, [1, 1, 1]],
    [ToServer.Board, 'Boat 1'],
    [ToServer.Steer, 4, -4],
    [ToServer.Drop, ['dye', 0, 1, [[8, 8, 8]]]],
    [anyOf(random, Object.values(ToServer)), 1, 1],
  ]);
}

/** Returns a copy in which one value, at any depth, is replaced by an odd one. */
function mutate(value: unknown): unknown {
  const keys = value && typeof value === 'object' && !ArrayBuffer.isView(value) ? Object.keys(value) : [];
  if (keys.length === 0 || random() < 0.1) return anyOf(random, ODD_VALUES);
  const key = anyOf(random, keys);
  return Object.assign(structuredClone(value), { [key]: mutate(value[key]) });
}

const MUTATORS: ((message: unknown[]) => Uint8Array)[] = [
  (message) => pack(mutate(message)),
  (message) => pack(mutate(message)),
  // Most messages that this leaves whole are well formed, and are not sent.
  (message) => pack(message),
  (message) => pack(message).map((byte) => (random() < 0.1 ? randomInteger(random, 0, 255) : byte)),
  (message) => pack(message).subarray(0, randomInteger(random, 0, 12)),
  () => randomBytes(randomInteger(random, 0, 200)),
  // Headers that declare gigabytes, one inside the other, and msgpackr's own extensions.
  () =>
    Uint8Array.from({ length: 100 }, (_, i) => (i % 5 ? 255 : anyOf(random, [0xdd, 0xdf, 0xdb, 0xc6, 0xc9]))),
  () => Uint8Array.of(anyOf(random, [0xd4, 0xd5, 0xd6, 0xc7]), ...randomBytes(20)),
  // Arrays within arrays. Those that are thousands deep take milliseconds each to refuse, so most are shallower.
  () => new Uint8Array(randomInteger(random, 1, random() < 1 / 8 ? 9000 : 200)).fill(0x91),
];

function isWellFormed(bytes: Uint8Array): boolean {
  try {
    const message = parseMessage(bytes);
    if (message[0] === ToServer.Edit) parsePackedCommand(message[3]);
    if (message[0] === ToServer.Cursor) parsePackedCursor(message[1]);
    if (message[0] === ToServer.Pose) parsePose(message[1], sampleWorld.grid);
    return true;
  } catch {
    return false;
  }
}

function malformed(counter: number): Uint8Array {
  for (;;) {
    const bytes = anyOf(random, MUTATORS)(validMessage(counter));
    if (!isWellFormed(bytes)) return bytes;
  }
}

/** Sends the messages as fast as the rate limit allows, so that the server reads every one. */
async function sendAll({ room, refusals, closed }: RawClient, messages: Uint8Array[]): Promise<void> {
  let spent = 0;
  for (const [sent, bytes] of messages.entries()) {
    if ((spent += 1 + messageCostOf(bytes)) > LIMITS.messagesPerSecond - 10) {
      await until(() => refusals.length >= sent);
      await sleep(1010);
      spent = 1 + messageCostOf(bytes);
    }
    room.sendBytes(CHANNEL, bytes);
  }
  await until(() => refusals.length >= messages.length);
  expect(refusals.filter((reason) => /^(Bad|That message is)/.test(reason))).toHaveLength(messages.length);
  // The last message is of a kind that Colyseus itself would decode.
  room.connection.send(Uint8Array.of(Protocol.ROOM_DATA, ...messages[0]));
  expect(await closed).toBe(Protocol.WS_CLOSE_WITH_ERROR);
}

function liveBytes(): number {
  collectGarbage();
  collectGarbage();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

test(`${5 * SOCKETS * MESSAGES_PER_SOCKET} malformed messages are each answered, change nothing, and leave no memory behind`, async () => {
  // Colyseus's client warns of each socket that the server closes.
  const warnings = vi.spyOn(console, 'warn').mockImplementation(() => undefined);
  onTestFinished(() => warnings.mockRestore());
  // The world runs on this thread, as only this thread's live memory can be measured.
  const server = await testServer({ threads: 0 });
  const link = await server.createWorld({ size: [16, 16, 16], terrain: 'empty' });
  const honest = await testPlayer(link);
  const hash = honest.world.hash();
  const memory: number[] = [];

  for (let fifth = 0; fifth < 5; fifth++) {
    // The messages are made before any is sent, so that they depend on the seed alone.
    const batches = Array.from({ length: SOCKETS }, () =>
      Array.from({ length: MESSAGES_PER_SOCKET }, (_, i) => malformed(i + 1)),
    );
    // All clients join first, since a seat could expire while a slow machine reads the others' messages.
    const clients = await Promise.all(batches.map(() => joinRaw(link)));
    await Promise.all(clients.splice(0).map((client) => sendAll(client, batches.pop()!)));
    memory.push(liveBytes() / 1024 / 1024);
  }

  console.log(`Live memory after each fifth, in MB: ${memory.map((each) => each.toFixed(1)).join(', ')}`);
  expect(memory[4] - memory[0]).toBeLessThan(4);
  expect(honest.world.hash()).toBe(hash);
  await honest.edit({ tool: 'add', shape: { sphere: [1, 1, 1], radius: 0 }, color: '#c33' });
  expect(honest.world.voxel(1, 1, 1)).toBe('#cc3333');
}, 900_000);
