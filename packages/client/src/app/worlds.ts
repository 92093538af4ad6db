/** This browser's worlds on this server, and the ways to get another. */
import type { NewWorld } from '@spillway/shared/routes';
import type { TerrainName } from '@spillway/shared/terrain/catalog';
import { BASE, enter } from './address';
import { type KeptWorld, Library, type Origin } from './library';
import { storageKey } from './memory';
import { OwnedLinks } from './owned-links';
import { api, type ImportOptions, isDeadLink } from './requests';

// Two servers under sub-paths of one site share its storage.
export const library = new Library(() => localStorage, {
  worlds: storageKey(`worlds ${BASE}`),
  thumbnails: storageKey(`thumbnails ${BASE}`),
});
addEventListener('storage', () => library.reload());

export const ownedLinks = new OwnedLinks(library, api.syncOwned);

/** What the user is told while the list of worlds is compared with the server. */
export const CHECKING = 'Checking your worlds';

/** A failure needs no word, since the links are in the library and every page and connection tries again. */
export function backUpOwnedLinks(): void {
  ownedLinks.sync().catch(() => undefined);
}

function own(world: NewWorld, origin?: Origin): string {
  library.keep(world, 'owner', world.links.owner, origin);
  return world.links.owner;
}

export async function startWorld(terrain: TerrainName): Promise<void> {
  enter(own(await api.createWorld(terrain), { terrain }));
}

export async function startFromFile(file: File, options: ImportOptions, signal: AbortSignal): Promise<void> {
  enter(own(await api.importWorld(file, options, signal)));
}

/** Resolves to the owner's secret of each copy. */
export async function copyWorld(
  { id, secret }: { id: string; secret: string },
  names: string[],
  { checkpoint, isGroup }: { checkpoint?: string; isGroup?: boolean } = {},
): Promise<string[]> {
  const origin = { source: id, terrain: library.find(id)?.terrain, isGroup };
  const copies = await api.copy(secret, names, checkpoint);
  const secrets = copies.reduceRight<string[]>((later, copy) => [own(copy, origin), ...later], []);
  backUpOwnedLinks();
  return secrets;
}

/** Finds the strongest link that works, the name, and whether this player is let in. */
export async function checkOn({ id, links }: KeptWorld): Promise<void> {
  for (const { secret, works } of links) {
    try {
      const { name, removed } = await api.world(secret, CHECKING);
      if (!works) library.mark(secret, true);
      library.amend(id, { name, isRemoved: removed });
      return;
    } catch (error) {
      if (!isDeadLink(error)) throw error;
      if (works) library.mark(secret, false);
    }
  }
}
