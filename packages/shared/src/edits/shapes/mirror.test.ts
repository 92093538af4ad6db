import { expect, test } from 'vitest';
import { seededRandom } from '../../mix';
import { allCells, entryAt } from '../../testing/cells';
import { anyOf, randomShape, randomTerrainEdit } from '../../testing/random-edits';
import { add, scene } from '../../testing/scenes';
import type { Vec3 } from '../../vector';
import { applyCommand } from '../apply';
import { type Command, mirrored } from '../command';
import { TERRAIN_TOOLS } from '../commands/ground';

const SIZE: Vec3 = [17, 16, 18];

test.each([0, 1, 2] as const)('commands mirrored on axis %i build the mirror image', (axis) => {
  const random = seededRandom(axis + 1);
  const [world, image] = [scene(SIZE), scene(SIZE)];
  for (let i = 0; i < 40; i++) {
    const command: Command =
      axis !== 1 && i % 2
        ? { ...randomTerrainEdit(random, SIZE, anyOf(random, TERRAIN_TOOLS)), color: '#0f0' }
        : { tool: i % 3 ? 'add' : 'remove', shape: randomShape(random, SIZE), color: `#${i % 10}00` };
    applyCommand(world, command);
    applyCommand(image, mirrored(command, axis, SIZE) ?? command);
  }
  const wrong = allCells(SIZE).filter((cell) => {
    const across: [number, number, number] = [...cell];
    across[axis] = SIZE[axis] - 1 - cell[axis];
    return entryAt(world, cell) !== entryAt(image, across);
  });
  expect(wrong).toEqual([]);
});

test('a fill and a shower have images; what lies on the plane, or has an up, has none', () => {
  const rain = { tool: 'rain', at: [1, 2, 3], radius: 2, depth: 1 } as const;
  expect(mirrored(rain, 2, SIZE)).toEqual({ ...rain, at: [1, 2, 14] });
  expect(mirrored({ tool: 'fill', at: [1, 2, 3], color: '#fff' }, 1, SIZE)).toMatchObject({ at: [1, 13, 3] });
  expect(mirrored(rain, 1, SIZE)).toBeNull();
  const own: Command[] = [add([10, 0, 0], [6, 3, 3]), { ...rain, at: [8, 0, 0] }, { tool: 'undo' }];
  expect(own.map((command) => mirrored(command, 0, SIZE))).toEqual([null, null, null]);
});
