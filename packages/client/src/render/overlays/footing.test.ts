import { applyCommand } from '@spillway/shared/edits/apply';
import { sandScene } from '@spillway/shared/testing/sand-scenes';
import { add } from '@spillway/shared/testing/scenes';
import { expect, test } from 'vitest';
import { footingOf } from './footing';

test('a fixture is lifted onto sand and a fine bed but not onto voxels, and only one that follows sand sinks', () => {
  const world = sandScene([16, 16, 16], { ground: () => 1.5, sand: (x) => (x < 4 ? 3 : 0) });
  applyCommand(world, add([12, 1, 2], [12, 3, 2]));
  const heightOf = (x, y, followsSand) => footingOf(world, [x, y, 2], followsSand)[1];
  expect([heightOf(2, 1), heightOf(8, 1), heightOf(12, 2)]).toEqual([4.5, 1.5, 2]);
  expect([heightOf(2, 7), heightOf(2, 7, true), heightOf(8, 7, true)]).toEqual([7, 4.5, 7]);
});
