import { expect, test } from 'vitest';
import { applyCommand, applyOutcome } from '../../edits/apply';
import { seededRandom } from '../../mix';
import { plainTwinOf } from '../../testing/plain-twin';
import { randomCommand } from '../../testing/random-commands';
import { randomSandyWorld } from '../../testing/random-worlds';
import { putSand, sandAt, sandImbalance, sandScene } from '../../testing/sand-scenes';
import {
  add,
  configure,
  depthsAt,
  flood,
  oceanScene,
  place,
  remove,
  scene,
  stepToRest,
} from '../../testing/scenes';
import { ONE } from '../../water/units';
import { hashOf } from '../../world/world';
import { bindingOf, GRASS, LOOSE, PACKED, sandDepthOf } from '../layer';

const wordsAt = ({ grid, basins, water }, x, z) =>
  basins.chain(grid.columnAt(x, z)).map((basin) => water.sand[basin]);

test.each([
  ['caves', [40, 24, 36], 90],
  ['a planet', undefined, 24],
])('WebAssembly moves sand as the TypeScript does, in %s, and loses none', (_, size, ticks) => {
  const [simd, random] = [randomSandyWorld(3, size), seededRandom(3)];
  const plain = plainTwinOf(simd);
  const before = simd.water.sand.slice();
  while (simd.tick < ticks) {
    for (const world of [simd, plain]) world.step(3);
    expect(simd.water.hashes.all()).toEqual(plain.water.hashes.all());
    expect([simd, plain].map(sandImbalance)).toEqual([0, 0]);
    const command = randomCommand(random, simd);
    applyOutcome(plain, command, applyCommand(simd, command));
  }
  expect(before.filter((word, basin) => word !== simd.water.sand[basin]).length).toBeGreaterThan(500);
});

test('sleep changes no bit, whichever tick an edit comes at', () => {
  for (const delay of [0, 1, 2, 3]) {
    const worlds = [true, false].map((maySleep) => {
      const world = scene([100, 16, 16], add([29, 0, 6], [33, 5, 10]), remove([30, 0, 7], [32, 5, 9]));
      world.water.maySleep = maySleep;
      for (const x of [30, 31, 32]) putSand(world, [x, 0, 8], 6);
      world.step(100 + delay);
      expect(world.water.asleep || !maySleep).toBe(true);
      applyCommand(world, remove([33, 0, 6], [33, 5, 10]));
      world.step(300);
      return world;
    });
    expect(hashOf(worlds[0])).toBe(hashOf(worlds[1]));
    expect(sandAt(worlds[0], 33, 8)[0]).toBeGreaterThan(0.2);
    expect(worlds[0].water.asleep).toBe(true);
  }
});

test('an erosion of 0 holds sand still, feeds too, and the sand goes on once it is raised', () => {
  const world = scene([16, 16, 16], configure({ erosion: 0, edges: 'drain' }));
  applyCommand(world, place('spring', { kind: 'spring', at: [4, 0, 4], rate: 5, sand: 1 }));
  for (const x of [0, 8]) putSand(world, [x, 0, 8], 9);
  world.step(60);
  expect([sandAt(world, 0, 8), sandAt(world, 8, 8), sandAt(world, 4, 4)]).toEqual([[9], [9], [0]]);
  applyCommand(world, configure({ erosion: 1 }));
  world.step(60);
  expect(sandAt(world, 8, 8)[0]).toBeLessThan(2);
  expect(sandAt(world, 0, 8)).toEqual([0]);
  expect((world.sandLedger.added - 18 * ONE) / ONE).toBeCloseTo(2, 2);
  expect(sandImbalance(world)).toBe(0);
});

test.each([
  ['packed', PACKED, 3.9],
  ['grassed', GRASS, 1.4],
])('a dry wall of %s sand stands where loose sand falls', (_, binding, height) => {
  const [bound, loose] = [binding, LOOSE].map((each) => {
    const world = scene([16, 16, 16]);
    for (let z = 0; z < 16; z++) putSand(world, [8, 0, z], height, each);
    expect(stepToRest(world, 600)).toBe(true);
    return sandAt(world, 8, 8)[0];
  });
  expect(bound).toBeCloseTo(height, 4);
  expect(loose).toBeLessThan(0.7 * height);
});

