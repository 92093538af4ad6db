import { add, scene } from '@spillway/shared/testing/scenes';
import { expect, test } from 'vitest';
import { glowColorsOf, glowingIn } from './glow-sources';
import { BRICK, REACH, spreadLight } from './light-spread';

const GLOW = { ...add([30, 8, 8], [30, 8, 8]), color: '#ff8000', material: 'glow' };

/** Returns a function that reads the red light at even coordinates, in the chunk beside that of the source. */
function lightBeside(commands: object[], isClear = false) {
  const { voxels, palette, grid } = scene([64, 32, 32], GLOW, ...commands);
  const lights = glowingIn(voxels, 0, glowColorsOf(palette));
  const brick = spreadLight(
    voxels,
    () => isClear,
    lights,
    [32, 0, 0],
    [[0, 0, 0], grid.size.map((side) => side - 1)],
  );
  return (x: number, y: number, z: number) => brick[4 * (((z / 2) * BRICK + y / 2) * BRICK + (x - 32) / 2)];
}

test('light crosses into the next chunk, and fades with the straight distance', () => {
  const red = lightBeside([]);
  // A sample has the light of the nearest cell that touches its corner.
  expect(red(36, 8, 8)).toBe(Math.floor(255 * (1 - 5 / REACH)));
  expect(red(34, 12, 8)).toBe(Math.floor(255 * (1 - Math.hypot(3, 3) / REACH)));
  expect(red(44, 8, 8)).toBe(0);
});

test('a wall stops light, glass does not, and some comes round the end of a wall', () => {
  const wall = add([32, 0, 0], [33, 31, 31]);
  const open = lightBeside([])(36, 8, 8);
  expect(lightBeside([wall])(36, 8, 8)).toBe(0);
  expect(lightBeside([wall], true)(36, 8, 8)).toBe(open);
  const round = lightBeside([add([32, 0, 0], [33, 31, 12])])(36, 8, 8);
  expect(round).toBeGreaterThan(0);
  expect(round).toBeLessThan(0.7 * open);
});

test('only the outside of a glowing block gives light', () => {
  const { voxels, palette } = scene([32, 32, 32], { ...GLOW, shape: add([4, 4, 4], [8, 8, 8]).shape });
  expect(glowingIn(voxels, 0, glowColorsOf(palette))).toHaveLength(5 ** 3 - 3 ** 3);
});
