import { randomInt } from 'node:crypto';
import type { JoinCode } from '@spillway/shared/routes';
import { sql } from 'kysely';
import { lockWorld } from './contents';
import type { Database } from './database/database';

/**
 * The characters of a join code. 0, 1, I, L and O are left out, as handwriting confuses them. Eight characters make
 * 39 bits.
 */
const ALPHABET = '23456789ABCDEFGHJKMNPQRSTUVWXYZ';
const LENGTH = 8;
const WELL_FORMED = new RegExp(`^[${ALPHABET}]{${LENGTH}}$`);

/** Join codes, which stand for a share link for a limited time. A world has at most one. */
export class Codes {
  constructor(private readonly database: Database) {}

  issue(id: string, role: JoinCode['role'], minutes: number): Promise<JoinCode> {
    const lifeMs = Math.round(minutes * 60_000);
    const expires_at = sql<number>`${this.database.nowMs} + ${lifeMs}`;
    return this.database.write(async (db) => {
      await lockWorld(db, id);
      await db.deleteFrom('codes').where('world_id', '=', id).execute();
      for (;;) {
        const code = Array.from({ length: LENGTH }, () => ALPHABET[randomInt(ALPHABET.length)]).join('');
        const { numInsertedOrUpdatedRows } = await db
          .insertInto('codes')
          .values({ code, world_id: id, role, expires_at })
          .onConflict((conflict) => conflict.column('code').doNothing())
          .executeTakeFirst();
        if (numInsertedOrUpdatedRows) return describe({ code, role, lifeMs });
      }
    });
  }

  async current(id: string): Promise<JoinCode | null> {
    const row = await this.database.read((db) =>
      db
        .selectFrom('codes')
        .select(['code', 'role', sql<number>`expires_at - ${this.database.nowMs}`.as('lifeMs')])
        .where('world_id', '=', id)
        .executeTakeFirst(),
    );
    return row && row.lifeMs > 0 ? describe(row) : null;
  }

  async end(id: string): Promise<void> {
    await this.database.write((db) => db.deleteFrom('codes').where('world_id', '=', id).execute());
  }

  /** The secret of the link that a code stands for. Case, spaces and dashes do not matter. */
  async redeem(typed: string): Promise<string | undefined> {
    const code = typed.replace(/[\s\p{Pd}]/gu, '').toUpperCase();
    if (!WELL_FORMED.test(code)) return undefined;
    const link = await this.database.read((db) =>
      db
        .selectFrom('codes')
        .innerJoin('links', (join) =>
          join.onRef('links.world_id', '=', 'codes.world_id').onRef('links.role', '=', 'codes.role'),
        )
        .select('secret')
        .where('code', '=', code)
        .where('expires_at', '>', this.database.nowMs)
        .executeTakeFirst(),
    );
    return link?.secret;
  }
}

function describe({ code, role, lifeMs }: Pick<JoinCode, 'code' | 'role'> & { lifeMs: number }): JoinCode {
  return { code: `${code.slice(0, 4)}-${code.slice(4)}`, role, expiresInSeconds: Math.ceil(lifeMs / 1000) };
}
