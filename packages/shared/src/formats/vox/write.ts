/** Writes a world's voxels and sand as a MagicaVoxel scene: a model for each block of 256³ that has any. */
import { strToU8 } from 'fflate';
import { LIMITS } from '../../limits';
import { formatCount, Refusal } from '../../refusal';
import type { Vec3 } from '../../vector';
import { AIR, columnOffset } from '../../voxels/chunk';
import { materialOf, SPARE } from '../../voxels/palette';
import { chunkIndex, type VoxelSource } from '../../voxels/voxels';
import { TILE } from '../../world/grid';
import type { World } from '../../world/world';
import { VOX_SIGNATURE } from './chunks';
import { VOX_MATERIALS } from './palette';
import { withSandAsVoxels } from './sand';

/** Attributes of the root node, which other programs ignore: the world's size, and the length of its palette. */
export const WORLD_KEY = '_spillway_size';
export const COLORS_KEY = '_spillway_colors';

const VERSION = 150;
/** The side of a block, since a voxel's coordinates are bytes. No world is higher than this. */
const BLOCK = 256;

/** The voxels of a block: how many there are, and the cells that bound them. */
interface Block {
  count: number;
  low: [number, number, number];
  high: [number, number, number];
}

/** Bytes, in pieces that are joined only once. */
type Pieces = Uint8Array[];

export function writeVox(world: World): Uint8Array {
  const { grid } = world;
  if (grid.globe)
    throw new Refusal(
      'A planet is round, and a .vox file holds only cubes. Export it as a .glb or a .spillway file instead.',
    );
  const { voxels, palette } = withSandAsVoxels(world);
  const blocks = findBlocks(voxels);
  const count = blocks.reduce((sum, block) => sum + block.count, 0);
  if (count === 0) throw new Refusal('This world has no voxels, so there is nothing to export.');
  if (count > LIMITS.voxVoxels) {
    throw new Refusal(
      `This world has ${formatCount(count)} voxels; the limit for a .vox file is ` +
        `${formatCount(LIMITS.voxVoxels)}. Export it as a .spillway file instead.`,
    );
  }
  // Without a count, the entries that no voxel has come back as spare.
  const exact = palette.entries.some((entry) => entry & SPARE)
    ? null
    : { [COLORS_KEY]: String(palette.entries.length) };
  const root = { [WORLD_KEY]: grid.size.join(' '), ...exact };
  const children = [
    ...blocks.flatMap((block) => modelChunks(voxels, block)),
    ...transformChunk(0, root, -1, {}),
    ...chunk('nGRP', [integers(1, 0, blocks.length, ...blocks.map((_, i) => 2 + 2 * i))]),
    ...blocks.flatMap((block, i) => [
      ...transformChunk(2 + 2 * i, {}, 0, { _t: pivotOf(block, grid.size).join(' ') }),
      ...chunk('nSHP', [integers(3 + 2 * i, 0, 1, i, 0)]),
    ]),
    ...chunk('LAYR', [integers(0, 0, -1)]),
    ...paletteChunks(palette.entries),
  ];
  const pieces = [strToU8(VOX_SIGNATURE), integers(VERSION), ...chunk('MAIN', [], children)];
  const bytes = new Uint8Array(lengthOf(pieces));
  pieces.reduce((at, piece) => (bytes.set(piece, at), at + piece.length), 0);
  return bytes;
}

function findBlocks(voxels: VoxelSource): Block[] {
  const [width, height, depth] = voxels.grid.size;
  const blocks: Block[] = [];
  for (let north = 0; north < depth; north += BLOCK) {
    for (let west = 0; west < width; west += BLOCK) {
      const block: Block = { count: 0, low: [width, height, depth], high: [0, 0, 0] };
      const { low, high } = block;
      const last: Vec3 = [Math.min(west + BLOCK, width) - 1, height - 1, Math.min(north + BLOCK, depth) - 1];
      forEachVoxel(voxels, [west, 0, north], last, (x, y, z) => {
        block.count++;
        if (x < low[0]) low[0] = x;
        if (y < low[1]) low[1] = y;
        if (z < low[2]) low[2] = z;
        if (x > high[0]) high[0] = x;
        if (y > high[1]) high[1] = y;
        if (z > high[2]) high[2] = z;
      });
      if (block.count > 0) blocks.push(block);
    }
  }
  return blocks;
}

