/** Claims a world, and pauses itself in the middle of a write. Arguments: the database, the world, and the moment. */
import pg from 'pg';
import { Store } from '../../packages/server/src/storage/store';

const [database, id, moment] = process.argv.slice(2);
const store = await Store.open(database);
const { journal, snapshot } = (await store.claim(id, { holder: 'paused writer', force: true }))!;

const { query } = pg.Client.prototype;
pg.Client.prototype.query = function (this: pg.Client, ...args: [string, unknown[]]) {
  const pause = () => {
    pg.Client.prototype.query = query;
    console.log('pausing');
    process.kill(process.pid, 'SIGSTOP');
  };
  if (moment === 'commit' && args[0] === 'commit') pause();
  const result: unknown = Reflect.apply(query, this, args);
  if (moment === 'upload' && args[0].startsWith('insert into "snapshots"')) pause();
  return result;
} as typeof query;

// This is far more than the sockets' buffers hold, so the server is left waiting for the rest of a message.
const image = { ...snapshot.image, land: [new Uint8Array(48 * 1024 * 1024)] };
const write =
  moment === 'commit'
    ? journal.append({ seq: 1, tick: 0, edits: [] })
    : journal.save({ ...snapshot, seq: 9, image });
console.log(
  await write.then(
    () => 'stored',
    (error: Error) => error.name,
  ),
);
await store.close();
