import { expect, test } from 'vitest';
import { perform } from '../edits/apply';
import { Landscape } from './landscape';
import { traceWatershed } from './watershed';

/** Two valleys that fall toward +z, at x = 10 and x = 30, inside a high rim that is open only at their mouths. */
function twoValleys() {
  const origin = { generator: 'test', version: 1, seed: 0 };
  const landscape = new Landscape({ name: 'Valleys', size: [41, 80, 40], origin, scale: null });
  landscape.layGround((x, z) => [[42 - z + 3 * Math.abs((x % 20) - 10), '#888']]);
  return landscape.finish();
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
  perform(world, {
    tool: 'add',
    shape: {
      box: [
        [0, 50, 20],
        [40, 52, 22],
      ],
    },
    color: '#888',
  });
  perform(world, {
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
  perform(world, { tool: 'remove', shape: { sphere: [20, 10, 10], radius: 5 } });
  expect(trace(world, [20, 10, 10])).toEqual({ catchment: [], course: [[20, 10]] });
});

test('a spot on a flat valley floor gathers both sides of the valley', () => {
  const origin = { generator: 'test', version: 1, seed: 0 };
  const landscape = new Landscape({ name: 'Trough', size: [41, 128, 40], origin, scale: null });
  landscape.layGround((x, z) => [[42 - z + 5 * Math.max(0, Math.abs(x - 20) - 9), '#888']]);
  const { catchment } = trace(landscape.finish(), [20, 12, 30]);
  for (const x of [3, 11, 29, 37]) expect(catchment).toContainEqual([x, 10]);
  expect(catchment).not.toContainEqual([11, 35]);
});
