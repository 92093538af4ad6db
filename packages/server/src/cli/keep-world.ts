import { formatLink } from '@spillway/shared/sync/connection';
import type { WorldImage } from '@spillway/shared/world/image';
import { DEFAULTS } from '../server';
import { Store } from '../storage/store';

/** Adds a world to a data folder. Only its link goes to standard output, so that a script can take it. */
export async function keepWorld(image: WorldImage, data: string): Promise<void> {
  const store = await Store.open(data);
  try {
    const origin = (await store.lastOrigin()) ?? `http://localhost:${DEFAULTS.port}`;
    console.log(formatLink(origin, await store.addImage(image)));
    console.error(
      `Made a world of ${image.header.charter.size.join(' × ')} voxels. The link opens while Spillway serves this data folder.`,
    );
  } finally {
    await store.close();
  }
}
