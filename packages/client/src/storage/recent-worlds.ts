import { signal } from '@preact/signals';
import { LIMITS } from '@spillway/shared/limits';
import { type Role, ROLES } from '@spillway/shared/sync/protocol/access';

export interface SavedLink {
  role: Role;
  secret: string;
  /**
   * False once the server has rejected the link. It is kept anyway, as the server may have run on the wrong data
   * folder.
   */
  works: boolean;
}

export interface Origin {
  /** The name of the terrain generator. Its gallery picture is shown until there is a thumbnail. */
  terrain?: string;
  /** The id of the world that this is a copy of. */
  source?: string;
  /** Whether this is a copy that was made for one group of a class. */
  isGroup?: boolean;
}

export interface RecentWorld extends Origin {
  id: string;
  name: string;
  /** The saved links: at most one for each role, the strongest first. */
  links: SavedLink[];
  /** Other secrets that a bookmark of this world may hold, the latest first. They may have been replaced. */
  knownSecrets?: string[];
  /** The secret that the server was asked to give the owner link, while it is not known whether it did. */
  nextOwnerSecret?: string;
  /** Whether the owner has removed this browser's player from the world. */
  isRemoved?: boolean;
}

type KeyValueStore = Pick<Storage, 'getItem' | 'setItem' | 'removeItem'>;
type Thumbnails = [id: string, dataUrl: string][];

export function bestLink({ links }: RecentWorld): SavedLink {
  return links.find(({ works }) => works) ?? links[0];
}

export function ownerSecretsOf({ links, nextOwnerSecret }: RecentWorld): string[] {
  return [links.find(({ role }) => role === 'owner')?.secret, nextOwnerSecret].flatMap(
    (secret) => secret ?? [],
  );
}

function withKnownSecret(world: RecentWorld, secret: string): RecentWorld {
  const knownSecrets = [...new Set([secret, ...(world.knownSecrets ?? [])])].slice(0, LIMITS.knownLinks);
  return { ...world, knownSecrets };
}

/**
 * The worlds that a browser made or joined, the latest first. Tabs share the storage, so each change reloads it first.
 */
export class RecentWorlds {
  readonly worlds = signal<RecentWorld[]>([]);
  readonly thumbnails = signal<Thumbnails>([]);
  /** False while the list cannot be stored, and so lasts only as long as the page. */
  readonly isStored = signal(true);

  /** `storage` is a function because reading `localStorage` throws where storage is switched off. */
  constructor(
    private readonly storage: () => KeyValueStore,
    private readonly keys: { worlds: string; thumbnails: string },
  ) {
    this.reload();
  }

  reload(): void {
    if (this.isStored.peek())
      this.worlds.value = this.read<RecentWorld>(this.keys.worlds).filter(isRecentWorld);
    this.thumbnails.value = this.read<Thumbnails[0]>(this.keys.thumbnails).filter(Array.isArray);
  }

  find(id: string): RecentWorld | undefined {
    return this.worlds.value.find((world) => world.id === id);
  }

  /** Returns the world that a link opens, or once opened. */
  findByLink(secret: string): RecentWorld | undefined {
    return this.worlds.value.find(
      ({ links, knownSecrets }) =>
        links.some((link) => link.secret === secret) || knownSecrets?.includes(secret),
    );
  }

  /** Notes that a link leads to a world, so that a bookmark of it is recognised after it is replaced. */
  addKnownSecret(id: string, secret: string): void {
    this.change((worlds) =>
      worlds.map((world) => (world.id === id ? withKnownSecret(world, secret) : world)),
    );
  }

  /** Puts a world first, with a link that has just worked. */
  keep({ id, name }: { id: string; name: string }, role: Role, secret: string, origin: Origin = {}): void {
    this.change((worlds) => {
      const old = worlds.find((world) => world.id === id);
      const all = [{ role, secret, works: true }, ...(old?.links ?? [])];
      const links = ROLES.flatMap((each) => all.find((link) => link.role === each) ?? []);
      const kept = { ...old, ...origin, id, name, links };
      if (kept.nextOwnerSecret === secret) delete kept.nextOwnerSecret;
      const replaced = old?.links.find((link) => link.role === role && link.secret !== secret);
      return [
        replaced ? withKnownSecret(kept, replaced.secret) : kept,
        ...worlds.filter((world) => world !== old),
      ];
    });
  }

  update(id: string, changes: Partial<Omit<RecentWorld, 'id' | 'links'>>): void {
    this.change((worlds) => worlds.map((world) => (world.id === id ? { ...world, ...changes } : world)));
  }

  setLinkWorks(secret: string, works: boolean): void {
    this.change((worlds) =>
      worlds.map((world) => ({
        ...world,
        links: world.links.map((link) => (link.secret === secret ? { ...link, works } : link)),
      })),
    );
  }

  forget(id: string): void {
    this.change((worlds) => worlds.filter((world) => world.id !== id));
    this.storeThumbnails(this.thumbnails.peek().filter(([each]) => each !== id));
  }

  thumbnailOf({ id, source }: RecentWorld): string | undefined {
    const thumbnails = new Map(this.thumbnails.value);
    return thumbnails.get(id) ?? thumbnails.get(source ?? '');
  }

  saveThumbnail(id: string, dataUrl: string): void {
    this.reload();
    const others = this.thumbnails.peek().filter(([each]) => each !== id);
    this.storeThumbnails([[id, dataUrl], ...others.slice(0, LIMITS.thumbnails - 1)]);
  }

  private storeThumbnails(thumbnails: Thumbnails): void {
    if (this.write(this.keys.thumbnails, thumbnails)) this.thumbnails.value = thumbnails;
  }

  private change(changed: (worlds: RecentWorld[]) => RecentWorld[]): void {
    this.reload();
    const worlds = (this.worlds.value = changed(this.worlds.peek()));
    const store = (): boolean => (this.isStored.value = this.write(this.keys.worlds, worlds));
    if (store()) return;
    // A link may be the only way into its world, so when storage is full the thumbnails are dropped to make room.
    this.storeThumbnails([]);
    store();
  }

  private read<Item>(key: string): Item[] {
    try {
      const items: unknown = JSON.parse(this.storage().getItem(key) ?? '[]');
      return Array.isArray(items) ? (items as Item[]) : [];
    } catch {
      return [];
    }
  }

  private write(key: string, items: unknown[]): boolean {
    try {
      if (items.length === 0) this.storage().removeItem(key);
      else this.storage().setItem(key, JSON.stringify(items));
      return true;
    } catch {
      return false;
    }
  }
}

function isRecentWorld(world: Partial<RecentWorld> | null): boolean {
  return typeof world?.id === 'string' && Array.isArray(world.links) && world.links.length > 0;
}
