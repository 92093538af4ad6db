/** docs/scripting.md: a world with no server. */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createWorld, importWorld } from 'spillway';
import type * as Spillway from 'spillway';
import { assertHas, assertNear, box, cell, EMPTY, REFUSAL, slopeGrid } from './support.js';

function countVoxels(world: Spillway.WorldReader, color?: string): number {
  const [width, height, depth] = world.size;
  let count = 0;
  for (let z = 0; z < depth; z++)
    for (let x = 0; x < width; x++)
      for (let y = 0; y < height; y++) {
        const voxel = world.voxel(x, y, z);
        if (color ? voxel === color : voxel !== null) count++;
      }
  return count;
}

function groundAt(world: Spillway.WorldReader, x: number, z: number): number {
  let y = world.size[1];
  while (y > 0 && world.voxel(x, y - 1, z) === null) y--;
  return y;
}

function assertBalanced(world: Spillway.WorldReader): void {
  const { start, added, taken }: Spillway.Ledger = world.ledger;
  assert.equal(world.waterVolume(), start + added - taken);
}

test("the manual's dam break comes to rest, level and with all its water", () => {
  const world: Spillway.World = createWorld(EMPTY);
  const dam = box([8, 0, 0], [8, 9, 31]);
  world.edit({ tool: 'add', shape: dam, color: '#999' });
  world.edit({ tool: 'flood', shape: box([0, 0, 0], [7, 7, 31]) });
  assert.equal(world.waterDepth(0, 0, 0), 8);
  assert.equal(world.waterDepth(8, 0, 0), 0);
  world.edit({ tool: 'remove', shape: dam });
  world.step();
  assert.equal(world.tick, 1);
  assert.equal(world.asleep, false);
  while (!world.asleep && world.tick < 100_000) world.step(30);
  assert.equal(world.asleep, true);
  assert.equal(world.waterVolume(), 2048);
  assert.equal(world.waterDepth(20, 0, 20).toFixed(1), '2.0');
  assertHas(world.ledger, { start: 0, added: 2048, taken: 0 });
});

test('every terrain is made at the size asked for, and equal options give equal worlds', () => {
  const size = [32, 32, 32] as const;
  for (const terrain of ['valley', 'island', 'canal', 'caves', 'fountains', 'sandbox', 'empty'] as const) {
    const world = createWorld({ terrain, size, name: 'Mine' });
    assertHas(world, { size, planet: null });
    assert.equal(countVoxels(world) === 0, terrain === 'empty', terrain);
  }
  const hash = createWorld({ size }).hash();
  assert.match(hash, /^[0-9a-f]{8}$/);
  assert.equal(createWorld({ size, terrain: 'valley', seed: 1 }).hash(), hash);
  assert.notEqual(createWorld({ size, seed: 2 }).hash(), hash);
});

test('each shape holds the cells that the manual says', () => {
  const shapes: [Spillway.Shape, number][] = [
    [box([1, 2, 3], [2, 4, 6]), 2 * 3 * 4],
    [{ sphere: [8, 8, 8], radius: 2 }, 33],
    [{ cylinder: [8, 2, 8], radius: 1, height: 4 }, 5 * 4],
    [
      {
        line: [
          [1, 1, 1],
          [5, 4, 3],
        ],
        radius: 0.5,
      },
      1 + 4 + 3 + 2,
    ],
    [
      {
        line: [
          [4, 8, 8],
          [9, 8, 8],
        ],
        radius: 1,
      },
      5 * 6 + 2,
    ],
  ];
  for (const [shape, cells] of shapes) {
    const world = createWorld(EMPTY);
    world.edit({ tool: 'add', shape, color: '#c33' });
    assert.equal(countVoxels(world, '#cc3333'), cells, JSON.stringify(shape));
  }
});

test('add, paint, fill and remove take each material', () => {
  const materials: Spillway.Material[] = ['matte', 'glass', 'metal', 'glow'];
  const hashes = materials.map((material) => {
    const world = createWorld(EMPTY);
    const edits: Spillway.Edit[] = [
      { tool: 'add', shape: box([0, 0, 0], [9, 0, 0]), color: '#102030', material },
      { tool: 'paint', shape: box([3, 0, 0], [3, 5, 0]), color: '#405060', material },
      { tool: 'fill', at: [0, 0, 0], color: '#708090', material },
      { tool: 'remove', shape: cell(9, 0, 0) },
    ];
    for (const edit of edits) world.edit(edit);
    const row = [-1, 2, 3, 4, 9].map((x) => world.voxel(x, 0, 0));
    assert.deepEqual(row, [null, '#708090', '#405060', '#102030', null]);
    assert.equal(countVoxels(world), 9);
    return world.hash();
  });
  assert.equal(new Set(hashes).size, materials.length);
});

