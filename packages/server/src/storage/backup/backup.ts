/** Copies worlds row by row to a file and back, so a backup of either database restores to either. */
import { Refusal } from '@spillway/shared/refusal';
import type { NewWorld } from '@spillway/shared/routes';
import type { WorldCopy } from '@spillway/shared/sync/log/journal';
import type { Selectable } from 'kysely';
import { warn } from '../../log';
import { linksFrom } from '../access-store';
import { decodeContents } from '../contents';
import type { Database } from '../database/database';
import type { Queries, StoredBytes, Tables } from '../database/schema';
import { asBuffer, isIntact } from '../records';
import { readRecords, writeRecords } from './backup-file';

/** The tables that are backed up. Join codes and leases are left out, as they would have expired by a restore. */
const TABLES = ['links', 'visitors', 'snapshots', 'log', 'checkpoints', 'damaged'] as const;
type Table = (typeof TABLES)[number];

/** How many rows one insert takes. It is well within either database's limit on bound parameters. */
const ROWS_AT_ONCE = 200;

interface Head {
  world: Omit<Selectable<Tables['worlds']>, 'holder' | 'lease_until' | 'changes' | 'logged_seq'>;
  /** Where the world's log should end. The first release's backups lack it. */
  loggedSeq?: number;
  backedUpAtMs: number;
}
type Part = Head | { table: Table; rows: object[] };

export type BackedUpWorld = Head & { [Name in Table]: Selectable<Tables[Name]>[] };

/** Writes all worlds, as they were at one moment, to a file. Returns how many there were. */
export function backUp(database: Database, file: string): Promise<number> {
  return writeRecords(file, (write) =>
    database.read(async (db) => {
      const worlds = await db
        .selectFrom('worlds')
        .select(['id', 'name', 'created_at', 'epoch', 'frozen', 'settings_locked', 'chat_off'])
        .select('logged_seq')
        .orderBy('created_at')
        .execute();
      for (const { logged_seq, ...world } of worlds) {
        await write({ world, loggedSeq: logged_seq, backedUpAtMs: Date.now() } satisfies Part);
        for (const table of TABLES) {
          for await (const rows of rowsOf(db, table, world.id)) {
            if (table !== 'damaged' && rows.some((row) => row.body !== undefined && !isIntact(row.body))) {
              warn(`World ${world.id} has a damaged record in its ${table}, which is backed up as it is`);
            }
            await write({ table, rows: rows.map(withBuffer) } satisfies Part);
          }
        }
      }
      return worlds.length;
    }),
  );
}

/** Yields a world's rows in batches. Snapshots and checkpoints come one at a time, as they can be large. */
async function* rowsOf(db: Queries, table: Table, id: string): AsyncGenerator<{ body?: StoredBytes }[]> {
  if (table !== 'snapshots' && table !== 'checkpoints') {
    yield db.selectFrom(table).selectAll().where('world_id', '=', id).execute();
    return;
  }
  const rows = db.selectFrom(table).where('world_id', '=', id);
  for (const row of await rows.select('id').execute())
    yield rows.selectAll().where('id', '=', row.id).execute();
}

function withBuffer<Row extends { body?: StoredBytes }>(row: Row): Row {
  return row.body === undefined ? row : { ...row, body: asBuffer(row.body) };
}

/** Yields a backup's worlds one at a time. The file is known to be whole only after the last one. */
export async function* readBackup(file: string): AsyncGenerator<BackedUpWorld> {
  let current: BackedUpWorld | undefined;
  for await (const part of readRecords<Part>(file)) {
    if ('world' in part) {
      if (current) yield current;
      current = { ...part, links: [], visitors: [], snapshots: [], log: [], checkpoints: [], damaged: [] };
    } else {
      const rows: object[] | undefined = current?.[part.table];
      if (!rows) throw new Refusal(`${file}: This backup is damaged.`);
      for (const row of part.rows) rows.push(row);
    }
  }
  if (current) yield current;
}

export function summaryOf({ world: { id, name }, links }: BackedUpWorld): NewWorld {
  return { id, name, links: linksFrom(links) };
}

/** Decodes a backed-up world. Returns undefined if it was already damaged when it was backed up. */
export function copyFrom(backedUp: BackedUpWorld): WorldCopy | undefined {
  const { world, snapshots, log } = backedUp;
  const { copy, damage } = decodeContents({
    name: world.name,
    snapshots: [...snapshots].sort((a, b) => b.seq - a.seq || b.created_at - a.created_at),
    log: [...log].sort((a, b) => a.seq - b.seq),
    loggedSeq: logEndOf(backedUp),
  });
  return damage ? undefined : copy;
}

function logEndOf({ loggedSeq, log }: BackedUpWorld): number {
  return loggedSeq ?? log.reduce((last, { seq }) => Math.max(last, seq), 0);
}

/** Adds a world that the database lacks, with its id, links, rules and checkpoints. */
export function addBackedUp(database: Database, backedUp: BackedUpWorld): Promise<void> {
  // The world was claimed again after the backup. The epoch skips those claims, so no old room or page matches a new
  // one.
  const claimsSince = 1000 + Math.ceil(Math.abs(Date.now() - backedUp.backedUpAtMs) / 1000);
  const world = {
    ...backedUp.world,
    epoch: backedUp.world.epoch + claimsSince,
    logged_seq: logEndOf(backedUp),
  };
  return database.change(world.id, 1, async (db) => {
    await db.insertInto('worlds').values(world).execute();
    await database.receipts?.acceptLoss(db, world.id);
    for (const table of TABLES) {
      const rows = (backedUp[table] as { world_id: string; body?: Buffer }[]).map(withBuffer);
      const step = ['links', 'visitors', 'log'].includes(table) ? ROWS_AT_ONCE : 1;
      for (let start = 0; start < rows.length; start += step) {
        await db
          .insertInto(table)
          .values(rows.slice(start, start + step))
          .execute();
      }
    }
  });
}
