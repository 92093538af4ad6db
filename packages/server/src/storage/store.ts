import { randomBytes } from 'node:crypto';
import type { Journal, LogEntry, StoredSnapshot, StoredWorld } from '@spillway/shared/sync/journal';
import { takeImage, type WorldImage } from '@spillway/shared/world/image';
import type { Simulation } from '@spillway/shared/world/world';
import type { Kysely, Transaction } from 'kysely';
import { openDatabase } from './database';
import { decodeRecord, encodeRecord } from './records';
import type { Tables } from './schema';

/** A world at one moment, which gives no right to write to it. */
export type WorldCopy = Pick<StoredWorld, 'snapshot' | 'log'>;

export function copyFromImage(image: WorldImage): WorldCopy {
  return { snapshot: { seq: 0, image, counters: [] }, log: [] };
}

export interface WorldListing {
  id: string;
  name: string;
  secret: string;
}

/** The worlds of one data folder. */
export class Store {
  private constructor(private readonly db: Kysely<Tables>) {}

  static async open(folder: string): Promise<Store> {
    return new Store(await openDatabase(folder));
  }

  close(): Promise<void> {
    return this.db.destroy();
  }

  /** Returns the secret of the owner's link. */
  add(world: Simulation): Promise<string> {
    return this.addImage(takeImage(world));
  }

  async addImage(image: WorldImage): Promise<string> {
    // Hex, because a link that ends in "-" or "_" loses it in chat programs.
    const [id, secret] = [randomBytes(8).toString('hex'), randomBytes(16).toString('hex')];
    const body = encodeRecord(copyFromImage(image).snapshot);
    const row = { id, name: image.header.charter.name, created_at: new Date().toISOString(), epoch: 0 };
    await this.db.transaction().execute(async (db) => {
      await db.insertInto('worlds').values(row).execute();
      await db.insertInto('links').values({ secret, world_id: id, role: 'owner' }).execute();
      await db.insertInto('snapshots').values({ world_id: id, seq: 0, body }).execute();
    });
    return secret;
  }

  /** Oldest first. */
  list(): Promise<WorldListing[]> {
    return this.db
      .selectFrom('worlds')
      .innerJoin('links', 'links.world_id', 'worlds.id')
      .select(['id', 'name', 'secret'])
      .orderBy('created_at')
      .execute();
  }

  async count(): Promise<number> {
    const { worlds } = await this.db
      .selectFrom('worlds')
      .select((row) => row.fn.countAll().as('worlds'))
      .executeTakeFirstOrThrow();
    return Number(worlds);
  }

  /** The id of the world that a secret opens. */
  async find(secret: string): Promise<string | undefined> {
    const link = await this.db
      .selectFrom('links')
      .select('world_id')
      .where('secret', '=', secret)
      .executeTakeFirst();
    return link?.world_id;
  }

  /** Reads a world and becomes its only writer. */
  load(id: string): Promise<StoredWorld> {
    return this.db.transaction().execute(async (db) => {
      const { epoch } = await db
        .updateTable('worlds')
        .set((row) => ({ epoch: row('epoch', '+', 1) }))
        .where('id', '=', id)
        .returning('epoch')
        .executeTakeFirstOrThrow();
      return { epoch, ...(await readWorld(db, id)), journal: this.journal(id, epoch) };
    });
  }

  /** Reads a world up to its last stored edit, and leaves its writer be. */
  copyOf(id: string): Promise<WorldCopy> {
    return this.db.transaction().execute((db) => readWorld(db, id));
  }

  /** Where the folder was last served, so that a command can print a link that works. */
  async lastOrigin(): Promise<string | undefined> {
    return (await this.db.selectFrom('facts').select('value').where('name', '=', 'origin').executeTakeFirst())
      ?.value;
  }

  async noteOrigin(value: string): Promise<void> {
    await this.db
      .insertInto('facts')
      .values({ name: 'origin', value })
      .onConflict((conflict) => conflict.column('name').doUpdateSet({ value }))
      .execute();
  }

  private journal(id: string, epoch: number): Journal {
    const write = (work: (db: Transaction<Tables>) => Promise<unknown>): Promise<void> =>
      this.db.transaction().execute(async (db) => {
        // An update and not a read, so that the row stays locked until the commit.
        const claim = await db
          .updateTable('worlds')
          .set({ epoch })
          .where('id', '=', id)
          .where('epoch', '=', epoch)
          .executeTakeFirst();
        if (claim.numUpdatedRows === 0n) throw new Error('another server has opened this world');
        await work(db);
      });
    return {
      append: (entry) =>
        write((db) =>
          db
            .insertInto('log')
            .values({ world_id: id, seq: entry.seq, body: encodeRecord(entry) })
            .execute(),
        ),
      save: (snapshot) =>
        write(async (db) => {
          for (const table of ['snapshots', 'log'] as const)
            await db.deleteFrom(table).where('world_id', '=', id).execute();
          await db
            .insertInto('snapshots')
            .values({ world_id: id, seq: snapshot.seq, body: encodeRecord(snapshot) })
            .execute();
        }),
    };
  }
}

async function readWorld(db: Transaction<Tables>, id: string): Promise<WorldCopy> {
  const rows = (table: 'snapshots' | 'log') => db.selectFrom(table).select('body').where('world_id', '=', id);
  const snapshot = decodeRecord<StoredSnapshot>((await rows('snapshots').executeTakeFirstOrThrow()).body);
  const log = await rows('log').orderBy('seq').execute();
  return { snapshot, log: log.map(({ body }) => decodeRecord<LogEntry>(body)) };
}
