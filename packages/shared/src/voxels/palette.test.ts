import { expect, test } from 'vitest';
import { applyCommand } from '../edits/apply';
import { box, scene } from '../testing/scenes';
import { entryOf, GATE_ENTRY, hexFromRgb, Palette, rgbFromHex } from './palette';
import { voxelAt } from './voxels';

test('a 256th colour gets the nearest entry, and the first 255 keep their own', () => {
  const world = scene([16, 16, 16]);
  const paint = (color: string) => {
    applyCommand(world, { tool: 'add', shape: box([0, 0, 0]), color });
    return hexFromRgb(world.palette.rgbOf(voxelAt(world.voxels, 0, 0, 0)));
  };
  const greys = Array.from({ length: 255 }, (_, i) => `#${i.toString(16).padStart(2, '0').repeat(3)}`);
  expect(greys.map(paint)).toEqual(greys);
  expect(['#ffffff', '#404140', '#000001', '#111'].map(paint)).toEqual([
    '#fefefe',
    '#404040',
    '#000000',
    '#111111',
  ]);
  expect(world.palette.entries).toHaveLength(255);
});

test('short and long colours are read in either case', () => {
  expect(['#c33', '#C33', '#8A8f98', '#000'].map(rgbFromHex)).toEqual([0xcc3333, 0xcc3333, 0x8a8f98, 0]);
});

test('a full palette prefers the same material to a nearer colour, and gives the gates’ entry only to gates', () => {
  const reds = Array.from({ length: 253 }, (_, i) => (i + 3) << 16);
  const palette = new Palette([GATE_ENTRY, entryOf(0x00ffff, 'glass'), ...reds]);
  const wanted = [entryOf(0xff0000, 'glass'), entryOf(0xff0000, 'glow'), GATE_ENTRY + 1, GATE_ENTRY];
  const found = wanted.map((entry) => palette.entries[palette.voxelFor(entry) - 1]);
  expect(found).toEqual([0x0100ffff, 0xff0000, 0x4a0000, GATE_ENTRY]);
});
