import { formatLink } from '@spillway/shared/sync/connection';
import type { Simulation } from '@spillway/shared/world/world';
import { DEFAULTS } from '../server';
import { Store } from '../storage/store';

/** Adds a world to a data folder. Only its link goes to standard output, so that a script can take it. */
export async function keepWorld(world: Simulation, data: string): Promise<void> {
  const store = await Store.open(data);
  try {
    const origin = (await store.lastOrigin()) ?? `http://localhost:${DEFAULTS.port}`;
    console.log(formatLink(origin, await store.add(world)));
    console.error(
      `Made a world of ${world.grid.size.join(' × ')} voxels. The link opens while Spillway serves this data folder.`,
    );
  } finally {
    await store.close();
  }
}
