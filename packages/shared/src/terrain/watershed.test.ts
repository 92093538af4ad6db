import { expect, test } from 'vitest';
import { applyCommand } from '../edits/apply';
import { sandScene } from '../testing/sand-scenes';
import { fineScene } from '../testing/scenes';
import { traceWatershed } from './watershed';
import { WorldBuilder } from './world-builder';

/** Two valleys that fall toward +z, at x = 10 and x = 30, inside a high rim that is open only at their mouths. */
function twoValleys() {
  const origin = { generator: 'test', version: 1, seed: 0 };
  const builder = new WorldBuilder({ name: 'Valleys', size: [41, 80, 40], origin, scale: null });
  builder.layGround((x, z) => [[42 - z + 3 * Math.abs((x % 20) - 10), '#888']]);
  return builder.finish();
}

function trace(world, spot) {
  const { catchment, course } = traceWatershed(world, spot);
  const cells = (columns) => columns.map((column) => [world.grid.xOf(column), world.grid.zOf(column)]);
  return { catchment: cells(catchment), course: cells(course) };
}

test('a spot on a stream gathers its own valley above it, and nothing beyond the ridge', () => {
  const { catchment, course } = trace(twoValleys(), [10, 12, 30]);
  for (let z = 1; z <= 30; z++) for (let x = 1; x < 20; x++) expect(catchment).toContainEqual([x, z]);
  expect(catchment.filter(([x, z]) => x > 20 || z > 33)).toEqual([]);
  expect(course).toEqual(Array.from({ length: 10 }, (_, i) => [10, 30 + i]));
});

test('the way down passes under a bridge, and through a hollow', () => {
  const world = twoValleys();
  applyCommand(world, {
    tool: 'add',
    shape: {
      box: [
        [0, 50, 20],
        [40, 52, 22],
      ],
    },
    color: '#888',
  });
  applyCommand(world, {
    tool: 'remove',
    shape: {
      box: [
        [9, 1, 26],
        [11, 30, 28],
      ],
    },
  });
  const { course } = trace(world, [10, 37, 5]);
  expect(course).toContainEqual([10, 21]);
  expect(course.at(-1)).toEqual([10, 39]);
  expect(trace(world, [10, 7, 35]).catchment).toContainEqual([10, 5]);
});

test('a sealed cave gathers no rain and leads nowhere', () => {
  const world = twoValleys();
  applyCommand(world, { tool: 'remove', shape: { sphere: [20, 10, 10], radius: 5 } });
  expect(trace(world, [20, 10, 10])).toEqual({ catchment: [], course: [[20, 10]] });
});

test('a spot on a flat valley floor gathers both sides of the valley', () => {
  const origin = { generator: 'test', version: 1, seed: 0 };
  const builder = new WorldBuilder({ name: 'Trough', size: [41, 128, 40], origin, scale: null });
  builder.layGround((x, z) => [[42 - z + 5 * Math.max(0, Math.abs(x - 20) - 9), '#888']]);
  const { catchment } = trace(builder.finish(), [20, 12, 30]);
  for (const x of [3, 11, 29, 37]) expect(catchment).toContainEqual([x, 10]);
  expect(catchment).not.toContainEqual([11, 35]);
});

/** A valley along x = 60 that falls toward +z. Its sides are planes, so water crosses them in straight, oblique lines. */
function obliqueValley(fall, sideSlope) {
  const origin = { generator: 'test', version: 1, seed: 0 };
  const builder = new WorldBuilder({ name: 'V', size: [121, 200, 120], origin, scale: null });
  builder.layGround((x, z) => [[Math.round(4 + fall * (120 - z) + sideSlope * Math.abs(x - 60)), '#888']]);
  return builder.finish();
}

test.each([
  [0.6, 1.3],
  [0.45, 0.7],
  [0.2, 0.3],
])(
  'with a fall of %d and sides of %d, the boundary and the way down cross the contours squarely',
  (fall, side) => {
    const world = obliqueValley(fall, side);
    const rowsPerColumn = fall / side;
    const { catchment } = trace(world, [60, Math.round(4 + fall * 20), 100]);
    const lastRowAt = (column) => Math.max(...catchment.filter(([x]) => x === column).map(([, z]) => z));
    for (const sign of [-1, 1]) {
      const rows = lastRowAt(60 + 15 * sign) - lastRowAt(60 + 55 * sign);
      expect(Math.abs(rows - 40 * rowsPerColumn)).toBeLessThan(4);
    }

    const { course } = trace(world, [10, Math.round(4 + fall * 100 + side * 50), 20]);
    const [, row] = course.find(([x]) => x === 50);
    expect(Math.abs(row - 20 - 40 * rowsPerColumn)).toBeLessThan(4);
  },
);

test('the way down follows a winding ditch in a fine bed, though it is a quarter of a voxel deep', () => {
  const ditchAt = (z) => (z < 20 ? 10 : 25);
  const isDitch = (x, z) => x === ditchAt(z) || (z === 20 && x >= 10 && x <= 25);
  const world = fineScene([41, 16, 40], (x, z) => (isDitch(x, z) ? 3.6 - (x + z) / 150 : 3.9));
  const { course } = trace(world, [10, 3, 16]);
  expect(course.filter(([x, z]) => !isDitch(x, z))).toEqual([]);
  expect(course.at(-1)).toEqual([25, 39]);
});

test('a valley of sand on level rock leads the way down, and its ridge bounds the catchment', () => {
  const sand = (x: number, z: number) => 0.1 * (40 - z) + 0.3 * Math.abs((x % 20) - 10);
  const { catchment, course } = trace(sandScene([41, 16, 40], { ground: () => 2, sand }), [10, 4, 20]);
  expect(course).toEqual(Array.from({ length: 20 }, (_, i) => [10, 20 + i]));
  expect(catchment).toContainEqual([16, 5]);
  expect(catchment).not.toContainEqual([28, 5]);
});
