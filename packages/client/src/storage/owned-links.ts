/** The copy of this browser's owner links that the server keeps in a cookie, which outlasts the page's own storage. */
import { LIMITS } from '@spillway/shared/limits';
import type { OwnedWorld } from '@spillway/shared/routes';
import pLimit from 'p-limit';
import { ownerSecretsOf, type RecentWorld, type RecentWorlds } from './recent-worlds';

type Sync = (changes: { keep: string[]; forget: string[] }, label?: string) => Promise<OwnedWorld[]>;

export class OwnedLinks {
  /** Each answer replaces the whole cookie, so two requests at once could undo each other. */
  private readonly oneAtATime = pLimit(1);

  constructor(
    private readonly recentWorlds: RecentWorlds,
    private readonly send: Sync,
  ) {}

  /** Puts the library's owner links in the cookie, and those that only the cookie has in the library. */
  sync(label?: string): Promise<void> {
    return this.oneAtATime(() => this.exchange([], label));
  }

  /** Takes a world out of the cookie first, or it would come back from there. */
  async forget(world: RecentWorld): Promise<void> {
    const forget = ownerSecretsOf(world);
    if (forget.length === 0) return this.recentWorlds.forget(world.id);
    await this.oneAtATime(async () => {
      await this.exchange(forget, 'Forgetting the world');
      this.recentWorlds.forget(world.id);
    });
  }

  private async exchange(forget: string[], label?: string): Promise<void> {
    const { recentWorlds } = this;
    recentWorlds.reload();
    const worlds = recentWorlds.worlds.peek();
    // If there are too many for the cookie, a teacher's originals matter more than the groups' copies.
    const keep = [...worlds]
      .sort((a, b) => Number(a.isGroup ?? false) - Number(b.isGroup ?? false))
      .flatMap(ownerSecretsOf)
      .slice(0, LIMITS.ownedLinks);
    // These are no news, and one that is replaced or forgotten while the answer travels must not come back.
    const known = new Set(worlds.flatMap(({ links }) => links.map(({ secret }) => secret)));
    const owned = await this.send({ keep, forget }, label);
    for (const world of owned.reverse())
      if (!known.has(world.secret)) recentWorlds.keep(world, 'owner', world.secret);
  }
}
