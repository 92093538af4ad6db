import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seededRandom } from '../../mix';
import { randomCommand } from '../../testing/random-commands';
import { randomSandyWorld } from '../../testing/random-worlds';
import { bedAt, sandAt, sandImbalance, evenSandScene } from '../../testing/sand-scenes';
import { add, depthsAt, flood, imbalance, place, remove, scene, STONE } from '../../testing/scenes';
import { ONE } from '../../water/units';
import { openImage, takeImage } from '../../world/image';
import { hashOf } from '../../world/world';
import { applyCommand } from '../apply';
import type { Command } from '../command';

// In these scenes the voxels end at a height of 2, so 3 voxels of sand end at 5.

test('digging under sand drops it, and undo brings it back up', () => {
  const world = evenSandScene(0.5, remove([4, 0, 4], [6, 9, 6]));
  expect([world.basins.shape[world.grid.columnAt(5, 5)], sandAt(world, 5, 5)]).toEqual([0, [0.5]]);
  applyCommand(world, { tool: 'undo' });
  expect(world.water.sand.join()).toBe(evenSandScene(0.5).water.sand.join());
});

test('a tunnel that leaves a roof leaves the sand on it', () => {
  expect(sandAt(evenSandScene(3, remove([4, 0, 4])), 4, 4)).toEqual([3, 0]);
});

test('a block that is buried in sand lifts it, and the water over it', () => {
  const world = evenSandScene(3, flood([0, 0, 0], [31, 6, 31]), add([4, 3, 4]));
  expect([sandAt(world, 4, 4), depthsAt(world, 4, 4)]).toEqual([
    [2, 1],
    [2, 0],
  ]);
});

test('a block on the surface stands on the sand with none on top, and what it displaces lies round it', () => {
  const world = evenSandScene(3.5, add([8, 5, 8]));
  expect(sandAt(world, 8, 8)).toEqual([0, 3]);
  for (const [x, z] of [
    [7, 8],
    [9, 8],
    [8, 7],
    [8, 9],
  ])
    expect(sandAt(world, x, z)).toEqual([3.625]);
});

test('a wall that is built on sand holds water', () => {
  const world = evenSandScene(3.5, add([15, 5, 0], [15, 9, 31]), flood([0, 0, 0], [14, 8, 31]));
  world.step(120);
  expect(depthsAt(world, 5, 5)[0]).toBeGreaterThan(3);
  for (let z = 0; z < 32; z++) expect(depthsAt(world, 16, z)).toEqual([0]);
});

test("a wall that is dragged through sand, dab by dab, keeps its top clear of the earlier dabs' banks", () => {
  const dabs = [6, 8, 10, 12, 14, 16, 18, 20, 22].map((x): Command => ({
    tool: 'add',
    shape: {
      line: [
        [x, 5, 16],
        [x + 2, 5, 16],
      ],
      radius: 2.45,
    },
    color: STONE,
  }));
  const world = evenSandScene(3.4, ...dabs);
  for (let x = 6; x <= 24; x++) expect(sandAt(world, x, 16)[0], `x = ${x}`).toBe(0);
});

test('a gate that shuts in sand banks it up on both sides, less steeply than wet sand rests', () => {
  const world = evenSandScene(
    3,
    place('gate', {
      kind: 'gate',
      box: [
        [15, 2, 0],
        [15, 8, 31],
      ],
    }),
  );
  const row = Array.from({ length: 32 }, (_, x) => sandAt(world, x, 9)[0]);
  expect([row[15], row[0], world.water.sandVolume()]).toEqual([0, 3, 3 * 32 * 32 * ONE]);
  expect(row[14]).toBeCloseTo(row[16], 3);
  expect(row[14] - row[13]).toBeGreaterThan(0);
  expect(row[14] - row[13]).toBeLessThan(0.3);
});

test('sand with no way aside stays on top of what displaced it', () => {
  expect(sandAt(evenSandScene(3, add([0, 2, 0], [31, 7, 31])), 9, 9)).toEqual([3]);
});

test('ground that is raised carries its sand up', () => {
  const world = evenSandScene(0.5, { tool: 'raise', at: [9, 2, 9], radius: 3, amount: 4 });
  expect([sandAt(world, 9, 9), sandAt(world, 14, 9)]).toEqual([[0.5], [0.5]]);
});

test('water is poured, flooded and drained over the sand', () => {
  const world = evenSandScene(2.5, flood([0, 0, 0], [3, 5, 3]), {
    tool: 'pour',
    shape: { sphere: [9, 4, 9], radius: 0 },
  });
  expect([depthsAt(world, 1, 1), depthsAt(world, 9, 9)]).toEqual([[1.5], [0.5]]);
  applyCommand(world, {
    tool: 'drain',
    shape: {
      box: [
        [1, 0, 1],
        [1, 4, 1],
      ],
    },
  });
  expect([depthsAt(world, 1, 1), sandAt(world, 1, 1)]).toEqual([[1], [2.5]]);
});

test('random commands keep both ledgers, and only sand commands and their undos change the volume of sand', () => {
  const mayChangeSand = ['path', 'sand', 'shapeSand', 'sandTower', 'screed', 'undo', 'redo', 'cancel'];
  fc.assert(
    fc.property(fc.nat(), (seed) => {
      const [world, random] = [randomSandyWorld(seed, [34, 24, 17]), seededRandom(seed)];
      for (let round = 0; round < 40; round++) {
        const [command, before] = [randomCommand(random, world), world.water.sandVolume()];
        applyCommand(world, command);
        if (!mayChangeSand.includes(command.tool)) expect(world.water.sandVolume()).toBe(before);
        world.step(2);
        expect([sandImbalance(world), imbalance(world)]).toEqual([0, 0]);
      }
    }),
    { seed: 1, numRuns: 4, endOnFailure: true },
  );
});

test('sand can be lifted over the top of the world, but not past the highest floor', () => {
  const pour = (amount: number): Command => ({ tool: 'sand', at: [8, 0, 8], radius: 0, amount });
  const world = scene([16, 256, 16], ...[64, 64, 64, 64].map(pour));
  const [fill, before] = [add([0, 0, 0], [15, 255, 15]), hashOf(world)];
  expect(() => applyCommand(world, fill)).toThrow('over a height of 511');
  expect(hashOf(world)).toBe(before);
  for (const command of [pour(-2), fill]) applyCommand(world, command);
  expect([bedAt(world, 8, 8), sandImbalance(world)]).toEqual([510, 0]);
});

test('a take-back of voxels and of all the sand is the same in a world that was reopened in between', () => {
  const live = evenSandScene(1);
  const ada = (stroke: string) => ({ player: 'ada', stroke });
  applyCommand(live, { tool: 'sand', at: [16, 2, 16], radius: 64, amount: -64 }, ada('scoop'));
  applyCommand(live, add([4, 2, 4]), ada('build'));
  const { world: reopened } = openImage(takeImage(live));
  reopened.history.load(live.history.stored());
  for (const world of [live, reopened]) {
    applyCommand(world, { tool: 'takeBack', player: 'ada' });
    expect([sandAt(world, 4, 4), sandImbalance(world)]).toEqual([[1], 0]);
  }
});
