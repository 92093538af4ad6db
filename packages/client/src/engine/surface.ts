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
import { DIRECTIONS, type Grid, NONE, TILE_COLUMNS } from '@spillway/shared/world/grid';

/** Texels in a row of the surface and particle textures. The sky basins of a tile fill one row. */
export const TEXTURE_WIDTH = TILE_COLUMNS;
/** In voxels. Just over the film that never drains. */
export const DAMP_DEPTH = 0.0085;
/** In voxels a second. */
export const TOP_SHOWN_SPEED = 16;
/** A tile is drawn once water is within this many columns of it, since word of that takes a moment to arrive. */
export const WET_MARGIN = 6;

export function texelOf({ firstLink, firstPair }: Slots, basin: number): number {
  return basin < firstPair ? basin : firstLink + (basin - firstPair) / 2;
}

export function surfaceRows(slots: Slots): number {
  return Math.ceil(texelOf(slots, slots.capacity) / TEXTURE_WIDTH);
}

/** The share of the way to the true level that the drawn one covers in some ticks. */
export function blendOver(ticks: number): number {
  return 1 - 0.4 ** ticks;
}

/** From each tile's flags: 1 if it is wet, and 2 << direction if the water is near that edge. */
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

/** Updates the texels of a tile's basins, and returns its flags. */
export function describeTile(texels: Float32Array, water: CpuWater, tile: number, ticks: number): number {
  const { slots } = water;
  const blend = blendOver(ticks);
  let flags = 0;
  for (let column = tile * TILE_COLUMNS; column < (tile + 1) * TILE_COLUMNS; column++) {
    let wet = false;
    let basin = column;
    do {
      wet = describe(texels, water, column, basin, blend, ticks) || wet;
      basin = slots.next[basin];
    } while (basin !== END);
    if (!wet) continue;
    const x = column & 31;
    const z = (column >> 5) & 31;
    flags |=
      1 |
      (31 - x < WET_MARGIN ? 2 : 0) |
      (31 - z < WET_MARGIN ? 4 : 0) |
      (x < WET_MARGIN ? 8 : 0) |
      (z < WET_MARGIN ? 16 : 0);
  }
  return flags;
}

function describe(
  texels: Float32Array,
  water: CpuWater,
  column: number,
  basin: number,
  blend: number,
  ticks: number,
): boolean {
  const at = texelOf(water.slots, basin) * 4;
  const span = water.slots.shape[basin];
  const ground = floorOf(span) / ONE;
  const level = Math.min(floorOf(span) + water.state[basin], ceilingOf(span)) / ONE;
  const depth = level - ground;
  const kept = texels[at + 2] === ground;
  const last = kept ? texels[at] : level;
  const eased = Math.abs(level - last) < 1 / 1024 ? level : last + (level - last) * blend;
  const damp = kept ? Math.max(0, (texels[at + 3] >> 16) - ticks) : 0;
  texels[at] = eased;
  texels[at + 1] = last;
  texels[at + 2] = ground;
  texels[at + 3] =
    depth > DAMP_DEPTH
      ? (255 << 16) |
        (velocityByte(water, column, basin, 1, depth) << 8) |
        velocityByte(water, column, basin, 0, depth)
      : (damp << 16) | 0x8080;
  return Math.max(eased, level) - ground > DAMP_DEPTH;
}

function velocityByte(
  { slots, state }: CpuWater,
  column: number,
  basin: number,
  axis: number,
  depth: number,
): number {
  const { grid, shape, next } = slots;
  let flow = 0;
  for (let direction = axis; direction < DIRECTIONS; direction += 2) {
    const side = grid.side(column, direction);
    if (side === NONE) continue;
    if (basin === column) flow += state[slots.firstLink + side];
    for (let link = next[slots.firstLink + side]; link !== END; link = next[link]) {
      if (shape[link + (direction >> 1)] === basin) flow += state[link];
    }
  }
  const velocity = (flow * TICKS_PER_SECOND) / (2 * 256 * ONE) / depth / TOP_SHOWN_SPEED;
  return 128 + Math.round(127 * Math.sign(velocity) * Math.sqrt(Math.min(Math.abs(velocity), 1)));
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
