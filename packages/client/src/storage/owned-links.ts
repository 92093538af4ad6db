/** Backs up this browser's owner links in a cookie that the server sets, which outlasts the page's own storage. */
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

  /** Copies owner links both ways, between the list of recent worlds and the cookie. */
  sync(label?: string): Promise<void> {
    return this.oneAtATime(() => this.exchange([], label));
  }

  /** Forgets a world. It leaves the cookie first, or the next sync would restore it. */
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
    // Known links in the answer are ignored, so that one that is replaced or forgotten meanwhile does not come back.
    const known = new Set(worlds.flatMap(({ links }) => links.map(({ secret }) => secret)));
    const owned = await this.send({ keep, forget }, label);
    for (const world of owned.reverse())
      if (!known.has(world.secret)) recentWorlds.keep(world, 'owner', world.secret);
  }
}
