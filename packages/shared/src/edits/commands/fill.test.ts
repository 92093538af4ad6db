import { expect, test } from 'vitest';
import { allCells, entryAt } from '../../testing/cells';
import { add, box, scene } from '../../testing/scenes';
import { entryOf } from '../../voxels/palette';
import { hashOf } from '../../world/world';
import { applyCommand } from '../apply';

test('a fill goes round corners and across chunks, but not through an edge or another material', () => {
  const arch = [add([30, 0, 1], [30, 35, 1]), add([31, 35, 1], [34, 35, 1]), add([34, 30, 1], [34, 34, 1])];
  const glass = { tool: 'add', shape: box([34, 29, 1]), color: '#8a8f98', material: 'glass' } as const;
  const world = scene([40, 40, 16], ...arch, glass, add([34, 28, 1]), add([29, 0, 0]));
  applyCommand(world, { tool: 'fill', at: [30, 3, 1], color: '#f00', material: 'metal' });
  applyCommand(world, { tool: 'fill', at: [0, 0, 0], color: '#f00', material: 'metal' });
  const filled = allCells(world.grid.size).filter(
    (cell) => entryAt(world, cell) === entryOf(0xff0000, 'metal'),
  );
  expect(filled).toHaveLength(36 + 4 + 5);
  expect(filled).toContainEqual([34, 30, 1]);
});

test('a fill of a million voxels is taken, and one of more is refused with nothing changed', () => {
  const world = scene([101, 100, 100], add([0, 0, 0], [99, 99, 99]));
  applyCommand(world, { tool: 'fill', at: [0, 0, 0], color: '#f00' });
  applyCommand(world, { tool: 'add', shape: box([100, 0, 0]), color: '#f00' });
  expect(entryAt(world, [99, 99, 99])).toBe(0xff0000);
  const before = hashOf(world);
  expect(() => applyCommand(world, { tool: 'fill', at: [0, 0, 0], color: '#00f' })).toThrow(
    'more than 1,000,000 voxels',
  );
  expect(hashOf(world)).toBe(before);
});
