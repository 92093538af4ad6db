/** The worlds that this browser remembers on this server, and the functions that create, import and copy one. */
import type { NewWorld } from '@spillway/shared/routes';
import { storageKey } from '../storage/local-storage';
import { OwnedLinks } from '../storage/owned-links';
import { type Origin, type RecentWorld, RecentWorlds } from '../storage/recent-worlds';
import { BASE, openWorld } from './address';
import { api, type ImportOptions, isDeadLink, type WorldRequest } from './requests';

// Two servers under sub-paths of one site share its storage.
export const recentWorlds = new RecentWorlds(() => localStorage, {
  worlds: storageKey(`worlds ${BASE}`),
  thumbnails: storageKey(`thumbnails ${BASE}`),
});
addEventListener('storage', () => recentWorlds.reload());

export const ownedLinks = new OwnedLinks(recentWorlds, api.syncOwned);

/** What the user is told while the list of worlds is compared with the server. */
export const CHECKING_WORLDS = 'Checking your worlds';

/**
 * Copies the owner links to the cookie. A failure is not reported, because the links are still in the list of recent
 * worlds, and every page load and connection tries again.
 */
export function backUpOwnedLinks(): void {
  ownedLinks.sync().catch(() => undefined);
}

function rememberAsOwner(world: NewWorld, origin?: Origin): string {
  recentWorlds.keep(world, 'owner', world.links.owner, origin);
  return world.links.owner;
}

export async function startWorld(request: WorldRequest): Promise<void> {
  const terrain = 'terrain' in request ? request.terrain : request.challenge;
  openWorld(rememberAsOwner(await api.createWorld(request), { terrain }));
}

export async function startFromFile(file: File, options: ImportOptions, signal: AbortSignal): Promise<void> {
  openWorld(rememberAsOwner(await api.importWorld(file, options, signal)));
}

/** Makes a copy for each name, and resolves to their owner secrets. */
export async function copyWorld(
  { id, secret }: { id: string; secret: string },
  names: string[],
  { checkpoint, isGroup }: { checkpoint?: string; isGroup?: boolean } = {},
): Promise<string[]> {
  const origin = { source: id, terrain: recentWorlds.find(id)?.terrain, isGroup };
  const copies = await api.copy(secret, names, checkpoint);
  const secrets = copies.reduceRight<string[]>(
    (later, copy) => [rememberAsOwner(copy, origin), ...later],
    [],
  );
  backUpOwnedLinks();
  return secrets;
}

/**
 * Asks the server which is the strongest link that works, what the world is called, and whether this player is removed.
 */
export async function checkLinks({ id, links }: RecentWorld): Promise<void> {
  for (const { secret, works } of links) {
    try {
      const { name, removed } = await api.world(secret, CHECKING_WORLDS);
      if (!works) recentWorlds.setLinkWorks(secret, true);
      recentWorlds.update(id, { name, isRemoved: removed });
      return;
    } catch (error) {
      if (!isDeadLink(error)) throw error;
      if (works) recentWorlds.setLinkWorks(secret, false);
    }
  }
}