test('the terrain tools move the surface', () => {
  const world = createWorld(EMPTY);
  world.edit({ tool: 'raise', at: [16, 0, 16], radius: 6, amount: 8, color: '#583' });
  assert.equal(groundAt(world, 16, 16), 8);
  assert.equal(world.voxel(16, 7, 16), '#558833');
  world.edit({ tool: 'lower', at: [16, 8, 16], radius: 6, amount: 2 });
  assert.equal(groundAt(world, 16, 16), 6);
  world.edit({ tool: 'flatten', at: [16, 4, 16], radius: 6, amount: 8 });
  assert.equal(groundAt(world, 16, 16), 4);
  world.edit({ tool: 'add', shape: box([3, 0, 3], [3, 8, 3]), color: '#583' });
  world.edit({ tool: 'smooth', at: [3, 9, 3], radius: 2, amount: 3 });
  assert.equal(groundAt(world, 3, 3), 6);
});

test('pour, drain, rain, storm and dry keep the ledger', () => {
  const world = createWorld(EMPTY);
  world.edit({ tool: 'pour', shape: box([0, 0, 0], [3, 1, 3]) });
  assert.equal(world.waterVolume(), 32);
  world.edit({ tool: 'drain', shape: box([0, 0, 0], [3, 5, 0]) });
  assert.equal(world.waterVolume(), 24);
  world.edit({ tool: 'rain', at: [20, 0, 20], radius: 1, depth: 0.5 });
  assert.equal(world.waterVolume(), 24 + 5 * 0.5);
  world.dry();
  assert.equal(world.waterVolume(), 0);

  const storm: Spillway.Storm = { rain: 6, seconds: 2 };
  world.storm(storm);
  world.step(90);
  const fallen = world.waterVolume();
  assertNear(fallen, (32 * 32 * 6 * 2) / 60, 2);
  world.storm({ rain: 6, seconds: 600 });
  world.storm({ rain: 6, seconds: 0 });
  world.step(30);
  assert.equal(world.waterVolume(), fallen);
  assertBalanced(world);
});

test('settings read back as they were given, and the sea comes in', () => {
  const world = createWorld(EMPTY);
  const exact = {
    fluidity: 900,
    threshold: 64,
    inertia: 200,
    speed: 3,
    edges: 'sea',
    seaLevel: 2.5,
  } as const;
  world.configure({ ...exact, tilt: [0.1, -0.05], rain: 1, evaporation: 0.5 });
  const settings: Spillway.Settings = world.settings;
  assertHas(settings, exact);
  assertNear(settings.tilt[0], 0.1, 0.001);
  assertNear(settings.tilt[1], -0.05, 0.001);
  assertNear(settings.rain, 1, 0.014);
  assertNear(settings.evaporation, 0.5, 0.014);
  world.configure({ tilt: [0, 0], rain: 0, evaporation: 0 });
  world.step(60);
  const flooded = world.waterVolume();
  assert.ok(flooded > 100);
  world.configure({ edges: 'wall' });
  world.step(30);
  assert.equal(world.waterVolume(), flooded);
  world.configure({ edges: 'drain' });
  world.step(30);
  assert.ok(world.waterVolume() < flooded);
  assertBalanced(world);
});

test('fixtures get their defaults, are listed in order, and can be adjusted and dismantled', () => {
  const world = createWorld(EMPTY);
  const at = [4, 0, 4] as const;
  const wall = box([9, 0, 0], [9, 3, 5]);
  const placed: Spillway.NewFixture[] = [
    { kind: 'spring', at },
    { kind: 'sink', at },
    { kind: 'gate', ...wall },
    { kind: 'boat', at },
    { kind: 'gauge', at, id: 'staff' },
    { kind: 'fountain', at },
  ];
  const ids = placed.map((fixture) => world.place(fixture));
  assert.deepEqual([ids[0], ids[4]], ['#1', 'staff']);
  const defaults: [
    Spillway.Source,
    Spillway.Source,
    Spillway.Gate,
    Spillway.Boat,
    Spillway.Gauge,
    Spillway.Fountain,
  ] = [
    { kind: 'spring', at, rate: 5 },
    { kind: 'sink', at, rate: 5 },
    { kind: 'gate', ...wall, height: 4 },
    { kind: 'boat', at, course: 'drift' },
    { kind: 'gauge', at, reach: 12 },
    { kind: 'fountain', at, mode: 'slide', bounce: 0.25, speed: 16, lean: 0, heading: 0 },
  ];
  const fixtures: Spillway.Fixture[] = world.fixtures;
  assert.equal(fixtures.length, defaults.length);
  defaults.forEach((fixture, i) => assertHas(fixtures[i], { id: ids[i], ...fixture }));

  const changes: [number, Spillway.FixtureChanges][] = [
    [0, { rate: 20, at: [5, 0, 5] }],
    [2, { height: 1 }],
    ...(['north', 'east', 'south', 'west'] as const).map((course): [number, Spillway.FixtureChanges] => [
      3,
      { course },
    ]),
    [4, { reach: 3 }],
    [5, { mode: 'stop', bounce: 0.5, speed: 8, lean: 30, heading: 90 }],
    [5, { mode: 'follow' }],
  ];
  for (const [i, change] of changes) {
    world.adjust(ids[i], change);
    assertHas(world.fixtures[i], change);
  }
  assert.throws(() => world.place({ kind: 'spring', at, id: 'staff' }), REFUSAL);
  for (const id of ids) world.dismantle(id);
  assert.deepEqual([world.fixtures, world.boat(ids[3]), world.gauge('staff')], [[], null, null]);
});

