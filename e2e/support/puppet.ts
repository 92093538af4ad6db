/** A player with no page, whose pose a test sets. */
import { randomUUID } from 'node:crypto';
import type { Pose } from '@spillway/shared/sync/poses/pose';
import { PoseSender } from '@spillway/shared/sync/poses/pose-sender';
import { ToServer } from '@spillway/shared/sync/protocol/protocol';
import { Connection } from '@spillway/shared/sync/replica/connection';
import { Replica } from '@spillway/shared/sync/replica/replica';
import { SimdWater } from '@spillway/shared/water/simd-water';
import { NODE_PLATFORM } from '../../packages/server/src/api/player';

export async function connectPuppet(link: string, name: string, pose: Pose) {
  /** The latest pose of each other seat. */
  const seen = new Map<number, Pose | undefined>();
  const replica = new Replica((slots) => new SimdWater(slots), {
    pose: (seat, sample) => seen.set(seat, sample?.pose),
  });
  const identity = { player: randomUUID(), sender: randomUUID(), name };
  const connection = new Connection(link, identity, replica, NODE_PLATFORM);
  const sender = new PoseSender((record) => replica.send([ToServer.Pose, record]));
  await connection.open();
  const timer = setInterval(
    () => replica.world && sender.update(replica.world, puppet.pose, performance.now()),
    20,
  );
  const puppet = {
    pose,
    seen,
    gather: () => replica.send([ToServer.Gather]),
    close() {
      clearInterval(timer);
      return connection.close();
    },
  };
  return puppet;
}
