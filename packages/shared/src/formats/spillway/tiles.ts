/**
 * The voxels and the water of a .spillway file. Unlike the tiles that a server sends, each part has a length
 * that is known before it is inflated, and every value in it is checked.
 */
import { LIMITS } from '../../limits';
import { originOf } from '../../meshing/neighbourhood';
import { formatCount } from '../../refusal';
import { bedSpanOf } from '../../sand/layer';
import { AIR, type Chunk, CHUNK_VOXELS } from '../../voxels/chunk';
import { storedBed } from '../../voxels/fine-bed';
import { Patch } from '../../water/backend';
import { findSpans } from '../../water/basins';
import { linkLimit } from '../../water/migration';
import { END, floorOf, type Slots } from '../../water/slots';
import { headOf } from '../../water/step/basin';
import { TIGHT_TICKS } from '../../water/step/constants';
import { FLOOR_STEPS, ONE } from '../../water/units';
import { NONE, TILE_COLUMNS } from '../../world/grid';
import type { Simulation, World } from '../../world/world';
import { damagedWorld } from './header';

/** Returns the next part of a file, inflated. The file is refused if the part is longer than `maxBytes`. */
export type NextPart = (maxBytes: number) => Uint8Array;

const MAX_HEAD = LIMITS.waterHead * ONE;

export function chunkBytes(chunk: Chunk): Uint8Array {
  return typeof chunk === 'number' ? Uint8Array.of(chunk) : chunk;
}

/** Reads every chunk, and finds the basins once it is known that there are not too many. */
export function readLand(world: World, nextPart: NextPart): void {
  const { grid, voxels } = world;
  let roofed = 0;
  for (let tile = 0; tile < grid.tileCount; tile++) {
    for (let index = tile * grid.layers; index < (tile + 1) * grid.layers; index++) {
      voxels.replace(index, readChunk(world, index, nextPart(CHUNK_VOXELS)));
    }
    for (const column of grid.columnsOf(tile)) roofed += findSpans(voxels, column).length - 1;
    if (roofed > LIMITS.roofedBasins) {
      throw damagedWorld(
        `it has more pockets of air under a roof than the limit of ${formatCount(LIMITS.roofedBasins)}`,
      );
    }
  }
  for (let tile = 0; tile < grid.tileCount; tile++) world.reshape(grid.columnsOf(tile));
}

function readChunk({ grid, palette }: World, index: number, bytes: Uint8Array): Chunk {
  if (bytes.length !== 1 && bytes.length !== CHUNK_VOXELS)
    throw damagedWorld('a chunk of voxels is incomplete');
  const [width, height, depth] = originOf(grid, index).map((start, axis) => grid.size[axis] - start);
  const colors = palette.entries.length;
  for (let i = 0; i < bytes.length; i++) {
    if (bytes[i] === AIR) continue;
    if (bytes[i] > colors)
      throw damagedWorld(`a voxel has colour ${bytes[i]}, and the palette has ${colors}`);
    // A uniform chunk has one value, which is checked as the chunk's furthest cell.
    const cell = CHUNK_VOXELS - bytes.length + i;
    if ((cell & 31) >= height || ((cell >> 5) & 31) >= width || cell >> 10 >= depth) {
      throw damagedWorld('it has a voxel outside the world');
    }
  }
  return bytes.length === 1 ? bytes[0] : bytes;
}

/** A tile's fine bed as a word for each of its columns in the world, or no bytes if it has none. */
export function bedBytes({ grid, voxels }: World, tile: number): Uint8Array {
  return wordBytes(voxels.bed(tile) ? grid.columnsOf(tile).map((column) => storedBed(voxels, column)) : []);
}

