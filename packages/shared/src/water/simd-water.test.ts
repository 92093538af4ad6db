import { expect, test } from 'vitest';
import { applyCommand, applyOutcome } from '../edits/apply';
import type { Command } from '../edits/command';
import { seededRandom } from '../mix';
import { plainTwinOf } from '../testing/plain-twin';
import { randomCommand } from '../testing/random-commands';
import { anyOf, randomInteger } from '../testing/random-edits';
import { randomCaveWorld, randomPlanet, randomRealPlace } from '../testing/random-worlds';
import { add, configure, corruptBasin, flood, remove, scene } from '../testing/scenes';
import type { Simulation } from '../world/world';
import { ONE } from './units';

/** A world in WebAssembly, and its copy under the TypeScript rules. */
function pair(simd: Simulation) {
  const plain = plainTwinOf(simd);
  const both = [simd, plain];
  const summary = ({ water, basins, grid, ledger }: Simulation) => ({
    hashes: water.hashes.all(),
    dirty: [...water.state.subarray(basins.firstTile, basins.firstPair)],
    crossed: water.crossed
      .subarray(basins.firstLink, 3 * grid.columnCount)
      .reduce((a, b) => (31 * a + b) | 0),
    ledger,
  });
  return {
    both,
    apply: (command: Command) => applyOutcome(plain, command, applyCommand(simd, command)),
    step(count: number) {
      for (const world of both) world.step(count);
      return both.map(summary);
    },
  };
}

test.each([
  ['caves with padding', () => randomCaveWorld(1, [48, 40, 40])],
  ['deep caves', () => randomCaveWorld(2, [40, 250, 24])],
  ['caves of whole tiles', () => randomCaveWorld(3, [96, 24, 64])],
  ['a real place', () => randomRealPlace(6, [32, 24, 24])],
  ['a planet', () => randomPlanet(4)],
])('WebAssembly gives the bits of the TypeScript rules in %s, under random edits', (_, create) => {
  const [world, random] = [create(), seededRandom(5)];
  const { apply, step } = pair(world);
  for (let round = 0; round < 60; round++) {
    const [simd, plain] = step(3);
    expect(simd).toEqual(plain);
    apply(randomCommand(random, world));
  }
  expect(world.basins.roofedCount).toBeGreaterThan(0);
});

test.each([
  { fluidity: 2047, threshold: 0, inertia: 256 },
  { fluidity: 1, threshold: 256, inertia: 0 },
  { fluidity: 714, threshold: 33, inertia: 201 },
])('WebAssembly gives the same bits for water of any size, even where words wrap, with %j', (settings) => {
  const random = seededRandom(settings.fluidity);
  const { both, step } = pair(randomCaveWorld(7, [64, 40, 32]));
  for (const world of both) world.configure({ ...settings, slope: [35802, -35802] });
  for (let round = 0; round < 24; round++) {
    for (let column = 0; column < both[0].grid.columnCount; column++) {
      const chains = both.map(({ basins }) => basins.chain(column));
      chains[0].forEach((_, i) => {
        const near = 2 ** 31 + randomInteger(random, -1, 1) * 2 ** randomInteger(random, 0, 22);
        const water = round < 20 ? random() * 2 ** (round + 8) : anyOf(random, [0, random() * 2 ** 32, near]);
        both.forEach((world, side) => (world.water.state[chains[side][i]] = water));
      });
    }
    const [simd, plain] = step(3);
    expect(simd.hashes).toEqual(plain.hashes);
  }
});

test('WebAssembly gives the same bits while the slots outgrow their memory', () => {
  const world = scene([32, 64, 32], flood([0, 0, 0], [15, 60, 31]), configure({ slope: [ONE / 8, 0] }));
  const { apply, step } = pair(world);
  const { buffer } = world.water.state;
  for (let y = 4; y < 24; y += 2) {
    apply(add([0, y, 0], [27, y, 31]));
    apply(remove([3, y, 3]));
    const [simd, plain] = step(2);
    expect(simd).toEqual(plain);
  }
  expect(world.water.state.buffer === buffer).toBe(false);
});

test('the comparison fails when one basin is off by one unit', () => {
  const { both, step } = pair(scene([16, 16, 16], flood([0, 0, 0], [3, 3, 3])));
  corruptBasin(both[0], 1, 1, 4 - 1 / ONE);
  const [simd, plain] = step(3);
  expect(simd.hashes).not.toEqual(plain.hashes);
});
