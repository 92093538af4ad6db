/** Tests planets through scripts, routes and the command line. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Checkpoint, NewWorld } from '@spillway/shared/routes';
import { writePng } from '@spillway/shared/testing/png';
import { expect, test } from 'vitest';
import { createWorld, importWorld } from './index';
import { spillway } from './testing/command-line';
import { fileOf, IN_PROCESS } from './testing/files';
import { SMALL_WORLD, temporaryFolder, testPlayer, testServer, until } from './testing/fixtures';
import { outcomeOf, testApi } from './testing/test-api';

/** The north-east quarter is at 150, and the rest at 50. */
const MAP = writePng({ width: 64, height: 32, depth: 8, pixel: (x, y) => [x >= 32 && y < 16 ? 150 : 50] });
const AS_PLANET = { seaLevel: 100, planet: { side: 32, metresPerValue: 40, metresPerLayer: 500 } };

test('a script reads a planet in degrees and metres', async () => {
  const world = await importWorld(MAP, AS_PLANET);
  expect(world.planet).toMatchObject({ side: 32, radius: 6_371_000, day: 86_164, metresPerLayer: 500 });
  const [land, sea] = [world.cellAt(40, 90), world.cellAt(-80, -90)];
  expect([world.voxel(...land), world.voxel(land[0], land[1] - 1, land[2])]).toEqual([
    null,
    expect.any(String),
  ]);
  expect(world.survey(land)).toMatchObject({ ground: 2125, surface: null, rise: 0 });
  expect(Math.hypot(world.survey(land).latitude - 40, world.survey(land).longitude - 90)).toBeLessThan(3);
  expect(world.survey(sea)).toMatchObject({ ground: -1875, surface: 0, rise: 0 });
  world.configure({ day: 0 });
  world.step(300);
  expect(world.survey(sea).rise).toBeGreaterThan(1000);
  expect(world.survey(sea).surface).toBe(world.survey(sea).rise);
});

test('coordinates and cells that do not exist are refused', async () => {
  const [flat, round] = [createWorld(SMALL_WORLD), createWorld({ terrain: 'ocean', planet: { side: 32 } })];
  expect(flat.planet).toBeNull();
  expect(() => flat.cellAt(0, 0)).toThrow(/is flat/);
  expect(() => round.cellAt(91, 0)).toThrow(/latitude/);
  expect(() => round.survey([96, 0, 0])).toThrow(/outside the world/);
  await expect(importWorld('earth.png' as never)).rejects.toThrow(/as its bytes/);
});

test('a script gives a server a planet from a file', async () => {
  const { world } = await testPlayer(await (await testServer()).importWorld(MAP, AS_PLANET));
  expect(world.hash()).toBe((await importWorld(MAP, AS_PLANET)).hash());
});

test('a planet in motion is checkpointed, copied, exported and restored', async () => {
  const { ask, linkOf } = await testApi({ jobs: IN_PROCESS });
  const made = await ask<NewWorld>('POST /worlds', { body: { terrain: 'planet', planet: { side: 32 } } });
  const ownerAsks = <Body = object>(route: string, body: object) =>
    ask<Body>(route, { secret: made.body.links.owner, body });
  const ada = await testPlayer(linkOf(made.body.links.edit));
  await ada.configure({ speed: 0, day: 0, moonMass: 500, moonOrbit: 9 });
  await ada.step(10);
  const [hash, volume] = [ada.world.hash(), ada.world.waterVolume()];
  const { id } = (await ownerAsks<Checkpoint>('POST /world/checkpoints', { name: 'Running' })).body;

  const [copy] = (await ownerAsks<NewWorld[]>('POST /world/copies', { names: ['Twin'] })).body;
  expect((await testPlayer(linkOf(copy.links.view))).world.hash()).toBe(hash);
  const file = (await ownerAsks<Uint8Array>('POST /world/export', { format: 'spillway' })).body;
  expect((await importWorld(file)).hash()).toBe(hash);
  expect(outcomeOf(await ownerAsks('POST /world/export', { format: 'vox' }))).toEqual([
    400,
    expect.stringMatching(/round/),
  ]);

  await ada.dry();
  await ownerAsks(`POST /world/checkpoints/${id}/restore`, { what: 'water' });
  await until(() => ada.world.waterVolume() > 0);
  expect(ada.world.waterVolume()).toBe(volume);
  await ada.configure({ day: 80_000 });
  await ownerAsks(`POST /world/checkpoints/${id}/restore`, { what: 'all' });
  await until(() => ada.world.hash() === hash);
});

test('the route imports a planet', async () => {
  const { ask, linkOf } = await testApi();
  const options = encodeURIComponent(JSON.stringify({ file: 'a.png', ...AS_PLANET }));
  const { links } = (await ask<NewWorld>(`POST /import?options=${options}`, { body: MAP })).body;
  expect((await testPlayer(linkOf(links.view))).world.planet?.side).toBe(32);
});

test('the command line imports a planet, and reports its heights in metres', async () => {
  const [data, file] = [temporaryFolder(), fileOf('Quarter.png', MAP)];
  const flags = [
    '--side',
    '32',
    '--sea-level',
    '100',
    '--metres-per-value',
    '40',
    '--metres-per-layer',
    '500',
    '--data',
    data,
  ];
  const [without, made] = await Promise.all(
    [[], ['--planet']].map((more) => spillway('import', file, ...flags, ...more).finished),
  );
  expect([without.code, without.stderr]).toEqual([
    1,
    expect.stringMatching(/--side applies only to a planet/),
  ]);
  expect(made.stderr).toMatch(/from -2,000 to 2,000 m[^]*six faces of 32 × 32/);
  const saved = join(data, 'quarter.spillway');
  await spillway('export', 'Quarter', saved, '--data', data).finished;
  expect((await importWorld(readFileSync(saved))).hash()).toBe((await importWorld(MAP, AS_PLANET)).hash());
});