test('a spring and a sink move water at their rates, and a gauge reads once a second', () => {
  const world = createWorld({ size: [64, 16, 16], terrain: 'empty' });
  const spring = world.place({ kind: 'spring', at: [32, 0, 8], rate: 20 });
  world.place({ id: 'staff', kind: 'gauge', at: [36, 0, 8] });
  world.step(300);
  assertNear(world.waterVolume(), 200, 0.1);
  for (const seconds of [3, 2]) {
    world.storm({ rain: 1, seconds });
    world.step(30 * seconds);
  }
  const log: Spillway.GaugeLog | null = world.gauge('staff');
  assert.ok(log);
  assert.deepEqual([log.recent.length, log.lastStorm.length, log.storm.length], [15, 3, 2]);
  const reading: Spillway.GaugeReading = log.recent[9];
  assert.ok(reading.seconds === 10 && reading.level > 0 && reading.discharge > 0);

  world.dismantle(spring);
  world.edit({ tool: 'flood', shape: box([0, 0, 0], [63, 3, 15]) });
  world.place({ kind: 'sink', at: [10, 0, 8], rate: 3 });
  world.step(30);
  assertNear(world.ledger.taken, 3, 0.01);
});

test('a boat floats, keeps its course, and is launched again', () => {
  const world = createWorld(EMPTY);
  world.edit({ tool: 'flood', shape: box([0, 0, 0], [31, 3, 31]) });
  const id = world.place({ kind: 'boat', at: [8, 4, 16], course: 'east' });
  world.step(90);
  const { position, bow } = world.boat(id)!;
  assert.ok(position[0] > 11 && bow[0] > 0.9);
  assertNear(position[1], 4, 1);
  world.adjust(id, { at: [3, 4, 3] });
  assertNear(world.boat(id)!.position[0], 3.5, 1);
});

test('an open gate leaves its box empty, and a dismantled one takes its voxels along', () => {
  const world = createWorld(EMPTY);
  const bank = '#885533';
  world.edit({ tool: 'add', shape: box([0, 0, 0], [9, 3, 9]), color: bank });
  const counts = (): number[] => [countVoxels(world, bank), countVoxels(world) - countVoxels(world, bank)];
  const gate = world.place({ kind: 'gate', ...box([5, 0, 0], [5, 3, 9]) });
  assert.deepEqual(counts(), [360, 40]);
  world.adjust(gate, { height: 1 });
  assert.deepEqual(counts(), [360, 10]);
  world.adjust(gate, { height: 0 });
  assert.deepEqual(counts(), [360, 0]);
  world.adjust(gate, { height: 4 });
  world.dismantle(gate);
  assert.deepEqual(counts(), [360, 0]);
  world.place({ kind: 'gate', ...box([7, 0, 0], [7, 3, 9]), height: 0 });
  assert.deepEqual(counts(), [320, 0]);
});

test('undo and redo skip fixtures, water and settings', () => {
  const world = createWorld(EMPTY);
  const state = (): unknown[] => [
    world.voxel(1, 0, 1),
    world.voxel(9, 0, 0) !== null,
    world.fixtures.map(({ id }) => id),
  ];
  world.place({ id: 'gone', kind: 'gauge', at: [4, 0, 4] });
  assert.throws(() => world.undo(), REFUSAL);
  world.edit({ tool: 'add', shape: cell(1, 0, 1), color: '#c33' });
  world.place({ id: 'gate', kind: 'gate', ...box([9, 0, 0], [9, 3, 5]) });
  world.adjust('gate', { height: 2 });
  world.dismantle('gone');
  world.edit({ tool: 'pour', shape: cell(20, 0, 20) });
  world.configure({ inertia: 100 });
  world.undo();
  assert.deepEqual(state(), [null, true, ['gate']]);
  assert.throws(() => world.undo(), REFUSAL);
  // A fixture that is placed after an undo does not end the redo.
  world.place({ id: 'spring', kind: 'spring', at: [4, 0, 4] });
  world.redo();
  assert.deepEqual(state(), ['#cc3333', true, ['gate', 'spring']]);
  assert.throws(() => world.redo(), REFUSAL);
  assert.deepEqual([world.waterVolume(), world.settings.inertia], [1, 100]);
});

