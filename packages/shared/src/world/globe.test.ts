import { describe, expect, test } from 'vitest';
import { angleOf, coordinatesOf, cosine, rayToward, sine } from '../angles';
import { applyCommand } from '../edits/apply';
import { forEachRun } from '../edits/shapes/footprint';
import type { Shape } from '../edits/shapes/shapes';
import { chunksAffectedBy, gatherNeighbourhood } from '../meshing/neighbourhood';
import { seededRandom } from '../mix';
import { randomCommand } from '../testing/random-commands';
import { randomPlanet } from '../testing/random-worlds';
import { oceanScene } from '../testing/scenes';
import { add, cross, dot, scale } from '../vector';
import { floorOf } from '../water/slots';
import { CUBE } from './cube-map';
import { Grid } from './grid';

const grid = new Grid([192, 32, 128], CUBE);
const globe = grid.globe!;
const columns = Array.from({ length: grid.columnCount }, (_, column) => column);

test('the series agree with the engine’s own functions', () => {
  for (let angle = -20; angle < 20; angle += 0.37) {
    expect(sine(angle)).toBeCloseTo(Math.sin(angle), 13);
    expect(cosine(angle)).toBeCloseTo(Math.cos(angle), 13);
    expect(angleOf(Math.sin(angle), Math.cos(angle))).toBeCloseTo(
      Math.atan2(Math.sin(angle), Math.cos(angle)),
      13,
    );
  }
  expect(coordinatesOf(rayToward(-33, 151)).map(Math.round)).toEqual([-33, 151]);
});

describe('the map', () => {
  test('gives every column the same area, and none is mirrored', () => {
    const areas = columns.map((column) => {
      const [x, z] = [grid.xOf(column) + 0.7, grid.zOf(column) + 0.4];
      const [middle, ...ends] = [
        [0, 0],
        [1e-4, 0],
        [0, 1e-4],
      ].map(([dx, dz]) => globe.rayAt(x + dx, z + dz));
      const [alongX, alongZ] = ends.map((end) => scale(add(end, scale(middle, -1)), 1e4 * globe.radius));
      return dot(cross(alongZ, alongX), middle);
    });
    expect(areas.filter((area) => Math.abs(area - 1) > 1e-3)).toEqual([]);
  });

  test('leads from each ray back to its column', () => {
    expect(columns.filter((column) => globe.columnUnder(globe.rayOf(column)) !== column)).toEqual([]);
  });

  test('puts neighbours side by side, over every seam', () => {
    const gaps = columns.flatMap((column) =>
      [0, 1].map((direction) => globe.distance(column, grid.beside(column, direction))),
    );
    expect(gaps.filter((gap) => gap < 0.75 || gap > 1.35)).toEqual([]);
  });

  test('folds a step to where the links lead', () => {
    const steps = [
      [1, 0],
      [0, 1],
      [-1, 0],
      [0, -1],
    ];
    const isAstray = (column: number) =>
      steps.some(([dx, dz], direction) => grid.columnFrom(column, dx, dz) !== grid.beside(column, direction));
    expect(columns.filter(isAstray)).toEqual([]);
  });
});

describe('a brush on a planet', () => {
  const covered = (shape: Shape) => {
    const found: number[] = [];
    forEachRun(grid, shape, (column) => found.push(column));
    return found.sort((a, b) => a - b);
  };

  test.each([
    ['the middle of a face', 32, 32, 1],
    ['a turned seam', 127, 20, 2],
    ['a corner', 0, 0, 3],
  ])('is round at %s', (_, x, z, faces) => {
    const found = covered({ sphere: [x, 9, z], radius: 10 });
    expect(found).toEqual(columns.filter((column) => globe.distance(column, grid.columnAt(x, z)) <= 10));
    expect(found.length / (Math.PI * 100)).toBeCloseTo(1, 1);
    expect(new Set(found.map((column) => grid.faceAt(grid.xOf(column), grid.zOf(column)))).size).toBe(faces);
  });

  test('of no radius takes one column, and a huge one takes them all', () => {
    expect(covered({ sphere: [0, 9, 0], radius: 0 })).toEqual([0]);
    expect(covered({ cylinder: [5, 0, 5], radius: 256, height: 1 })).toEqual(columns);
  });

  test('draws a line the short way over a seam, with no gap', () => {
    const [start, end] = [grid.columnAt(5, 5), grid.columnFrom(grid.columnAt(5, 5), -14, 9)];
    const found = covered({
      line: [
        [5, 3, 5],
        [grid.xOf(end), 3, grid.zOf(end)],
      ],
      radius: 0,
    });
    const joined = new Set([start]);
    for (const column of joined)
      for (const direction of [0, 1, 2, 3])
        if (found.includes(grid.beside(column, direction))) joined.add(grid.beside(column, direction));
    expect([joined.has(end), joined.size]).toEqual([true, found.length]);
    expect(found.length).toBeLessThan(60);
  });

  test('raises the same hill at a corner as anywhere', () => {
    const volumes = [
      [16, 16],
      [0, 0],
    ].map(([x, z]) => {
      const world = oceanScene(0);
      applyCommand(world, { tool: 'raise', at: [x, 0, z], radius: 9, amount: 12 });
      return world.basins.shape
        .subarray(0, world.grid.columnCount)
        .reduce((sum, span) => sum + floorOf(span), 0);
    });
    expect(volumes[1] / volumes[0]).toBeCloseTo(1, 1);
  });

  test('is refused if its middle is on no face', () => {
    expect(() =>
      applyCommand(oceanScene(0), { tool: 'remove', shape: { sphere: [-1, 0, 5], radius: 4 } }),
    ).toThrow(/outside the world/);
  });

  test('tells of every chunk whose mesh it changes', () => {
    const world = randomPlanet(1);
    const random = seededRandom(1);
    const look = () => [0, 1, 2, 3, 4, 5].map((chunk) => gatherNeighbourhood(world.voxels, chunk));
    for (let before = look(), i = 0; i < 150; i++) {
      const told = new Set<number>();
      world.onVoxelsChanged = (box) => chunksAffectedBy(world.grid, box).forEach((chunk) => told.add(chunk));
      applyCommand(world, randomCommand(random, world));
      const after = look();
      const missed = after.findIndex(
        (voxels, chunk) => !told.has(chunk) && voxels.some((voxel, at) => voxel !== before[chunk][at]),
      );
      expect(missed).toBe(-1);
      before = after;
    }
  });
});
