/** This browser's worlds on this server, and the ways to get another. */
import type { NewWorld } from '@spillway/shared/routes';
import type { TerrainName } from '@spillway/shared/terrain/catalog';
import { BASE, enter } from './address';
import { type KeptWorld, Library, type Origin } from './library';
import { storageKey } from './memory';
import { api, type ImportOptions, isDeadLink } from './requests';

// Two servers under sub-paths of one site share its storage.
export const library = new Library(() => localStorage, {
  worlds: storageKey(`worlds ${BASE}`),
  thumbnails: storageKey(`thumbnails ${BASE}`),
});
addEventListener('storage', () => library.reload());

function own(world: NewWorld, origin?: Origin): string {
  library.keep(world, 'owner', world.links.owner, origin);
  return world.links.owner;
}

export async function startWorld(terrain: TerrainName): Promise<void> {
  enter(own(await api.createWorld(terrain), { terrain }));
}

export async function startFromFile(file: File, options: ImportOptions): Promise<void> {
  enter(own(await api.importWorld(file, options)));
}

/** Resolves to the owner's secret of each copy. */
export async function copyWorld(
  { id, secret }: { id: string; secret: string },
  names: string[],
  { checkpoint, isGroup }: { checkpoint?: string; isGroup?: boolean } = {},
): Promise<string[]> {
  const origin = { source: id, terrain: library.find(id)?.terrain, isGroup };
  const copies = await api.copy(secret, names, checkpoint);
  return copies.reduceRight<string[]>((secrets, copy) => [own(copy, origin), ...secrets], []);
}

/** Finds the strongest link that works, and the name. Rejects, and changes nothing, if the server is away. */
export async function checkOn({ id, links }: KeptWorld): Promise<void> {
  for (const { secret, works } of links) {
    try {
      const { name } = await api.world(secret);
      if (!works) library.mark(secret, true);
      if (name !== library.find(id)?.name) library.amend(id, { name });
      return;
    } catch (error) {
      if (!isDeadLink(error)) throw error;
      if (works) library.mark(secret, false);
    }
  }
}