test('bad input is a Refusal that changes nothing', async () => {
  const world = createWorld(EMPTY);
  const hash = world.hash();
  assert.throws(() => createWorld({ size: [1, 1, 1] }), REFUSAL);
  assert.throws(() => world.edit({ tool: 'add', shape: cell(1, 1, 1), color: '#12' }), REFUSAL);
  assert.throws(() => world.configure({ inertia: 10, rain: -1 }), REFUSAL);
  assert.throws(() => world.adjust('nothing', { rate: 1 }), REFUSAL);
  assert.throws(() => world.step(-1), REFUSAL);
  await assert.rejects(importWorld(new Uint8Array(3)), REFUSAL);
  assert.equal(world.hash(), hash);
});

test('a planet has its measures, and its sea moves to the poles when the spin stops', () => {
  const measures = { side: 32, layers: 40, metresPerLayer: 1000, radius: 6_000_000, gravity: 9, day: 90_000 };
  const options: Spillway.PlanetOptions = { ...measures, bulge: 1.5 };
  const world = createWorld({ terrain: 'ocean', planet: { ...options, depth: 9000 } });
  const planet: Spillway.Planet | null = world.planet;
  assertHas(planet, measures);
  assert.ok(planet!.seaLevel > 0);
  assert.deepEqual([world.size, world.settings.bulge], [[96, 40, 64], 1.5]);
  const before: Spillway.Survey = world.survey(world.cellAt(30, -60));
  assertNear(before.latitude, 30, 3);
  assertNear(before.longitude, -60, 3);
  assertNear(before.surface!, 0, 100);
  assertNear(before.ground, -9000, 1000);
  assert.equal(before.rise, 0);

  const volume = world.waterVolume();
  world.configure({ day: 0 });
  world.step(30);
  assert.ok(world.survey(world.cellAt(90, 0)).rise > 0 && world.survey(world.cellAt(0, 0)).rise < 0);
  assert.equal(world.waterVolume(), volume);

  const gravity: Spillway.GravitySettings = {
    day: 200_000,
    axisLatitude: 60,
    axisLongitude: 20,
    bulge: 1.2,
    moonMass: 3,
    moonDistance: 50,
    moonOrbit: 0,
    moonLatitude: 10,
    moonLongitude: 40,
    metric: 'RadiusIntersection',
  };
  world.configure(gravity);
  assertHas(world.settings, gravity);
  world.configure({ moonOrbit: 600, metric: 'Middle' });
  assertHas(world.settings, { moonOrbit: 600, metric: 'Middle' });
  assert.throws(() => world.configure({ tilt: [0.1, 0] }), REFUSAL);
  assert.throws(() => world.configure({ day: 600 }), REFUSAL);
  assert.equal(createWorld({ terrain: 'planet', planet: { side: 32 } }).planet?.side, 32);
});

test('a heightmap becomes a flat world or a planet', async () => {
  const options: Spillway.ImportOptions = {
    name: 'Slope',
    crop: [0, 0, 16, 16],
    size: 16,
    relief: 15,
    seaLevel: 135,
    metres: { across: 960, low: 100, high: 410 },
  };
  const flat = await importWorld(slopeGrid(), options);
  assert.deepEqual([flat.size[0], flat.size[2], flat.settings.edges], [16, 16, 'sea']);
  assert.deepEqual([groundAt(flat, 0, 8), groundAt(flat, 15, 8)], [8, 8 + 15]);
  assert.ok(flat.waterDepth(0, 8, 8) > 0 && flat.waterDepth(15, 23, 8) === 0);

  for (const heights of [{ metresPerValue: 20 }, { lowest: -3000, highest: 3200 }]) {
    const round = await importWorld(slopeGrid(), { seaLevel: 250, planet: { side: 32, ...heights } });
    const [west, east] = [-120, 120].map((longitude) => round.survey(round.cellAt(0, longitude)));
    assert.ok(west.surface !== null && east.surface === null);
    assertNear(east.ground, 2200, round.planet!.metresPerLayer + 200);
  }
});
