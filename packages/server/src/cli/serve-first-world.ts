import { ROLES } from '@spillway/shared/sync/house';
import { generateWorld } from '@spillway/shared/terrain/terrains';
import { takeImage } from '@spillway/shared/world/image';
import { insertSnapshot } from '../storage/contents';
import { newId, newSecret } from '../storage/ids';
import { encodeRecord } from '../storage/records';
import type { Store } from '../storage/store';

/** Gives an empty database a world. Of several processes that start at once, one does. */
export async function addFirstWorld(store: Store, generate = generateWorld): Promise<void> {
  if ((await store.count()) > 0) return;
  const image = takeImage(generate());
  const [id, body, atMs] = [newId(), encodeRecord({ seq: 0, image, counters: [] }), store.database.stampMs()];
  await store.database.write(async (db) => {
    // The row is locked until the commit, so the others wait here and then find this world.
    await db
      .insertInto('facts')
      .values({ name: 'first world', value: '' })
      .onConflict((conflict) => conflict.column('name').doUpdateSet({ value: '' }))
      .execute();
    if (await db.selectFrom('worlds').select('id').limit(1).executeTakeFirst()) return;
    const { name } = image.header.charter;
    const links = ROLES.map((role) => ({ world_id: id, role, secret: newSecret() }));
    await db.insertInto('worlds').values({ id, name, created_at: atMs, epoch: 0 }).execute();
    await db.insertInto('links').values(links).execute();
    await insertSnapshot(db, id, { seq: 0, body, atMs });
  });
}
