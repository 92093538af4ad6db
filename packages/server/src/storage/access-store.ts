import { LIMITS } from '@spillway/shared/limits';
import { formatCount, Refusal } from '@spillway/shared/refusal';
import type { OwnedWorld, Visitor } from '@spillway/shared/routes';
import type { Links, OwnerRules, Role, WorldAccess } from '@spillway/shared/sync/protocol/access';
import { lockWorld } from './contents';
import type { Database } from './database/database';
import { DiskFull, MissingWorld } from './database/failures';
import type { Queries } from './database/schema';
import { isHex, newSecret } from './ids';

/** The names, rules, links and visitors of worlds. Any process may change them, with no claim. */
export class AccessStore {
  constructor(private readonly database: Database) {}

  async find(secret: string): Promise<{ worldId: string; role: Role } | undefined> {
    if (!isHex(secret)) return undefined;
    return this.database.read((db) =>
      db
        .selectFrom('links')
        .select(['world_id as worldId', 'role'])
        .where('secret', '=', secret)
        .executeTakeFirst(),
    );
  }

  /** The worlds whose owner links are among these secrets, in the order of the secrets. */
  async ownedBy(secrets: string[]): Promise<OwnedWorld[]> {
    if (secrets.length === 0) return [];
    const worlds = await this.database.read((db) =>
      db
        .selectFrom('links')
        .innerJoin('worlds', 'worlds.id', 'links.world_id')
        .select(['id', 'name', 'secret'])
        .where('secret', 'in', secrets)
        .where('role', '=', 'owner')
        .execute(),
    );
    return worlds.sort((a, b) => secrets.indexOf(a.secret) - secrets.indexOf(b.secret));
  }

  read(id: string): Promise<WorldAccess> {
    return this.database.read((db) => readAccess(db, id));
  }

  update(id: string, changes: Partial<OwnerRules & { name: string }>): Promise<void> {
    const bit = (flag?: boolean) => (flag === undefined ? undefined : Number(flag));
    const columns = {
      name: changes.name,
      frozen: bit(changes.frozen),
      settings_locked: bit(changes.settingsLocked),
      chat_off: bit(changes.chatOff),
    };
    return this.change(id, async (db) => {
      if (Object.values(columns).every((value) => value === undefined)) return;
      await db.updateTable('worlds').set(columns).where('id', '=', id).execute();
    });
  }

  /** Replaces a role's link. A join code for that role is deleted too, or it would hand out the new link. */
  replaceLink(id: string, role: Role, secret = newSecret()): Promise<string> {
    return this.change(id, async (db) => {
      await db
        .updateTable('links')
        .set({ secret })
        .where('world_id', '=', id)
        .where('role', '=', role)
        .execute();
      if (role !== 'owner') {
        await db.deleteFrom('codes').where('world_id', '=', id).where('role', '=', role).execute();
      }
      return secret;
    });
  }

  /** Records visits, each of another player. On a full disk they go unrecorded, so that the players can still join. */
  async noteVisitors(id: string, visits: [player: string, name: string][]): Promise<void> {
    const rows = visits.map(([player, name]) => ({
      world_id: id,
      player,
      name,
      removed: 0,
      seen_at: this.database.stampMs(),
    }));
    // Nobody is told that a visit is stored, so it does not count as a change.
    await this.database
      .write(async (db) => {
        await lockWorld(db, id);
        await db
          .insertInto('visitors')
          .values(rows)
          .onConflict((conflict) =>
            conflict.columns(['world_id', 'player']).doUpdateSet((row) => ({
              name: row.ref('excluded.name'),
              seen_at: row.ref('excluded.seen_at'),
            })),
          )
          .execute();
        await forgetOldVisitors(db, id);
      })
      .catch((error: unknown) => {
        if (!(error instanceof DiskFull)) throw error;
      });
  }

  /** Lists a world's visitors, newest first. */
  async visitors(id: string): Promise<Visitor[]> {
    const rows = await this.database.read((db) =>
      db.selectFrom('visitors').selectAll().where('world_id', '=', id).orderBy('seen_at', 'desc').execute(),
    );
    return rows.map(({ player, name, seen_at, removed }) => ({
      id: player,
      name,
      seenAt: new Date(seen_at).toISOString(),
      removed: removed === 1,
    }));
  }

  setRemoved(id: string, player: string, removed: boolean): Promise<void> {
    const flag = { removed: Number(removed) };
    return this.change(id, async (db) => {
      await db
        .insertInto('visitors')
        .values({ world_id: id, player, name: 'Unknown', seen_at: this.database.stampMs(), ...flag })
        .onConflict((conflict) => conflict.columns(['world_id', 'player']).doUpdateSet(flag))
        .execute();
      if ((await playersOf(db, id, true).execute()).length > LIMITS.removedPlayers) {
        throw new Refusal(
          `A world can keep out ${formatCount(LIMITS.removedPlayers)} players. Replace its links instead.`,
        );
      }
      await forgetOldVisitors(db, id);
    });
  }

  private change<T>(id: string, work: (db: Queries) => Promise<T>): Promise<T> {
    return this.database.change(id, 1, async (db) => {
      await lockWorld(db, id);
      return work(db);
    });
  }
}

export async function readAccess(db: Queries, id: string): Promise<WorldAccess> {
  const world = await db.selectFrom('worlds').selectAll().where('id', '=', id).executeTakeFirst();
  if (!world) throw new MissingWorld();
  return {
    name: world.name,
    rules: {
      frozen: world.frozen === 1,
      settingsLocked: world.settings_locked === 1,
      chatOff: world.chat_off === 1,
    },
    links: linksFrom(await db.selectFrom('links').selectAll().where('world_id', '=', id).execute()),
    removed: (await playersOf(db, id, true).orderBy('player').execute()).map(({ player }) => player),
  };
}

export function linksFrom(rows: { role: Role; secret: string }[]): Links {
  const of = (role: Role) => rows.find((row) => row.role === role)!.secret;
  return { owner: of('owner'), edit: of('edit'), view: of('view') };
}

function playersOf(db: Queries, id: string, removed: boolean) {
  return db
    .selectFrom('visitors')
    .select('player')
    .where('world_id', '=', id)
    .where('removed', '=', Number(removed));
}

/** Deletes the oldest visitors beyond the limit, but never a removed player, who could then come back. */
async function forgetOldVisitors(db: Queries, id: string): Promise<void> {
  await db
    .deleteFrom('visitors')
    .where((row) => row.and({ world_id: id, removed: 0 }))
    .where('player', 'not in', playersOf(db, id, false).orderBy('seen_at', 'desc').limit(LIMITS.visitors))
    .execute();
}
