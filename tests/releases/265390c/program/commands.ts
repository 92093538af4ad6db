/** docs/commands.md, with the flags of docs/terrain.md and docs/worlds.md. The commands run beside a server. */
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { connect, createWorld, importWorld, type Player, startServer, type WorldReader } from 'spillway';
import {
  assertHas,
  box,
  cell,
  EMPTY,
  linksIn,
  newFolder,
  request,
  secretOf,
  slopeGrid,
  spillway,
  start,
  until,
} from './support.js';

/** Commands that name no folder use this one. */
const DATA = 'spillway-data';
const server = await startServer({ port: 0 });
after(() => server.close());

async function visit<Result>(link: string, use: (player: Player) => Result): Promise<Awaited<Result>> {
  const player = await connect(`${server.url}/#${secretOf(link)}`);
  try {
    return await use(player);
  } finally {
    await player.close();
  }
}

async function infoOf(link: string) {
  return JSON.parse(await (await request(server.url, 'GET /api/world', { secret: secretOf(link) })).text());
}

const MEASURES = { side: 32, layers: 40, metresPerLayer: 1000, radius: 6_000_000, gravity: 9, day: 90_000 };
const PLANET_FLAGS =
  '--side 32 --layers 40 --metres-per-layer 1000 --radius 6000000 --gravity 9 --day 90000 --bulge 1.5 --depth 5000';

test('new makes a flat world or a planet, and prints its owner link', async () => {
  const flat = (await spillway('new island --seed 7 --size 32,24,48 --name', {}, 'Class 4')).trim();
  assertHas(await infoOf(flat), { name: 'Class 4', role: 'owner' });
  const made = createWorld({ terrain: 'island', seed: 7, size: [32, 24, 48] });
  const section = (world: WorldReader) =>
    Array.from({ length: 32 * 24 }, (_, i) => world.voxel(i % 32, i >> 5, 24));
  assert.deepEqual(await visit(flat, ({ world }) => [world.size, section(world)]), [
    made.size,
    section(made),
  ]);
  const round = (await spillway(`new ocean ${PLANET_FLAGS}`)).trim();
  await visit(round, ({ world }) =>
    assertHas({ ...world.planet, bulge: world.settings.bulge }, { ...MEASURES, bulge: 1.5 }),
  );
});

test('import takes a heightmap with its flags, and inspect tells of it', async () => {
  writeFileSync('slope.asc', slopeGrid());
  assertHas(JSON.parse(await spillway('inspect slope.asc --json')), {
    width: 32,
    height: 16,
    min: 100,
    max: 410,
  });
  const flags =
    '--name Slope --crop 0,0,16,16 --size 16 --height 15 --sea-level 135 --across 960 --lowest 100 --highest 410';
  const flat = (await spillway(`import slope.asc ${flags}`)).trim();
  assertHas(await infoOf(flat), { name: 'Slope' });
  await visit(flat, ({ world }) => {
    assert.deepEqual([world.size[0], world.size[2], world.settings.edges], [16, 16, 'sea']);
    assert.deepEqual([world.voxel(15, 22, 8) !== null, world.voxel(15, 23, 8) !== null], [true, false]);
  });
  const round = await spillway(
    `import slope.asc --planet --sea-level 100 --metres-per-value 20 ${PLANET_FLAGS}`,
  );
  await visit(round.trim(), ({ world }) => assertHas(world.planet, MEASURES));
});

test('export takes the format from the extension, and a world by its name, id or link', async () => {
  const link = await server.createWorld({ ...EMPTY, name: 'Keep' });
  await visit(link, (player) =>
    player.edit({ tool: 'add', shape: box([2, 0, 2], [3, 2, 5]), color: '#c33' }),
  );
  await spillway('export Keep keep.vox');
  await spillway(`export ${(await infoOf(link)).id} keep.spillway`);
  await spillway(`export ${link} keep.glb`);
  await spillway('export Keep keep.png');
  assertHas(JSON.parse(await spillway('inspect keep.vox --json')), {
    voxels: 24,
    size: [2, 3, 4],
    colors: 1,
  });
  assertHas(JSON.parse(await spillway('inspect keep.spillway --json')), { name: 'Keep', size: EMPTY.size });
  assert.equal((await importWorld(readFileSync('keep.spillway'))).voxel(3, 2, 5), '#cc3333');
  assert.equal(readFileSync('keep.glb').toString('latin1', 0, 4), 'glTF');
  const ground = await spillway('import keep.png --encoding grey --size 32 --height 3');
  assert.notEqual(await visit(ground.trim(), ({ world }) => world.voxel(3, 10, 5)), null);
});

test('list, links, checkpoints and delete look after a world', async () => {
  const link = await server.createWorld({ ...EMPTY, name: 'Pond' });
  const { id, links } = await infoOf(link);
  const listed = JSON.parse(await spillway('list --json --links')).at(-1);
  assertHas(listed, { id, name: 'Pond', isOpen: false });
  assert.ok(Date.parse(listed.createdAt) <= Date.parse(listed.savedAt));
  assert.equal(secretOf(listed.links.view), links.view);
  const replaced = linksIn(await spillway('links Pond --replace edit')).map(secretOf);
  assert.deepEqual(replaced, [links.owner, (await infoOf(link)).links.edit, links.view]);
  assert.notEqual(replaced[1], links.edit);

  const keeping = await request(server.url, 'POST /api/world/checkpoints', {
    secret: links.owner,
    body: { name: 'Bare' },
  });
  const kept = JSON.parse(await keeping.text());
  assert.match(await spillway('checkpoints Pond'), new RegExp(`^${kept.id} .* Bare$`, 'm'));
  await visit(link, async (player) => {
    await player.edit({ tool: 'add', shape: cell(1, 1, 1), color: '#c33' });
    await spillway(`checkpoints Pond --restore ${kept.id}`);
    await until(() => player.world.voxel(1, 1, 1) === null);
  });

  await start('delete Pond').finished;
  assert.equal((await infoOf(link)).id, id);
  await spillway('delete Pond --yes');
  assert.equal((await infoOf(link)).id, undefined);
});

test('backup and restore bring worlds to another folder with their links', async () => {
  const link = await server.createWorld({ ...EMPTY, name: 'Moat' });
  await server.createWorld({ ...EMPTY, name: 'Weir' });
  const other = { SPILLWAY_DATA: join(newFolder(), 'worlds') };
  // A flag wins over its variable.
  await spillway(`backup worlds.backup --data ${DATA}`, other);
  await spillway('restore worlds.backup --world Moat', other);
  const table = await spillway('list', other);
  assert.ok(table.includes('Moat') && !table.includes('Weir') && !table.includes(secretOf(link)));

  const refused = await start('restore worlds.backup', other).finished;
  assertHas(refused, { code: 1, stdout: '' });
  assert.equal(refused.stderr.trim().split('\n').length, 1);
  await spillway('restore worlds.backup --skip-existing', other);
  const everyLink = await spillway('links', other);
  assert.ok(everyLink.includes('Weir') && everyLink.includes(secretOf(link)));

  await visit(link, async (player) => {
    await player.edit({ tool: 'add', shape: cell(1, 1, 1), color: '#c33' });
    await spillway('restore worlds.backup --world Moat --replace');
    await until(() => player.world.voxel(1, 1, 1) === null);
  });
});
