import type { WorldImage } from '@spillway/shared/world/image';
import type { DatabaseLocation } from '../storage/database/database';
import { describeSize } from './commands/inspect';
import { linkMaker, withStore } from './with-store';

/** Stores a new world. Only its owner link goes to standard output, so that a script can read it. */
export function storeNewWorld(image: WorldImage, location: DatabaseLocation): Promise<void> {
  return withStore(location, async (store) => {
    const link = await linkMaker(store);
    console.log(link((await store.addImage(image)).links.owner));
    console.error(
      `Made a world of ${describeSize(image.header.charter)}. This is its owner's link, which opens while Spillway serves these worlds.`,
    );
  });
}
