import type { PathEdit } from '@spillway/shared/edits/commands/path';
import { add, scene, STONE } from '@spillway/shared/testing/scenes';
import type { Vec3 } from '@spillway/shared/vector';
import { expect, test } from 'vitest';
import { DEFAULT_SETTINGS, gradedPoints, type PathSettings, workOf } from './plan';

test('a path holds a level, slopes by the distance along it, or follows its points', () => {
  const clicked: Vec3[] = [
    [0, 12, 0],
    [10, 3, 0],
    [10, 8, 30],
  ];
  const heights = (form: PathEdit['form'], changes: Partial<PathSettings>): number[] =>
    gradedPoints(clicked, form, { ...DEFAULT_SETTINGS[form], ...changes }).map(([, y]) => y);
  expect(heights('aqueduct', { grade: 'level', lift: 2 })).toEqual([14, 14, 14]);
  expect(heights('wall', { grade: 'slope' })).toEqual([12, 11, 8]);
  expect(heights('channel', { grade: 'follow', height: 4 })).toEqual([8, 0, 4]);
});

test('the work of paths counts each voxel once, and changes nothing', () => {
  const world = scene([16, 16, 16], add([0, 0, 0], [7, 3, 15]));
  const points: Vec3[] = [
    [2, 2, 8],
    [11, 2, 8],
  ];
  const channel: PathEdit = { tool: 'path', form: 'channel', points, width: 1, height: 2, color: STONE };
  // Six columns are dug two deep. Four stand on a bank, with a floor of two voxels and sides of four.
  expect(workOf(world, [channel, channel])).toEqual({ added: 4 * (2 + 4 + 4), dug: 6 * 2 });
  expect(workOf(world, [channel]).dug).toBe(12);
});
