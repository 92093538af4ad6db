import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from '@spillway/shared/edits/command';
import { Connection } from '@spillway/shared/sync/replica/connection';
import { Replica } from '@spillway/shared/sync/replica/replica';
import type { WaterBackend } from '@spillway/shared/water/backend';
import { NODE_PLATFORM } from '../../packages/server/src/api/player';
import { withHost } from '../host';

/** One machine cannot step a class's water, so a pupil's replica loads all that it is sent, and never steps it. */
export const STILL_WATER: WaterBackend = {
  sand: new Int32Array(0),
  hasSand: false,
  configure: () => undefined,
  setCoriolis: () => undefined,
  setRestLevels: () => undefined,
  write: () => undefined,
  setFeeds: () => undefined,
  setPipes: () => undefined,
  feed: () => undefined,
  dry: () => undefined,
  step: () => undefined,
  hashTiles: () => new Promise(() => undefined),
  idle: () => Promise.resolve(),
};

export async function join(link: URL, replica: Replica): Promise<Connection> {
  const identity = { player: randomUUID(), sender: randomUUID(), name: 'Pupil' };
  const connection = new Connection(link.href, identity, replica, NODE_PLATFORM);
  await connection.open();
  while (replica.stats.snapshots.join === 0) await sleep(10);
  return connection;
}

/** Serves a new world in which a shower has wetted all the land, and a light rain keeps every tile awake. */
export function withRainyWorld<Result>(
  world: string[],
  use: (link: URL, edit: (command: Command) => Promise<void>) => Promise<Result>,
): Promise<Result> {
  return withHost(world, async ({ link }) => {
    // The teacher stays connected, because an empty room does not tick.
    const teacher = new Replica(() => STILL_WATER);
    const connection = await join(link, teacher);
    const edit = (command: Command): Promise<void> => teacher.outbox.add(command);
    await edit({ tool: 'configure', settings: { rain: 256 } });
    await sleep(1000);
    await edit({ tool: 'configure', settings: { rain: 16 } });
    const result = await use(link, edit);
    await connection.close();
    return result;
  });
}
