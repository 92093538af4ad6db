import { expect, test } from 'vitest';
import { applyCommand } from '../../edits/apply';
import { seededRandom } from '../../mix';
import { runToEnd } from '../../task';
import { plainTwinOf, twinOf } from '../../testing/plain-twin';
import { anyOf } from '../../testing/random-edits';
import { randomCaveWorld, randomSandyWorld } from '../../testing/random-worlds';
import { configure } from '../../testing/scenes';
import type { Simulation } from '../../world/world';
import { SimdWater } from '../simd-water';
import { scratchOf } from './kernels';
import { kernelsFor, type WaterMemory } from './memory';
import type { TileThreads } from './tile-threads';

/** Runs the tiles of each pass in a random order, each on a random one of some instances. */
function shuffled(threads: number[], spy?: (memory: WaterMemory) => void): TileThreads {
  const random = seededRandom(1);
  return {
    countFor: () => 3,
    attach(memory) {
      spy?.(memory);
      const instances = threads.map((thread) => kernelsFor(memory, thread));
      return {
        *run(pass, batches) {
          for (const kernels of instances) kernels.loadParameters();
          for (const left = batches.flat(); left.length > 0;)
            yield anyOf(random, instances).runPass(pass, left.splice(random() * left.length, 1)[0]);
        },
      };
    },
  };
}

function summaryOf({ water, basins, ledger, sandLedger }: Simulation) {
  const dirty = [...water.state.subarray(basins.firstTile, basins.firstPair)];
  return { hashes: water.hashes.all(), dirty, ledger, sandLedger };
}

test.each([
  ['caves', () => randomCaveWorld(3, [96, 24, 72])],
  ['caves with sand', () => randomSandyWorld(4, [72, 24, 64])],
  ['a planet with sand', () => randomSandyWorld(5, undefined)],
])('the tiles of a pass may run in any order and on any instance, in %s', (_, create) => {
  const world = create();
  applyCommand(world, configure({ rain: 300, evaporation: 20 }));
  const inOrder = twinOf(world, (slots) => new SimdWater(slots));
  const anyOrder = twinOf(world, (slots) => new SimdWater(slots, shuffled([0, 1, 2])));
  for (let round = 0; round < 8; round++) {
    for (const each of [inOrder, anyOrder]) each.step(5);
    expect(summaryOf(anyOrder)).toEqual(summaryOf(inOrder));
  }
  const [speeds, expected] = [anyOrder, plainTwinOf(inOrder)].map(({ water, grid }) =>
    runToEnd(water.speedsTask([...Array(grid.tileCount).keys()], 100, 2.5)),
  );
  expect(expected.filter((speed) => speed > 0.01).length).toBeGreaterThan(100);
  expect(
    expected.findIndex((speed, column) => !(Math.abs(speeds[column] - speed) <= 1e-6 * (1 + speed))),
  ).toBe(-1);
});

test('an instance writes to its own scratch arrays only', () => {
  let latest: WaterMemory | undefined;
  const threads = shuffled([1], (memory) => (latest = memory));
  twinOf(randomSandyWorld(4, [40, 24, 36]), (slots) => new SimdWater(slots, threads)).step(8);
  const usedBytes = (thread: number): number =>
    new Uint8Array(latest!.memory.buffer).subarray(scratchOf(thread), scratchOf(thread + 1)).filter(Boolean)
      .length;
  // The world's own instance only loads the parameters.
  expect(usedBytes(0)).toBeLessThan(500);
  expect(usedBytes(1)).toBeGreaterThan(5000);
  expect(usedBytes(2)).toBe(0);
});

test('a step yields often, and after each tile where the caves are dense', () => {
  const { water, grid } = randomCaveWorld(2, [64, 250, 64]);
  expect([...water.stepTask(1, 0)].length).toBeGreaterThanOrEqual(2 * grid.tileCount);
});
