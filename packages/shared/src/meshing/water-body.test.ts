import { expect, test } from 'vitest';
import { applyCommand } from '../edits/apply';
import { seededRandom } from '../mix';
import { worldFromModel } from '../terrain/import/from-model';
import { randomCaveWorld, randomPlanet } from '../testing/random-worlds';
import { add, fineScene, flood, oceanScene, pour, scene } from '../testing/scenes';
import { ONE } from '../water/units';
import type { Simulation } from '../world/world';
import { Triangles } from './triangles';
import { meshWater } from './water-body';

/** Returns the triangles by their positions, as a program that welds vertices sees them. */
function trianglesOf(world: Simulation): number[][][] {
  const mesh = new Triangles();
  meshWater(world, mesh);
  const { positions, indices } = mesh;
  return Array.from({ length: indices.length / 3 }, (_, i) =>
    [0, 1, 2].map((corner) => [0, 1, 2].map((axis) => positions[3 * indices[3 * i + corner] + axis])),
  );
}

/** Edges that are not walked exactly once in each direction. */
function leaks(triangles: number[][][]): string[] {
  const walks = new Map<string, number>();
  for (const triangle of triangles) {
    const names = triangle.map(String);
    for (const i of [0, 1, 2]) {
      const edge = `${names[i]} ${names[(i + 1) % 3]}`;
      walks.set(edge, (walks.get(edge) ?? 0) + 1);
    }
  }
  return [...walks.keys()].filter((edge) => {
    const [from, to] = edge.split(' ');
    return from === to || walks.get(edge) !== 1 || walks.get(`${to} ${from}`) !== 1;
  });
}

/** Returns the volume by the divergence theorem. It is negative for a mesh that is inside out. */
function volumeOf(triangles: number[][][]): number {
  const term = ([a, b, c]: number[][], i: number) =>
    a[i] * (b[(i + 1) % 3] * c[(i + 2) % 3] - b[(i + 2) % 3] * c[(i + 1) % 3]);
  return (
    triangles.reduce((sum, triangle) => sum + term(triangle, 0) + term(triangle, 1) + term(triangle, 2), 0) /
    6
  );
}

test('a flooded cave and the pool over its roof are closed, and hold their water', () => {
  const triangles = trianglesOf(
    scene([16, 16, 16], add([0, 4, 0], [15, 5, 15]), pour([0, 0, 0], [15, 8, 15])),
  );
  expect(leaks(triangles)).toEqual([]);
  expect(volumeOf(triangles) / (16 * 16 * (4 + 3))).toBeCloseTo(1, 2);
  expect(leaks(triangles.slice(1))).toHaveLength(3);
});

test('bodies that touch only along an edge stay closed', () => {
  const world = scene(
    [16, 16, 16],
    pour([2, 0, 2], [2, 2, 2]),
    pour([3, 0, 3], [3, 2, 3]),
    add([4, 0, 3], [4, 2, 3]),
    pour([4, 3, 3]),
  );
  expect(leaks(trianglesOf(world))).toEqual([]);
});

test.each([1, 2])('water on the move through cave world %i is closed, and has its volume', (seed) => {
  const world = randomCaveWorld(seed, [36, 30, 24]);
  world.step(25);
  const triangles = trianglesOf(world);
  expect(leaks(triangles)).toEqual([]);
  expect(volumeOf(triangles) / (world.water.volume() / ONE)).toBeCloseTo(1, 1.5);
});

test('water in a sponge is closed', () => {
  const random = seededRandom(3);
  const cells = Uint8Array.from({ length: 16 * 8 * 16 }, () => +(random() < 0.45));
  const world = worldFromModel(
    { size: [16, 8, 16], cells, palette: [0], placement: { size: [16, 16, 16], at: [0, 0, 0] } },
    'Sponge',
  );
  applyCommand(world, pour([0, 0, 0], [9, 9, 15]));
  for (const steps of [0, 60]) {
    world.step(steps);
    const triangles = trianglesOf(world);
    expect(triangles.length).toBeGreaterThan(2000);
    expect(leaks(triangles)).toEqual([]);
  }
});

test('an ocean is one closed shell, with the volume between its two spheres', () => {
  const world = oceanScene(8);
  const triangles = trianglesOf(world);
  expect(triangles).toHaveLength(2 * 2 * 6 * 32 * 32);
  expect(leaks(triangles)).toEqual([]);
  const outer = 32 * Math.sqrt(6 / (4 * Math.PI));
  expect(volumeOf(triangles) / ((4 / 3) * Math.PI * (outer ** 3 - (outer - 8 * 0.25) ** 3))).toBeCloseTo(
    1,
    2,
  );
});

test("water on the move through a planet's caves is closed, at seams and corners too", () => {
  const world = randomPlanet(1);
  world.step(25);
  expect(leaks(trianglesOf(world))).toEqual([]);
});

test('bodies that touch only along a seam stay closed', () => {
  const random = seededRandom(5);
  const world = oceanScene(0);
  for (let x = 0; x < 96; x++) {
    for (let z = 0; z < 64; z++) {
      const isOnEdge = (x + 1) % 32 < 2 || (z + 1) % 32 < 2;
      if (isOnEdge && random() < 0.5) applyCommand(world, pour([x, 0, z], [x, Math.floor(3 * random()), z]));
    }
  }
  expect(leaks(trianglesOf(world))).toEqual([]);
});

test.each([0.003, 0.7])(
  'water on a fine bed that is rough by %f is closed, and has its volume',
  (roughness) => {
    const random = seededRandom(1);
    const world = fineScene(
      [16, 16, 16],
      (x) => 2.2 + x / 100 + roughness * random(),
      flood([0, 0, 0], [15, 4, 15]),
    );
    const triangles = trianglesOf(world);
    expect(leaks(triangles)).toEqual([]);
    expect(volumeOf(triangles) / (world.water.volume() / ONE)).toBeCloseTo(1, 1);
  },
);
