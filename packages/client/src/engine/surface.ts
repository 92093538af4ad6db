/**
 * The water as it is drawn: a texel of four floats for each basin. Twin: `shaders/surface.wgsl`.
 *
 *     x  the level, eased toward the true one        z  the floor
 *     y  the level at the update before              w  bytes: velocity x, velocity z, dampness
 *
 * A velocity byte is 128 plus a signed square root, which keeps slow currents apart.
 */
import type { CpuWater } from '@spillway/shared/water/cpu-water';
import { ceilingOf, END, floorOf, type Slots } from '@spillway/shared/water/slots';
import { ONE, TICKS_PER_SECOND } from '@spillway/shared/water/units';
import { DIRECTIONS, type Grid, NONE, TILE, TILE_COLUMNS } from '@spillway/shared/world/grid';

/** How many texels are in a row of the surface and particle textures. The sky basins of a tile fill one row. */
export const TEXTURE_WIDTH = TILE_COLUMNS;
export const ROW_WORDS = TEXTURE_WIDTH * 4;
/** The depth above which water is drawn, in voxels. It is just over the film that never drains. */
export const DAMP_DEPTH = 0.0085;
/** The highest speed that a texel can hold, in voxels a second. */
export const TOP_SHOWN_SPEED = 16;
/** A tile is drawn once water is within this many columns of it, since that news takes a moment to arrive. */
export const WET_MARGIN = 6;

export function texelOf({ firstLink, firstPair }: Slots, basin: number): number {
  return basin < firstPair ? basin : firstLink + (basin - firstPair) / 2;
}

export function surfaceRows(slots: Slots): number {
  return Math.ceil(texelOf(slots, slots.capacity) / TEXTURE_WIDTH);
}

/** The share of the way to the true level that the drawn one has still to go after a tick. */
export const LAG = 0.4;

/** Chooses tiles by their flags, which hold 1 if a tile is wet, and 2 << direction if water is near that edge. */
export function tilesToDraw(grid: Grid, flags: Int32Array): Set<number> {
  const tiles = new Set<number>();
  flags.forEach((flag, tile) => {
    if (flag & 1) tiles.add(tile);
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      if (flag & (2 << direction)) tiles.add(grid.tileBeside(tile, direction));
    }
  });
  tiles.delete(NONE);
  return tiles;
}

/** Updates the texels of a tile's basins after some ticks, and returns its flags. Unless it `eases`, levels jump. */
export function updateTexels(
  texels: Float32Array,
  water: CpuWater,
  tile: number,
  ticks: number,
  eases: boolean,
): number {
  const { slots, state } = water;
  const { shape, next, firstLink } = slots;
  const hasRoofs = shape[slots.firstTile + tile] !== 0;
  const blend = 1 - LAG ** ticks;
  let flags = 0;
  for (let column = tile * TILE_COLUMNS; column < (tile + 1) * TILE_COLUMNS; column++) {
    const x = column & 31;
    const z = (column >> 5) & 31;
    const linkX = firstLink + column;
    const linkZ = linkX + firstLink;
    // Most columns have one link on each side, and all four in their own tile.
    const isPlain =
      x > 0 &&
      z > 0 &&
      (!hasRoofs ||
        (next[column] | next[linkX] | next[linkX - 1] | next[linkZ] | next[linkZ - TILE]) === END);
    let wet = false;
    let basin = column;
    do {
      const at = texelOf(slots, basin) * 4;
      const floor = floorOf(shape[basin]);
      const ground = floor / ONE;
      const level = Math.min(floor + state[basin], ceilingOf(shape[basin])) / ONE;
      const depth = level - ground;
      const kept = texels[at + 2] === ground;
      const last = kept && eases ? texels[at] : level;
      const eased = Math.abs(level - last) < 1 / 1024 ? level : last + (level - last) * blend;
      let bytes = ((kept ? Math.max(0, (texels[at + 3] >> 16) - ticks) : 0) << 16) | 0x8080;
      if (depth > DAMP_DEPTH) {
        const flowX = isPlain ? state[linkX] + state[linkX - 1] : flowThrough(water, column, basin, 0);
        const flowZ = isPlain ? state[linkZ] + state[linkZ - TILE] : flowThrough(water, column, basin, 1);
        const scale = SHOWN_PER_FLOW / depth;
        bytes = (255 << 16) | (velocityByte(flowZ * scale) << 8) | velocityByte(flowX * scale);
      }
      texels[at] = eased;
      texels[at + 1] = last;
      texels[at + 2] = ground;
      texels[at + 3] = bytes;
      wet ||= depth > DAMP_DEPTH || eased - ground > DAMP_DEPTH;
      basin = hasRoofs ? next[basin] : END;
    } while (basin !== END);
    if (wet) flags |= NEAR_EDGES[x] | (NEAR_EDGES[z] << 1) | 1;
  }
  return flags;
}

/** The flags of a wet column at each x. Those for z are the next bits up. */
const NEAR_EDGES = Uint8Array.from(
  { length: TILE },
  (_, x) => (31 - x < WET_MARGIN ? 2 : 0) | (x < WET_MARGIN ? 8 : 0),
);
/** The share of the top speed that the flows through two sides give to water one voxel deep. */
const SHOWN_PER_FLOW = TICKS_PER_SECOND / (2 * 256 * ONE) / TOP_SHOWN_SPEED;

/** The sum of the flows through a basin's two sides along an axis. */
function flowThrough({ slots, state }: CpuWater, column: number, basin: number, axis: number): number {
  const { grid, next } = slots;
  let flow = 0;
  for (let direction = axis; direction < DIRECTIONS; direction += 2) {
    const side = grid.side(column, direction);
    if (side === NONE) continue;
    if (basin === column) flow += state[slots.firstLink + side];
    for (let link = next[slots.firstLink + side]; link !== END; link = next[link]) {
      if (slots.nearBasin(link, direction) === basin) flow += state[link];
    }
  }
  return flow;
}

/** Encodes a share of the top speed. The sign takes no branch, which no processor could predict. */
function velocityByte(share: number): number {
  const size = (127 * Math.sqrt(Math.min(Math.abs(share), 1)) + 0.5) | 0;
  return 128 + size - 2 * size * Number(share < 0);
}

export function decodeTexel([level, , floor, bytes]: Float32Array): {
  level: number;
  floor: number;
  velocity: number[];
} {
  return { level, floor, velocity: [bytes & 255, (bytes >> 8) & 255].map(decodeVelocity) };
}

function decodeVelocity(byte: number): number {
  const root = (byte - 128) / 127;
  return root * Math.abs(root) * TOP_SHOWN_SPEED;
}
