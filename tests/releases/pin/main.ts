/** `npm run pin-release -- COMMIT` stores test data with that commit's build. A clone that is built will do too. */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { request } from '../../requests';
import { startPostgres } from '../../services';
import { Build } from '../build';
import { type Expected, type ExpectedWorld, filesIn, Release } from '../release';
import { stateOf, type WorldState } from '../state';
import { visitCheckpoint, visitFile, visitStoredWorld } from '../visit';
import { buildChannel, fillLog, runSecondStorm, setRules } from './play';
import { joinTeam } from './team';
import { IMPORTED_FILES, type PinnedWorld, WORLDS } from './worlds';

/** A server takes a snapshot after 30 seconds, which would leave less in the log. */
const LOG_WITHIN_MS = 28_000;

interface Played extends PinnedWorld {
  secret: string;
  /** The world as its players last saw it. */
  seen: WorldState;
}

const [target] = process.argv.slice(2);
if (!target) throw new Error('Name a commit, or a clone that is built: npm run pin-release -- COMMIT');
const scratch = mkdtempSync(join(tmpdir(), 'spillway-pin-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

const clone = existsSync(join(target, 'dist')) ? resolve(target) : cloneAndBuild(target);
assert.equal(git(clone, 'status', '--porcelain'), '', 'The clone differs from its commit.');
const release = new Release(git(clone, 'rev-parse', '--short=7', 'HEAD'));
assert.ok(!existsSync(release.folder), `${release.commit} is pinned already.`);
// The tests would take a half-written folder for a release.
process.on('exit', (code) => code !== 0 && rmSync(release.folder, { recursive: true, force: true }));
const build = await Build.load(clone);

for (const [name, bytes] of Object.entries(IMPORTED_FILES)) writeFileSync(join(scratch, name), bytes);
const expected = { ...(await pinFolders()), postgres: await pinPostgres() } satisfies Expected;
release.write('expected.json', JSON.stringify(expected));
console.log(`Pinned ${release.commit} in tests/releases/${release.commit}/data.`);

function git(cwd: string, ...args: string[]): string {
  return execFileSync('git', args, { cwd, encoding: 'utf8' }).trim();
}

function cloneAndBuild(commit: string): string {
  const folder = join(scratch, 'clone');
  git('.', 'clone', '--quiet', '--no-checkout', '.', folder);
  git(folder, 'checkout', '--quiet', git('.', 'rev-parse', '--verify', `${commit}^{commit}`));
  execFileSync(process.execPath, ['scripts/setup.js'], { cwd: folder, stdio: 'inherit' });
  return folder;
}

async function pinFolders(): Promise<Omit<Expected, 'postgres'>> {
  const [data, stoppedCopy, restored] = ['data', 'stopped', 'restored'].map((name) => join(scratch, name));
  const keepFolder = (name: string): void => {
    // The reserve is megabytes of random filler, which a server makes again.
    for (const file of filesIn(data).filter((file) => file !== 'spillway.reserve'))
      release.write(join(name, file), readFileSync(join(data, file)));
  };

  const { worlds, rules } = await playAndStop(['--data', data]);
  keepFolder('stopped');
  cpSync(data, stoppedCopy, { recursive: true });
  const files: Expected['files'] = {};
  for (const { name, seen } of worlds) {
    const file = `${name}.spillway`;
    await build.run('export', name, join(scratch, file), '--data', stoppedCopy);
    release.write(file, readFileSync(join(scratch, file)));
    files[file] = await visitFile(build, release.read(file));
    assert.deepEqual(files[file].state, seen);
  }
  const stopped = await record(
    ['--data', stoppedCopy],
    worlds.map((world) => ({ ...world, hasLog: false })),
  );

  const played = await playAndKill(['--data', data], worlds);
  keepFolder('killed');
  const backupFile = join(scratch, 'worlds.backup');
  await build.run('backup', backupFile, '--data', data);
  release.write('worlds.backup', readFileSync(backupFile));
  await build.run('restore', backupFile, '--data', restored);
  const killed = await record(['--data', data], played);
  return { rules, files, stopped, killed, backup: await record(['--data', restored], played) };
}

async function pinPostgres(): Promise<ExpectedWorld[]> {
  const postgres = await startPostgres();
  try {
    const storage = ['--database', postgres.url];
    const played = await playAndKill(storage, (await playAndStop(storage)).worlds);
    const pgDump = join(dirname(postgres.child.spawnfile), 'pg_dump');
    const flags = ['--inserts', '--no-owner', '--no-privileges', postgres.url];
    const dump = execFileSync(pgDump, flags, { encoding: 'utf8', maxBuffer: Infinity });
    // Without the commands of psql, any client can load it.
    release.write('postgres.sql', dump.replace(/^\\.*\n/gm, ''));
    return await record(storage, played);
  } finally {
    await postgres.stop();
  }
}

async function playAndStop(storage: string[]) {
  console.log('Building the worlds…');
  const secrets: string[] = [];
  for (const { name, command } of WORLDS) {
    const words = command.split(' ').map((word) => (word in IMPORTED_FILES ? join(scratch, word) : word));
    secrets.push(new URL((await build.run(...words, '--name', name, ...storage)).trim()).hash);
  }
  const server = await build.serve(storage);
  let rules = 0;
  const playing = WORLDS.map(async (plan, i): Promise<Played> => {
    const link = `${server.url}/${secrets[i]}`;
    const builders = await joinTeam(build, link, plan.site);
    const checkpoint = await buildChannel(builders);
    await builders.leave();
    // A restore leaves an automatic checkpoint and starts a new era.
    await request(link, 'POST', `/world/checkpoints/${checkpoint}/restore`, { what: 'all' });
    const team = await joinTeam(build, link, plan.site);
    await runSecondStorm(team);
    const seen = stateOf(team.ada.world);
    rules = team.owner.joinRequest.rules;
    await team.leave();
    if (!plan.hasLog) await setRules(link);
    return { ...plan, secret: secrets[i], seen };
  });
  const worlds = await Promise.all(playing).finally(() => server.stop('SIGTERM'));
  return { worlds, rules };
}

async function playAndKill(storage: string[], worlds: Played[]): Promise<Played[]> {
  console.log('Playing on until the kill…');
  const server = await build.serve(storage);
  const startMs = Date.now();
  const playing = worlds.map(async (world) => {
    if (!world.hasLog) return { world };
    const team = await joinTeam(build, `${server.url}/${world.secret}`, world.site);
    await fillLog(team);
    return { team, world: { ...world, seen: stateOf(team.ada.world) } };
  });
  const played = await Promise.all(playing).finally(() => server.stop('SIGKILL'));
  assert.ok(
    Date.now() - startMs < LOG_WITHIN_MS,
    'The machine is too busy: a snapshot may have cut the log short.',
  );
  await Promise.all(played.map(({ team }) => team?.leave()));
  return played.map(({ world }) => world);
}

/** Opens the stored worlds with the release's own build, which has to find what its players last saw. */
async function record(storage: string[], worlds: Played[]): Promise<ExpectedWorld[]> {
  console.log('Reading the worlds back…');
  const server = await build.serve(storage);
  try {
    const records: ExpectedWorld[] = [];
    for (const { secret, hasLog, seen } of worlds) {
      const link = `${server.url}/${secret}`;
      const found = await visitStoredWorld(build, link);
      assert.deepEqual(found.state, seen);
      const restored: ExpectedWorld['restored'] = {};
      for (const { id } of found.checkpoints) restored[id] = await visitCheckpoint(build, link, id);
      records.push({ ...found, hasLog, restored });
    }
    return records;
  } finally {
    await server.stop('SIGTERM');
  }
}
