import type { NewWorld } from '@spillway/shared/routes';
import type { Restore, StoredSnapshot, WorldCopy } from '@spillway/shared/sync/log/journal';
import { ROLES } from '@spillway/shared/sync/protocol/access';
import { takeImage, type WorldImage } from '@spillway/shared/world/image';
import type { Simulation } from '@spillway/shared/world/world';
import { warn } from '../log';
import { AccessStore, linksFrom } from './access-store';
import { Checkpoints } from './checkpoints';
import { type Claim, type ClaimOptions, claimWorld } from './claim';
import { Codes } from './codes';
import { insertSnapshot, readWorld, wholeCopy } from './contents';
import { lockDataFolder } from './database/data-folder';
import { Database, type DatabaseLocation, describeLocation } from './database/database';
import { cannotKeepWorlds, DiskFull } from './database/failures';
import { isPostgresUrl } from './database/postgres';
import type { Queries } from './database/schema';
import { newId, newSecret } from './ids';
import { overwriteWorld } from './overwrite';
import { encodeRecord } from './records';

export { type Claim, LEASE_MS } from './claim';
export { DamagedWorld, MissingWorld } from './database/failures';

export interface WorldListing extends NewWorld {
  /** When the world was made, in ISO 8601. */
  createdAt: string;
  /** When the newest snapshot was stored, in ISO 8601. */
  savedAt: string;
  /** Whether a server holds the world's lease. */
  isOpen: boolean;
}

/** The worlds of one database. */
export class Store {
  readonly access: AccessStore;
  readonly codes: Codes;
  readonly checkpoints: Checkpoints;

  private constructor(
    readonly database: Database,
    private readonly unlock?: () => void,
  ) {
    this.access = new AccessStore(database);
    this.codes = new Codes(database);
    this.checkpoints = new Checkpoints(database);
  }

  /** Opens a store. A string is a data folder, or the URL of a PostgreSQL database. */
  static async open(location: string | DatabaseLocation): Promise<Store> {
    if (typeof location === 'string')
      location = { data: location, database: isPostgresUrl(location) ? location : undefined };
    return new Store(await Database.open(location));
  }

  /** Opens a store for a server: it locks the data folder, and checks that it can write. A full disk is only logged. */
  static async openToServe(location: DatabaseLocation): Promise<Store> {
    const unlock = location.database ? undefined : await lockDataFolder(location.data);
    const database = await Database.open(location).catch((error: unknown) => {
      unlock?.();
      throw error;
    });
    const store = new Store(database, unlock);
    try {
      await database.shrink();
      await database.probe();
    } catch (error) {
      if (!(error instanceof DiskFull)) {
        await store.close();
        throw cannotKeepWorlds(describeLocation(location), error);
      }
      warn('The disk is full, so players cannot join until there is room', error.cause);
    }
    return store;
  }

  close(): Promise<void> {
    return this.database.close().finally(this.unlock);
  }

  /** Rejects unless the database can be read and written. */
  async ping(): Promise<void> {
    await this.lastOrigin();
    await this.database.probe();
  }

  add(world: Simulation): Promise<NewWorld> {
    return this.addImage(takeImage(world));
  }

  addImage(image: WorldImage): Promise<NewWorld> {
    return this.addSnapshot({ seq: 0, image, counters: [] });
  }

  async addSnapshot(snapshot: StoredSnapshot, name?: string): Promise<NewWorld> {
    const id = newId();
    return this.database.change(id, 1, this.insertion(id, snapshot, name));
  }

  /** Adds a world if the database has none. If several processes start at once, only one adds it. */
  async addFirst(generate: () => Simulation): Promise<void> {
    if ((await this.count()) > 0) return;
    const id = newId();
    const insert = this.insertion(id, { seq: 0, image: takeImage(generate()), counters: [] });
    await this.database.change(id, 1, async (db) => {
      // The row is locked until the commit, so the others wait here and then find this world.
      await db
        .insertInto('facts')
        .values({ name: 'first world', value: '' })
        .onConflict((conflict) => conflict.column('name').doUpdateSet({ value: '' }))
        .execute();
      if (!(await db.selectFrom('worlds').select('id').limit(1).executeTakeFirst())) await insert(db);
    });
  }

