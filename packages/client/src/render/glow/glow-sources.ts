import { fixturesOf } from '@spillway/shared/fixtures/fixture';
import { brightnessOf } from '@spillway/shared/fixtures/machines/drive';
import { add, type Vec3 } from '@spillway/shared/vector';
import { CHUNK_VOXELS } from '@spillway/shared/voxels/chunk';
import { materialOf, type Palette } from '@spillway/shared/voxels/palette';
import type { VoxelSource } from '@spillway/shared/voxels/voxels';
import { type Grid, TILE, TILE_COLUMNS } from '@spillway/shared/world/grid';
import type { World } from '@spillway/shared/world/world';
import { LAMP_HEIGHT } from '../../fixtures/machines';
import type { Light } from './light-spread';

const LAMP_COLOR = [255, 222, 150];
/** A lamp's light has this many levels, so that it is not spread again at every reading of its wheel. */
const LAMP_LEVELS = 4;
/** A chunk with more glowing voxels than this is lit by an even selection of them. */
const MAX_LIGHTS_A_CHUNK = 1024;

/** Returns the lowest cell of a chunk. */
export function originOf(grid: Grid, chunk: number): Vec3 {
  const column = Math.floor(chunk / grid.layers) * TILE_COLUMNS;
  return [grid.xOf(column), (chunk % grid.layers) * TILE, grid.zOf(column)];
}

/** Returns the colour of each voxel value that glows, and 0 for the others. */
export function glowColorsOf({ entries }: Palette): number[] {
  return [0, ...entries.map((entry) => (materialOf(entry) === 'glow' ? entry & 0xffffff : 0))];
}

/** Returns the lights of a chunk's glowing voxels, but for those that others of their kind enclose. */
export function glowingIn(voxels: VoxelSource, index: number, colors: readonly number[]): Light[] {
  const chunk = voxels.chunk(index);
  if (typeof chunk === 'number' && !colors[chunk]) return [];
  const voxelAt = (at: number): number => (typeof chunk === 'number' ? chunk : chunk[at]);
  const isEnclosed = (at: number, stride: number): boolean => {
    const along = Math.floor(at / stride) % TILE;
    return (
      along > 0 && along < TILE - 1 && colors[voxelAt(at - stride)] > 0 && colors[voxelAt(at + stride)] > 0
    );
  };
  const found: number[] = [];
  for (let at = 0; at < CHUNK_VOXELS; at++)
    if (colors[voxelAt(at)] && !(isEnclosed(at, 1) && isEnclosed(at, TILE) && isEnclosed(at, TILE_COLUMNS)))
      found.push(at);
  const [origin, every] = [originOf(voxels.grid, index), Math.ceil(found.length / MAX_LIGHTS_A_CHUNK) | 1];
  return found
    .filter((_, i) => i % every === 0)
    .map((at) => ({ cell: add(origin, [(at >> 5) & 31, at & 31, at >> 10]), rgb: colors[voxelAt(at)] }));
}

export function litLamps(world: World): Light[] {
  return fixturesOf(world.fixtures, 'lamp').flatMap(([, lamp]) => {
    const level = Math.round(Math.sqrt(brightnessOf(world, lamp)) * LAMP_LEVELS) / LAMP_LEVELS;
    const rgb = LAMP_COLOR.reduce((packed, channel) => (packed << 8) | (channel * level), 0);
    // Under a low roof the bulb may be in rock, so the lamp's foot gives light too.
    return level > 0
      ? [Math.floor(LAMP_HEIGHT), 0].map((up) => ({ cell: add(lamp.at, [0, up, 0]), rgb }))
      : [];
  });
}