/** Reads a tile's fine bed. The basins depend on it, so it comes before `readLand`. */
export function readBed({ grid, voxels }: World, tile: number, nextPart: NextPart): void {
  if (grid.globe) throw damagedWorld('it is a planet with a fine bed');
  const columns = grid.columnsOf(tile);
  const words = readWords(nextPart, columns.length, 'the fine bed of a tile is incomplete');
  if (!words) return;
  const bed = new Int32Array(TILE_COLUMNS);
  columns.forEach((column, i) => {
    const height = words[i] >>> 0;
    if (height > grid.size[1] * FLOOR_STEPS) throw damagedWorld('its fine bed is higher than the world');
    bed[column % TILE_COLUMNS] = height;
  });
  voxels.replaceBed(tile, bed);
}

export function wordBytes(words: number[]): Uint8Array {
  const view = new DataView(new ArrayBuffer(4 * words.length));
  words.forEach((word, i) => view.setInt32(4 * i, word, true));
  return new Uint8Array(view.buffer);
}

/** Reads a part that has `count` words, or is empty and gives null. Any other is refused, with `cause` as the reason. */
export function readWords(nextPart: NextPart, count: number, cause: string): Int32Array | null {
  const bytes = nextPart(4 * count);
  if (bytes.length === 0) return null;
  if (bytes.length !== 4 * count) throw damagedWorld(cause);
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  return new Int32Array(count).map((_, i) => view.getInt32(4 * i, true));
}

/** Lists the slots that a tile's water is stored for, in the order of the file. A side that is a wall has no link. */
export function listSlots(slots: Slots, tile: number): Record<'columns' | 'roofed' | 'links', number[]> {
  const { grid, next } = slots;
  const columns = grid.columnsOf(tile);
  const roofed: number[] = [];
  const links: number[] = [];
  for (const column of columns) {
    for (let basin = next[column]; basin !== END; basin = next[basin]) roofed.push(basin);
  }
  for (const axis of [0, 1]) {
    for (const column of columns) {
      const other = grid.beside(column, axis);
      if (other === NONE || grid.isPadding(other)) continue;
      for (let link = slots.skyLink(column, axis); link !== END; link = next[link]) links.push(link);
    }
  }
  return { columns, roofed, links };
}

export function waterBytes({ basins, water: { state }, startLevels }: Simulation, tile: number): Uint8Array {
  const { columns, roofed, links } = listSlots(basins, tile);
  return wordBytes([
    ...columns.map((column) => startLevels[column]),
    ...[...columns, ...roofed, ...roofed.map((basin) => basin + 1), ...links].map((slot) => state[slot]),
  ]);
}

/** Reads a tile's water. Its links depend on its neighbours, so the land of every tile must have been read first. */
export function readWater(world: World, tile: number, nextPart: NextPart, rules: number): void {
  const { basins, water, startLevels } = world;
  const { columns, roofed, links } = listSlots(basins, tile);
  const length = 4 * (2 * columns.length + 2 * roofed.length + links.length);
  const bytes = nextPart(length);
  if (bytes.length !== length) throw damagedWorld('the water of a tile does not fit its voxels');
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  let at = 0;
  const nextWord = (what: string, low: number, high: number): number => {
    const word = view.getInt32(4 * at++, true);
    if (word < low || word > high) throw damagedWorld(`${what} is out of range`);
    return word;
  };

  const patch = new Patch();
  for (const column of columns) startLevels[column] = nextWord('a start level', 0, MAX_HEAD);
  for (const basin of [...columns, ...roofed]) {
    const span = bedSpanOf(world, basin);
    const amount = nextWord('the water of a basin', 0, MAX_HEAD - floorOf(span));
    // Sand can squeeze a sealed cave's water to any pressure, so the bound is on the pressure without it.
    if (headOf(basins.shape[basin], amount) > MAX_HEAD)
      throw damagedWorld('the pressure in a cave is out of range');
    patch.set(basin, amount);
  }
  for (const basin of roofed) patch.set(basin + 1, nextWord('the timer of a cave', 0, TIGHT_TICKS));
  const limit = linkLimit(rules);
  for (const link of links) patch.set(link, nextWord('a flow', -limit, limit));
  patch.set(basins.firstTile + tile, 1);
  water.write(patch);
}