  /** Lists the worlds, oldest first. */
  list(): Promise<WorldListing[]> {
    return this.database.read(async (db) => {
      const worlds = await db
        .selectFrom('worlds')
        .select((world) => [
          'id',
          'name',
          'created_at',
          world('lease_until', '>', this.database.nowMs).as('isOpen'),
          world
            .selectFrom('snapshots')
            .select((row) => row.fn.max('snapshots.created_at').as('latest'))
            .whereRef('world_id', '=', 'worlds.id')
            .as('savedAt'),
        ])
        .orderBy('created_at')
        .execute();
      const links = await db.selectFrom('links').selectAll().execute();
      return worlds.map(({ id, name, created_at, savedAt, isOpen }) => ({
        id,
        name,
        links: linksFrom(links.filter((link) => link.world_id === id)),
        createdAt: new Date(created_at).toISOString(),
        savedAt: new Date(savedAt ?? created_at).toISOString(),
        isOpen: Boolean(isOpen),
      }));
    });
  }

  async count(): Promise<number> {
    const { worlds } = await this.database.read((db) =>
      db
        .selectFrom('worlds')
        .select((row) => row.fn.countAll<number>().as('worlds'))
        .executeTakeFirstOrThrow(),
    );
    return worlds;
  }

  /** Deletes a world with its checkpoints, links and visitors. Its writer's next write fails. */
  async remove(id: string): Promise<void> {
    await this.database.reclaim(async (db) => {
      await db.deleteFrom('worlds').where('id', '=', id).execute();
      this.database.receipts?.remove(id);
    });
  }

  /** Reads a world up to its last stored edit, without disturbing its writer. */
  async copyOf(id: string): Promise<WorldCopy> {
    return wholeCopy(id, await readWorld(this.database, id));
  }

  /**
   * Reads a world and becomes its only writer. Unless forced, it resolves to null while another holder's lease lasts.
   * It rejects with `DamagedWorld` or `MissingWorld`, and then holds nothing.
   */
  claim(id: string, options: ClaimOptions): Promise<Claim | null> {
    return claimWorld(this.database, id, options);
  }

  /**
   * Replaces a world with a copy, with no claim, and fences off its writer. This is how a checkpoint is restored
   * after `DamagedWorld`. The old state is kept: as a checkpoint if it opens, and else among the damaged records.
   */
  overwrite(id: string, copy: WorldCopy, by: Restore['by'] = 'host'): Promise<void> {
    return overwriteWorld(this.database, id, copy, by);
  }

  /** Returns the name of a world's holder, or null if no lease is in force. */
  async holderOf(id: string): Promise<string | null> {
    const world = await this.database.read((db) =>
      db
        .selectFrom('worlds')
        .select('holder')
        .where('id', '=', id)
        .where('lease_until', '>', this.database.nowMs)
        .executeTakeFirst(),
    );
    return world?.holder ?? null;
  }

  /** Where the worlds were last served, so that a command can print a link that works. */
  async lastOrigin(): Promise<string | undefined> {
    const fact = await this.database.read((db) =>
      db.selectFrom('facts').select('value').where('name', '=', 'origin').executeTakeFirst(),
    );
    return fact?.value;
  }

  /** A server starts on a full disk too, so a failure is only logged. */
  async noteOrigin(value: string): Promise<void> {
    await this.database
      .write((db) =>
        db
          .insertInto('facts')
          .values({ name: 'origin', value })
          .onConflict((conflict) => conflict.column('name').doUpdateSet({ value }))
          .execute(),
      )
      .catch((error: unknown) => warn("Could not store the server's address", error));
  }

  /** Returns a function that inserts a new world. The world is encoded beforehand, so that the transaction is short. */
  private insertion(
    id: string,
    snapshot: StoredSnapshot,
    name = snapshot.image.header.charter.name,
  ): (db: Queries) => Promise<NewWorld> {
    const [body, atMs] = [encodeRecord(snapshot), this.database.stampMs()];
    const links = ROLES.map((role) => ({ world_id: id, role, secret: newSecret() }));
    return async (db) => {
      await db.insertInto('worlds').values({ id, name, created_at: atMs, epoch: 0 }).execute();
      await db.insertInto('links').values(links).execute();
      await insertSnapshot(db, id, { seq: snapshot.seq, body, atMs });
      return { id, name, links: linksFrom(links) };
    };
  }
}
