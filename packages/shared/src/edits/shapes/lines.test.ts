import { expect, test } from 'vitest';
import { seededRandom } from '../../mix';
import { allCells, cellsIn } from '../../testing/cells';
import { randomCell, randomInteger } from '../../testing/random-edits';
import { depthsAt, flood, scene, stepToRest, STONE } from '../../testing/scenes';
import { add, clamp, dot, scale, type Vec3 } from '../../vector';
import { Grid } from '../../world/grid';

const grid = new Grid([20, 20, 20]);
const everyCell = allCells(grid.size);
const minus = (a: Vec3, b: Vec3) => add(a, scale(b, -1));

function squaredDistance(cell: Vec3, start: Vec3, end: Vec3) {
  const [along, offset] = [minus(end, start), minus(cell, start)];
  const gap = minus(offset, scale(along, clamp(dot(offset, along) / dot(along, along) || 0, 0, 1)));
  return dot(gap, gap);
}

test('a line holds the cells within its radius of the segment, also where it leaves the world', () => {
  const random = seededRandom(1);
  for (let i = 0; i < 40; i++) {
    const start = randomCell(random, grid.size);
    const far = add(randomCell(random, [30, 30, 30]), [-5, -5, -5]);
    const end: Vec3 = [start, [start[0], far[1], start[2]] as const][i % 10] ?? far;
    const radius = randomInteger(random, 1, 5);
    const expected = everyCell.filter((cell) => squaredDistance(cell, start, end) <= radius ** 2 + 1e-9);
    expect(cellsIn(grid, { line: [start, end], radius }).join(' '), `line ${i}`).toBe(expected.join(' '));
  }
});

test('the thinnest line is a shortest chain of cells that share faces, close to the segment', () => {
  const random = seededRandom(2);
  const steps = (a: Vec3, b: Vec3) => minus(a, b).reduce((sum, value) => sum + Math.abs(value), 0);
  for (let i = 0; i < 100; i++) {
    const start = randomCell(random, grid.size);
    const end = i === 0 ? start : randomCell(random, grid.size);
    const chain = cellsIn(grid, { line: [start, end], radius: 0.5 }).sort(
      (a, b) => steps(a, start) - steps(b, start),
    );
    expect([chain[0], chain.at(-1), chain.length]).toEqual([start, end, steps(start, end) + 1]);
    expect(chain.slice(1).filter((cell, k) => steps(cell, chain[k]) !== 1)).toEqual([]);
    expect(Math.max(...chain.map((cell) => squaredDistance(cell, start, end)))).toBeLessThan(0.751);
  }
});

test('a thin diagonal line holds water back', () => {
  const shape = {
    line: [
      [0, 0, 15],
      [15, 0, 0],
    ],
    radius: 0,
  } as const;
  const world = scene([16, 16, 16], { tool: 'add', shape, color: STONE }, flood([0, 0, 0], [4, 0, 4]));
  stepToRest(world, 300);
  expect(depthsAt(world, 6, 6)[0]).toBeGreaterThan(0.1);
  expect(depthsAt(world, 9, 9)).toEqual([0]);
});

test('a cylinder is a disc on each of its layers, from its cell up', () => {
  const expected = everyCell.filter(([x, y, z]) => Math.hypot(x - 2, z - 9) <= 3.5 && y >= 4 && y < 10);
  expect(cellsIn(grid, { cylinder: [2, 4, 9], radius: 3.5, height: 6 })).toEqual(expected);
});
