/** These tests run real threads, from the bundle that the command line's tests use. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { BroadcastChannel, Worker } from 'node:worker_threads';
import { LIMITS } from '@spillway/shared/limits';
import { expect, inject, onTestFinished, test, vi } from 'vitest';
import { temporaryFolder, testPlayer, until } from '../testing/fixtures';
import { testApi } from '../testing/test-api';
import { STARTS } from '../tile-threads/team';
import type { NewWorld } from './calls';
import type { WorldOwner } from './remote-world';
import { type PoolOptions, ThreadPool } from './thread-pool';

const POUR = { tool: 'pour', shape: { sphere: [1, 1, 1], radius: 0 } } as const;

const bundledEntry = () => new URL('world-worker.js', pathToFileURL(inject('commandLine')));

/** Starts a pool, and tells which worker each world was last given to. */
function watchedPool(options: PoolOptions) {
  const errors = vi.spyOn(console, 'error').mockImplementation(() => undefined);
  const posts = vi.spyOn(Worker.prototype, 'postMessage');
  const pool = new ThreadPool(options);
  onTestFinished(async () => {
    await pool.close();
    vi.restoreAllMocks();
  });
  const workerOf = (id: string) =>
    posts.mock.contexts[posts.mock.calls.findLastIndex(([world]) => (world as NewWorld).id === id)] as Worker;
  return { pool, errors, workerOf, place: (id: string) => pool.place(id, {} as WorldOwner) };
}

function entryWith(code: string): URL {
  const file = join(temporaryFolder(), 'thread.mjs');
  writeFileSync(file, code);
  return pathToFileURL(file);
}

test('a thread that is killed loses no edit, its worlds come back apart, and other threads go on', async () => {
  const { pool, errors, workerOf } = watchedPool({ size: 2, entry: bundledEntry() });
  const { store, addWorld, linkOf } = await testApi({}, pool);
  const open = async () => {
    const { id, links } = await addWorld();
    const player = await testPlayer(linkOf(links.edit));
    await player.edit(POUR);
    return { id, player, worker: workerOf(id) };
  };
  const [first, second, victim] = [await open(), await open(), await open()];
  const [neighbour, bystander] = first.worker === victim.worker ? [first, second] : [second, first];
  const worlds = [victim, neighbour, bystander];
  expect(worlds.map(({ worker }) => worker === victim.worker)).toEqual([true, true, false]);

  // The thread dies when the next edit is stored and not yet acknowledged, so its player sends that again.
  const change = store.database.changeInGroup.bind(store.database);
  vi.spyOn(store.database, 'changeInGroup').mockImplementationOnce(async (...input) => {
    await change(...input);
    await victim.worker.terminate();
  });
  const claims = vi.spyOn(store, 'claim');
  await victim.player.edit(POUR);
  await Promise.all(worlds.map(({ player }) => player.edit(POUR)));

  expect(worlds.map(({ player }) => player.world.waterVolume())).toEqual([3, 2, 2]);
  expect(new Set(claims.mock.calls.map(([id]) => id))).toEqual(new Set([victim.id, neighbour.id]));
  expect(new Set([victim.worker, ...worlds.map(({ id }) => workerOf(id))]).size).toBe(4);
  expect(pool.deaths).toBe(1);
  expect(errors).toHaveBeenCalledWith(
    expect.stringMatching(`^spillway: A thread died: .*affects ${neighbour.id}, ${victim.id}`),
  );
});

test('a large world on a thread gets the helpers of the pool once it has work for them', async () => {
  const [entry, helperEntry] = ['world-worker.js', 'tile-worker.js'].map(
    (name) => new URL(name, pathToFileURL(inject('commandLine'))),
  );
  const { pool, errors } = watchedPool({ size: 2, entry, helperEntry });
  // On a busy machine, the helper must not end while the player joins.
  pool.helpers.team.idleMs = 600_000;
  const { addWorld, linkOf } = await testApi({}, pool);
  const { links } = await addWorld({ terrain: 'empty', size: [320, 16, 320] });
  expect(pool.helpers.runningCount).toBe(0);
  const player = await testPlayer(linkOf(links.owner));
  await player.configure({ speed: 0, rain: 1 });
  await player.step(1);
  await until(() => Atomics.load(pool.helpers.team.words, STARTS) > 0);
  await player.step(3);
  expect([pool.helpers.runningCount, pool.deaths, errors.mock.calls]).toEqual([1, 0, []]);
});

