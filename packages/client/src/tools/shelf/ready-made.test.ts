import { AIR } from '@spillway/shared/voxels/chunk';
import { groundKindOf } from '@spillway/shared/voxels/palette';
import { expect, test } from 'vitest';
import { readyMadeStamps } from './ready-made';

const stamps = readyMadeStamps();

test('trees and houses are of what a flood breaks, and the stone bridge is not', () => {
  const kindsOf = (name: string): string[] =>
    [...new Set(stamps.find((stamp) => stamp.name === name)?.model.palette.map(groundKindOf))].sort();
  expect(['Oak', 'Fir', 'Cottage', 'Footbridge', 'Arch'].map(kindsOf)).toEqual([
    ['leaves', 'wood'],
    ['leaves', 'wood'],
    ['paving', 'wood'],
    ['wood'],
    ['paving'],
  ]);
});

test.each(stamps)(
  'every voxel of the $name is joined by faces to its footing, so none falls',
  ({ model, footing }) => {
    const { size, cells } = model;
    const solid = [...cells.keys()].filter((i) => cells[i] !== AIR);
    const held = new Set(solid.filter((i) => i % size[1] < footing));
    for (const i of held) {
      [
        [size[1], size[0]],
        [1, size[1]],
        [size[0] * size[1], size[2]],
      ].forEach(([stride, length]) => {
        const at = Math.floor(i / stride) % length;
        if (at > 0 && cells[i - stride] !== AIR) held.add(i - stride);
        if (at < length - 1 && cells[i + stride] !== AIR) held.add(i + stride);
      });
    }
    expect(held.size).toBe(solid.length);
  },
);
