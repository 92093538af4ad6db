import { applyCommand } from '@spillway/shared/edits/apply';
import { generateWorld } from '@spillway/shared/terrain/generators/terrains';
import { evenSandScene } from '@spillway/shared/testing/sand-scenes';
import { configure, flood } from '@spillway/shared/testing/scenes';
import { Grid } from '@spillway/shared/world/grid';
import type { Simulation } from '@spillway/shared/world/world';
import { expect, test } from 'vitest';
import { SAND_FLAGS } from './constants';
import { Foam } from './foam';
import { SandSurface } from './sand-surface';
import { ROW_WORDS, surfaceRows, updateTexels } from './surface';
import { flagsAt, tilesToDraw } from './texels';

/** Returns a function that updates a world's texels by a tick, and reads those of a column. */
function watch({ basins, water, grid }: Simulation) {
  const texels = new Float32Array(surfaceRows(basins) * ROW_WORDS);
  const [foam, sand, flags] = [new Foam(water), new SandSurface(water), new Int32Array(grid.tileCount)];
  const updates = Array.from(flags, (_, tile) => ({ tile, ticks: 1, eases: true, steps: 1 }));
  return (x: number, z: number) => {
    updateTexels(texels, foam, flags, updates, sand);
    const at = 4 * grid.columnAt(x, z);
    const [[level, , floor, bytes], [drawn, , mud]] = [texels.subarray(at), sand.texels.subarray(at)];
    return { water: level - floor, isDamp: bytes !== 0, drawn, mud, ...tilesToDraw(grid, flags) };
  };
}

test('poured sand eases to its depth, with no water on it, and damp sand stays damp', () => {
  const world = evenSandScene(1, flood([0, 0, 0], [31, 3, 31]));
  const update = watch(world);
  update(16, 16);
  applyCommand(world, { tool: 'dry' });
  for (let tick = 0; tick < 20; tick++) update(16, 16);
  applyCommand(world, { tool: 'sand', at: [16, 3, 16], radius: 4, amount: 2 });
  const ticks = Array.from({ length: 24 }, () => update(16, 16));
  expect(ticks[0].drawn).toBeGreaterThan(1.3);
  expect(ticks[0].drawn).toBeLessThan(2);
  expect([ticks[0].isSandMoving, ticks[23].isSandMoving, ticks[23].drawn]).toEqual([true, false, 3]);
  expect(ticks.filter(({ water, isDamp }) => water !== 0 || !isDamp)).toEqual([]);
});

test('a flood is clear above a bar of sand, and muddy on the bare ground below it', () => {
  const grid = (valueAt: (x: number) => number): number[] =>
    Array.from({ length: 64 * 16 }, (_, i) => valueAt(i % 64));
  const world = generateWorld({
    terrain: 'empty',
    size: [64, 16, 16],
    // A trench past the bar traps all the sand that the flood moves.
    ground: grid((x) => (x >= 30 && x < 34 ? 1 : 3)),
    sand: grid((x) => (x >= 24 && x < 30 ? 0.25 : 0)),
    water: grid((x) => (x < 20 ? 5 : 3)),
  });
  applyCommand(world, configure({ erosion: 1 }));
  const update = watch(world);
  for (let tick = 0; tick < 210; tick++) {
    world.step(1);
    update(0, 0);
  }
  expect([update(16, 8).mud, world.water.sand[world.grid.columnAt(38, 8)]]).toEqual([0, 0]);
  expect(update(38, 8).mud).toBeGreaterThan(0.03);
});

test('tiles with no sand or mud are passed over, and the texels are the same for it', () => {
  const grid = (valueAt: (x: number) => number): number[] =>
    Array.from({ length: 128 * 16 }, (_, i) => valueAt(i % 128));
  const world = generateWorld({
    terrain: 'empty',
    size: [128, 16, 16],
    // The trench keeps all the sand in the first tile, so only mud reaches the second.
    ground: grid((x) => (x >= 24 && x < 29 ? 1 : 3)),
    sand: grid((x) => (x >= 18 && x < 24 ? 0.25 : 0)),
    water: grid((x) => (x < 16 ? 5 : 3)),
  });
  applyCommand(world, configure({ erosion: 1 }));
  class EveryTile extends SandSurface {
    override begin(...args: Parameters<SandSurface['begin']>): boolean {
      super.begin(...args);
      return true;
    }
  }
  const pictures = [SandSurface, EveryTile].map((Surface) => ({
    texels: new Float32Array(surfaceRows(world.basins) * ROW_WORDS),
    foam: new Foam(world.water),
    sand: new Surface(world.water),
  }));
  const updates = [0, 1, 2, 3].map((tile) => ({ tile, ticks: 3, eases: true, steps: 3 }));
  const [sandRows] = Array.from({ length: 50 }, () => {
    world.step(3);
    return pictures.map(({ texels, foam, sand }) =>
      updateTexels(texels, foam, new Int32Array(4), updates, sand),
    );
  })[0].map(({ sandRows }) => [...sandRows]);
  const [actual, expected] = pictures.map(({ sand }) => sand.texels);
  expect(sandRows).toEqual([0]);
  expect(actual.findIndex((value, i) => value !== expected[i])).toBe(-1);
  expect(world.water.sand.subarray(1024, 2048).some(Boolean)).toBe(false);
  expect(actual[4 * world.grid.columnAt(34, 4) + 2]).toBeGreaterThan(0);
});

test("sand in a tile's corner is drawn in the four tiles round that corner", () => {
  const grid = new Grid([96, 32, 96]);
  const flags = new Int32Array(grid.tileCount);
  flags[4] = flagsAt(grid.columnAt(63, 32)) << SAND_FLAGS;
  const { wet, sandy } = tilesToDraw(grid, flags);
  expect([wet.size, [...sandy].sort()]).toEqual([0, [1, 2, 4, 5]]);
});