test('grass holds under a current that carries loose sand off, and a fast one tears it up', () => {
  const run = (binding, rate) => {
    const world = scene([32, 16, 16], configure({ sides: { east: 'drain' }, slope: [1300, 0] }));
    for (let z = 0; z < 16; z++) for (let x = 0; x < 24; x++) putSand(world, [x, 0, z], 0.25, binding);
    applyCommand(world, place('spring', { kind: 'spring', at: [4, 1, 8], rate }));
    world.step(900);
    const [word] = wordsAt(world, 18, 8);
    return [sandDepthOf(word) / ONE, bindingOf(word)];
  };
  expect(run(GRASS, 4)).toEqual([0.25, GRASS]);
  expect(run(LOOSE, 4)[0]).toBeLessThan(0.2);
  expect(run(GRASS, 120)[1]).toBe(LOOSE);
});

test('a current on bare rock eats a loose bank that is too low to slump, and not a grassed one', () => {
  const lost = (binding) => {
    const world = scene([32, 16, 16], configure({ sides: { east: 'drain' }, slope: [1300, 0] }));
    for (let x = 0; x < 28; x++) for (const z of [6, 10]) putSand(world, [x, 0, z], 0.3, binding);
    applyCommand(world, place('spring', { kind: 'spring', at: [2, 0, 8], rate: 0.6 }));
    world.step(600);
    return 0.3 - sandAt(world, 16, 6)[0];
  };
  expect(lost(LOOSE)).toBeGreaterThan(0.01);
  expect(lost(GRASS)).toBeCloseTo(0, 4);
});

test('sand runs into a tunnel, fills it to its roof and no further, and then holds water back', () => {
  const world = scene([32, 24, 16], add([14, 0, 0], [17, 19, 15]), remove([14, 0, 7], [17, 0, 8]));
  for (let x = 18; x < 32; x++) for (let z = 0; z < 16; z++) putSand(world, [x, 0, z], 8);
  expect(stepToRest(world, 3000)).toBe(true);
  expect(sandAt(world, 17, 7)[1]).toBeCloseTo(1, 3);
  expect(sandAt(world, 17, 7)[1]).toBeLessThanOrEqual(1);
  expect(sandAt(world, 16, 7)[1]).toBeGreaterThan(0.1);
  applyCommand(world, configure({ erosion: 0 }));
  applyCommand(world, flood([0, 0, 0], [13, 14, 15]));
  world.step(300);
  expect(depthsAt(world, 16, 7)[1]).toBeGreaterThan(0.3);
  expect([depthsAt(world, 17, 7)[1], depthsAt(world, 18, 7)[0]]).toEqual([0, 0]);
});

test('a stone weir traps sand, though the water runs fast over it', () => {
  const world = sandScene([32, 16, 16], { ground: (x) => (x === 20 ? 3 : 0), sand: (x) => (x < 20 ? 1 : 0) });
  applyCommand(world, configure({ sides: { east: 'drain' } }));
  applyCommand(world, place('spring', { kind: 'spring', at: [4, 1, 8], rate: 40 }));
  world.step(1500);
  expect(world.ledger.taken / ONE).toBeGreaterThan(500);
  expect([world.sandLedger.taken, sandAt(world, 21, 8)[0]]).toEqual([0, 0]);
});

test('a heap at a corner of a planet spreads over all three faces alike', () => {
  const world = oceanScene(0);
  const { grid } = world;
  const corner = [0, grid.beside(0, 2), grid.beside(0, 3)];
  for (const column of corner) putSand(world, [grid.xOf(column), 0, grid.zOf(column)], 24);
  expect(stepToRest(world, 2000)).toBe(true);
  const faces = [0, 0, 0, 0, 0, 0];
  for (let column = 0; column < grid.columnCount; column++)
    faces[grid.faceAt(grid.xOf(column), grid.zOf(column))] += world.water.sand[column] / ONE;
  expect(faces.sort()).toEqual([0, 0, 0, 24, 24, 24]);
  expect(sandAt(world, 0, 0)[0]).toBeLessThan(4);
});
