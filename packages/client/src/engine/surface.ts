/**
 * The water as it is drawn: a texel of four floats for each basin. Twin: `shaders/surface.wgsl`.
 *
 *     x  the level, eased toward the true one        z  the floor
 *     y  the level at the update before              w  if wet, bytes: velocity x, velocity z, foam
 *                                                       if dry, minus the ticks that it stays damp
 *
 * A velocity byte is 128 plus a signed square root, which keeps slow currents apart.
 */
import { VELOCITY_UNIT } from '@spillway/shared/water/current';
import { ceilingOf, END, floorOf, type Slots } from '@spillway/shared/water/slots';
import { TOP_VELOCITY } from '@spillway/shared/water/step/constants';
import { ONE } from '@spillway/shared/water/units';
import { DIRECTIONS, type Grid, NONE, ownsSide, TILE, TILE_COLUMNS } from '@spillway/shared/world/grid';
import { BasinLinks } from './basin-links';
import type { Foam } from './foam';

/** How many texels are in a row of the surface and particle textures. The sky basins of a tile fill one row. */
export const TEXTURE_WIDTH = TILE_COLUMNS;
export const ROW_WORDS = TEXTURE_WIDTH * 4;
/** The depth above which water is drawn, in voxels. It is just over the film that never drains. */
export const DAMP_DEPTH = 0.0085;
/** The highest speed that a texel can hold, in voxels a second. */
export const TOP_SHOWN_SPEED = Math.round(TOP_VELOCITY * VELOCITY_UNIT);
/** How many ticks the ground stays damp after the water has left it. */
export const DRYING_TICKS = 255;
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

/** One tile's part in an update of the texels. */
export interface TileUpdate {
  tile: number;
  /** The page's ticks since the tile's last update. */
  ticks: number;
  /** Whether levels ease toward the true ones. Otherwise they jump. */
  eases: boolean;
  /** The water's ticks since its foam last moved; or null to leave velocity and foam as they are, which is far cheaper. */
  steps: number | null;
}

/** Updates the texels of some tiles' basins, and writes the tiles' flags. */
export function updateTexels(
  texels: Float32Array,
  foam: Foam,
  wetFlags: Int32Array,
  updates: readonly TileUpdate[],
): void {
  const links = new BasinLinks(foam.water);
  for (const update of updates) {
    foam.begin(update.steps ?? 0);
    wetFlags[update.tile] = updateTile(texels, foam, links, update);
  }
  for (const { tile } of updates) foam.show(tile);
}

function updateTile(
  texels: Float32Array,
  foam: Foam,
  links: BasinLinks,
  { tile, ticks, eases, steps }: TileUpdate,
): number {
  const { slots, state } = links.water;
  const { shape, next } = slots;
  const hasRoofs = shape[slots.firstTile + tile] !== 0;
  const blend = 1 - LAG ** ticks;
  let flags = 0;
  for (let column = tile * TILE_COLUMNS; column < (tile + 1) * TILE_COLUMNS; column++) {
    let wet = false;
    let basin = column;
    do {
      const at = texelOf(slots, basin) * 4;
      const floor = floorOf(shape[basin]);
      const ground = floor / ONE;
      const depth = Math.min(state[basin], ceilingOf(shape[basin]) - floor);
      const level = (floor + depth) / ONE;
      const kept = texels[at + 2] === ground;
      const last = kept && eases ? texels[at] : level;
      const eased = Math.abs(level - last) < 1 / 1024 ? level : last + (level - last) * blend;
      if (depth > DAMP_DEPTH * ONE) {
        wet = true;
        if (steps !== null || texels[at + 3] <= 0) {
          links.gather(column, basin, hasRoofs);
          foam.update(column, basin, links);
          texels[at + 3] = velocityBytes(links, depth) | ((255 * foam.next[basin] + 0.5) << 16);
        }
      } else {
        foam.next[basin] = 0;
        texels[at + 3] = kept
          ? Math.min(0, (texels[at + 3] > 0 ? -DRYING_TICKS : texels[at + 3]) + ticks)
          : 0;
        wet ||= eased - ground > DAMP_DEPTH;
      }
      texels[at] = eased;
      texels[at + 1] = last;
      texels[at + 2] = ground;
      basin = hasRoofs ? next[basin] : END;
    } while (basin !== END);
    if (wet) flags |= NEAR_EDGES[column & 31] | (NEAR_EDGES[(column >> 5) & 31] << 1) | 1;
  }
  return flags;
}

/** The flags of a wet column at each x. Those for z are the next bits up. */
const NEAR_EDGES = Uint8Array.from(
  { length: TILE },
  (_, x) => (31 - x < WET_MARGIN ? 2 : 0) | (x < WET_MARGIN ? 8 : 0),
);

/** Encodes what `velocityOf` gives for a basin, from its links. */
function velocityBytes({ count, directions, inward, carried }: BasinLinks, depth: number): number {
  if (count === 0) return 0x8080;
  let flowX = 0;
  let flowZ = 0;
  for (let i = 0; i < count; i++) {
    const flow = (ownsSide(directions[i]) ? -inward[i] : inward[i]) * Math.min(carried[i], depth);
    if (directions[i] & 1) flowZ += flow;
    else flowX += flow;
  }
  const scale = VELOCITY_UNIT / (2 * TOP_SHOWN_SPEED) / depth;
  return velocityByte(flowX * scale) | (velocityByte(flowZ * scale) << 8);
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
  foam: number;
} {
  if (bytes <= 0) return { level, floor, velocity: [0, 0], foam: 0 };
  const velocity = [bytes & 255, (bytes >> 8) & 255].map(decodeVelocity);
  return { level, floor, velocity, foam: (bytes >> 16) / 255 };
}

function decodeVelocity(byte: number): number {
  const root = (byte - 128) / 127;
  return root * Math.abs(root) * TOP_SHOWN_SPEED;
}