test('a thread that throws is ended, and its calls are rejected', async () => {
  const entry = entryWith('throw new Error("out of order");');
  const { pool, errors, place } = watchedPool({ size: 1, entry });
  await expect(place('a').call('save')).rejects.toThrow("The world's thread has ended.");
  expect([pool.deaths, pool.threadCount]).toEqual([1, 0]);
  expect(errors.mock.calls).toEqual([['spillway: A thread died: out of order (affects a)']]);
});

test('a thread that hangs is ended, and the log names the world that it hung in', async () => {
  // The real thread, but for a world that never finishes opening.
  const entry = entryWith(`
    import { workerData } from 'node:worker_threads';
    const now = performance.now.bind(performance);
    const hang = () => {
      new BroadcastChannel('hang').postMessage(null);
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
    };
    performance.now = () => (workerData.running[0] === 0 ? now() : hang());
    await import('${bundledEntry().href}');`);
  const signal = new BroadcastChannel('hang');
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void (signal.close(), vi.useRealTimers()));
  const { pool, errors, workerOf, place } = watchedPool({ size: 1, entry });
  const [, culprit] = [place('a'), place('b'), place('c')];
  const opening = culprit.open({} as never, {} as never).catch((error: Error) => error.message);
  await new Promise((resolve) => (signal.onmessage = resolve));
  vi.advanceTimersByTime(1000 * LIMITS.threads.hungSeconds);
  expect(pool.deaths).toBe(0);
  vi.advanceTimersByTime(1000);
  expect(await opening).toBe("The world's thread has ended.");
  expect(errors.mock.calls).toEqual([
    ['spillway: A thread died: It did not answer for 30 seconds. (world b) (affects a, b, c)'],
  ]);
  await until(() => workerOf('b').threadId === -1);
});

test('a world that has killed two threads of its own has to wait', async () => {
  vi.spyOn(performance, 'now').mockReturnValue(1);
  const { pool, place } = watchedPool({ size: 1, entry: entryWith('process.exit(3);') });
  for (const deaths of [1, 2]) {
    pool.checkAvailable('a');
    place('a');
    await until(() => pool.deaths === deaths);
  }
  expect(() => pool.checkAvailable('a')).toThrow('This world keeps failing');
  pool.checkAvailable('b');
});

test('worlds that are quiet as they open are spread evenly, whether they have been measured or not', () => {
  const { workerOf, place } = watchedPool({ size: 2, entry: entryWith('setInterval(() => {}, 1000);') });
  const ids = [...'abcdefgh'];
  for (const id of ids) place(id).load = id === 'a' ? 0.18 : id < 'e' ? 0.03 : 0;
  expect(ids.filter((id) => workerOf(id) === workerOf('a'))).toHaveLength(4);
});

test('threads start as they are needed, a world gets the least loaded, and an idle one ends', async () => {
  const entry = entryWith(`
    import { parentPort } from 'node:worker_threads';
    setInterval(() => parentPort.postMessage(null), 1000);`);
  const { pool, workerOf, place } = watchedPool({ size: 2, idleSeconds: 0.01, entry });
  expect(pool.threadCount).toBe(0);
  place('closed').close();
  const busy = place('busy');
  expect(workerOf('busy')).toBe(workerOf('closed'));
  busy.load = 0.9;
  const quiet = [...'abcdefg'];
  for (const id of quiet) place(id).load = 0.1;
  expect(quiet.filter((id) => workerOf(id) === workerOf('busy'))).toEqual([]);
  expect(pool.threadCount).toBe(2);

  busy.close();
  await until(() => workerOf('busy').threadId === -1);
  expect([pool.deaths, pool.threadCount]).toEqual([0, 1]);
});
