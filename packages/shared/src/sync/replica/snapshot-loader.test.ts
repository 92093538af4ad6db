import { expect, test } from 'vitest';
import { unpack } from '../../packing';
import { flood, scene } from '../../testing/scenes';
import { type SimulatedPlayer, SimulatedRoom } from '../../testing/simulated-room';
import { takeImage } from '../../world/image';
import { createSimulation } from '../../world/simulation';
import { hashOf } from '../../world/world';
import {
  type ServerMessage,
  type SnapshotHead,
  type TileBytes,
  ToClient,
  ToServer,
} from '../protocol/protocol';
import { SnapshotLoader } from './snapshot-loader';

test('water shows once the tiles beside it have come, and ends up as it was sent', () => {
  const world = scene([128, 16, 16], flood([0, 0, 0], [30, 9, 15]));
  world.step(120);
  const { header, land, water } = takeImage(world);
  const copy = createSimulation(header.charter);
  copy.restore(header);
  const loader = new SnapshotLoader(copy, { tileCount: 4 } as SnapshotHead);
  const wetAfter = (tile: number): boolean => {
    loader.load([[tile, land[tile], water[tile]]]);
    return copy.water.volume() > 0;
  };
  expect([0, 3, 1, 2].map(wetAfter)).toEqual([false, false, true, true]);
  expect(loader.isComplete).toBe(true);
  expect(hashOf(copy)).toBe(hashOf(world));
});

/** 12 × 12 tiles, which is more than is sent at once. */
const wideRoom = () => new SimulatedRoom(scene([384, 16, 384]));

function tilesOnTheWay({ connection }: SimulatedPlayer): number[] {
  return connection!.toClient
    .map(({ bytes }) => unpack(bytes) as ServerMessage)
    .flatMap((message): TileBytes[] => (message[0] === ToClient.Tiles ? message[1] : []))
    .map(([tile]) => tile);
}

test('a large join starts where the replica looks, and follows it when it looks elsewhere', async () => {
  const room = wideRoom();
  const player = room.admit('ann');
  expect(tilesOnTheWay(player)).toEqual([]);
  player.replica.send([ToServer.Focus, 0, 0]);
  await player.deliver();
  expect(tilesOnTheWay(player)[0]).toBe(0);
  player.replica.send([ToServer.Focus, 383, 383]);
  await player.deliver();
  expect(tilesOnTheWay(player)[0]).toBe(143);
  await room.until(() => player.replica.stats.snapshots.join === 1);
  expect(room.strays()).toEqual([]);
});

test('a replica that holds its tiles gets one window of them until it releases the hold', async () => {
  const room = wideRoom();
  const player = room.admit('ann');
  await player.deliver();
  let release = (): void => undefined;
  player.replica.tileHold = new Promise((resolve) => (release = resolve));
  await room.tick(20);
  expect([player.replica.stats.snapshots.join, tilesOnTheWay(player)]).toEqual([0, []]);
  release();
  await room.until(() => player.replica.stats.snapshots.join === 1, 20);
});
