import { expect, test } from 'vitest';
import { LIMITS } from '../../limits';
import { unpack } from '../../packing';
import type { Vec3 } from '../../vector';
import { BATCH_EVERY, PRESENCE_ACK_EVERY } from '../protocol/protocol';
import { BATCH_WINDOW, PresenceRelay } from './presence-relay';
import { packPose, type PresenceRecord, recordsOf } from './records';

/** A relay whose players stand in a row, one voxel apart. Only what the player in seat 0 is sent is read. */
function row(players: number) {
  const relay = new PresenceRelay();
  const batches: { bytes: number; records: PresenceRecord[] }[] = [];
  const link = { acknowledges: true };
  const pose = (seat: number, z: number) => {
    const position: Vec3 = [seat, 0, z];
    const sample = { clockMs: 0, isResting: false, teleports: 0 };
    const record = packPose({ ...sample, pose: { stance: 'standing', position, heading: 0, pitch: 0 } });
    relay.setPose(seat, { record, point: position, isBody: true, isTeleport: false });
  };
  const receive = (bytes: Uint8Array) => {
    const [, batch] = unpack(bytes) as [number, Uint8Array];
    batches.push({ bytes: batch.length, records: [...recordsOf(batch, () => [])] });
    if (link.acknowledges && batches.length % PRESENCE_ACK_EVERY === 0) relay.acknowledge(0);
  };
  for (let seat = 0; seat < players; seat++) {
    relay.join(seat, seat === 0 ? receive : () => undefined);
    pose(seat, 0);
  }
  /** Runs for some batches, while the players in the first `walkers` seats walk. Returns how often each seat was sent. */
  const run = (count: number, walkers = 0) => {
    const first = batches.length;
    for (let i = 0; i < count; i++) {
      for (let seat = 0; seat < walkers; seat++) pose(seat, i / 32);
      for (let tick = 0; tick < BATCH_EVERY; tick++) {
        relay.tick();
        for (let seat = 0; seat < players; seat++) relay.sendBatch(seat);
      }
    }
    const times = new Array<number>(players).fill(0);
    for (const { records } of batches.slice(first)) for (const { seat } of records) times[seat]++;
    return times;
  };
  return { relay, batches, link, pose, run };
}

test('each of 31 walkers is in every batch of the others, and never in their own', () => {
  expect(row(31).run(20, 31)).toEqual([0, ...new Array(30).fill(20)]);
});

test('in a crowd the nearest and the followed are in every batch, and the far ones take turns', () => {
  const { relay, batches, run } = row(1000);
  run(50);
  const times = run(60, 200);
  expect(times.slice(1, 13)).toEqual(new Array(12).fill(60));
  expect(Math.min(...times.slice(13, 33))).toBeGreaterThanOrEqual(30);
  expect(Math.min(...times.slice(33, 200))).toBeGreaterThanOrEqual(1);
  expect(Math.max(...times.slice(33, 200))).toBeLessThanOrEqual(3);

  relay.follow(0, 150);
  expect(run(20, 200)[150]).toBe(20);
  expect(run(10, 200).slice(145, 156)).toEqual(new Array(11).fill(10));
  expect(Math.max(...batches.map(({ bytes }) => bytes))).toBe(LIMITS.pose.batchBytes);
});

test('a newcomer is sent everybody who stands still, once, and then nothing', () => {
  const { run } = row(300);
  expect(run(15)).toEqual([0, ...new Array(299).fill(1)]);
  expect(Math.max(...run(20))).toBe(0);
});

test('the cursors of 32 walkers share the budget, and none is starved', () => {
  const { relay, batches, run } = row(32);
  for (let i = 0; i < 30; i++) {
    for (let seat = 0; seat < 32; seat++) relay.setCursor(seat, [0, 0xc08040, 200, 40, 200 + i, 16]);
    run(1, 32);
  }
  const records = batches.flatMap(({ records }) => records);
  for (let seat = 1; seat < 32; seat++)
    for (const kind of ['cursor', 'sample'])
      expect(
        records.filter((record) => record.seat === seat && kind in record).length,
      ).toBeGreaterThanOrEqual(8);
});

test('a receiver that does not answer is sent one window, and afterwards only the latest', () => {
  const { relay, batches, link, pose, run } = row(3);
  link.acknowledges = false;
  run(100, 3);
  expect(batches).toHaveLength(BATCH_WINDOW);
  pose(1, 9);
  relay.leave(2);
  relay.acknowledge(0);
  run(10);
  expect(batches.slice(BATCH_WINDOW).map(({ records }) => records)).toMatchObject([
    [
      { seat: 1, sample: { pose: { position: [1, 0, 9] } } },
      { seat: 2, sample: null },
    ],
  ]);
});