/** Visits the solid voxels of the columns from one corner to the other. */
function forEachVoxel(
  voxels: VoxelSource,
  low: Vec3,
  high: Vec3,
  visit: (x: number, y: number, z: number, voxel: number) => void,
): void {
  const { grid } = voxels;
  for (let z = low[2]; z <= high[2]; z++) {
    for (let x = low[0]; x <= high[0]; x++) {
      const column = grid.columnAt(x, z);
      const offset = columnOffset(column);
      for (let base = 0; base <= high[1]; base += TILE) {
        const source = voxels.chunk(chunkIndex(grid, column, base));
        for (let y = 0; y < TILE && source !== AIR; y++) {
          const voxel = typeof source === 'number' ? source : source[offset + y];
          if (voxel !== AIR) visit(x, base + y, z, voxel);
        }
      }
    }
  }
}

/** Returns a block's size along MagicaVoxel's axes: east, north and up. */
function sizeOf({ low, high }: Block): Vec3 {
  return [high[0] - low[0] + 1, high[2] - low[2] + 1, high[1] - low[1] + 1];
}

/** Returns where the middle of a block's model goes, with the middle of the world's floor as the origin. */
function pivotOf(block: Block, [width, , depth]: Vec3): number[] {
  const corner = [block.low[0] - (width >> 1), (depth >> 1) - block.high[2] - 1, block.low[1]];
  return sizeOf(block).map((side, axis) => corner[axis] + (side >> 1));
}

function modelChunks(voxels: VoxelSource, block: Block): Pieces {
  const { count, low, high } = block;
  const list = new Uint8Array(count * 4);
  let at = 0;
  forEachVoxel(voxels, low, high, (x, y, z, voxel) => {
    list[at++] = x - low[0];
    list[at++] = high[2] - z;
    list[at++] = y - low[1];
    list[at++] = voxel;
  });
  return [...chunk('SIZE', [integers(...sizeOf(block))]), ...chunk('XYZI', [integers(count), list])];
}

/** Writes a transform node, whose child is the node with the next id. */
function transformChunk(
  id: number,
  attributes: Record<string, string>,
  layer: number,
  frame: Record<string, string>,
): Pieces {
  return chunk('nTRN', [
    integers(id),
    ...dictionary(attributes),
    integers(id + 1, -1, layer, 1),
    ...dictionary(frame),
  ]);
}

function paletteChunks(entries: readonly number[]): Pieces {
  const colors = Array.from({ length: 256 }, (_, i) => entries.at(i) ?? 0);
  return [
    ...chunk(
      'RGBA',
      colors.map((rgb) => Uint8Array.of(rgb >> 16, rgb >> 8, rgb, 255)),
    ),
    ...entries.flatMap((entry, i) =>
      chunk('MATL', [integers(i + 1), ...dictionary(VOX_MATERIALS[materialOf(entry)])]),
    ),
  ];
}

function chunk(id: string, content: Pieces, children: Pieces = []): Pieces {
  return [strToU8(id), integers(lengthOf(content), lengthOf(children)), ...content, ...children];
}

function dictionary(pairs: Record<string, string>): Pieces {
  const texts = Object.entries(pairs).flat();
  return [integers(texts.length / 2), ...texts.flatMap((text) => [integers(text.length), strToU8(text)])];
}

function integers(...values: number[]): Uint8Array {
  return Uint8Array.from(values.flatMap((value) => [value, value >> 8, value >> 16, value >> 24]));
}

function lengthOf(pieces: Pieces): number {
  return pieces.reduce((sum, piece) => sum + piece.length, 0);
}
