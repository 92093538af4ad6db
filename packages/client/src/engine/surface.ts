/**
 * The water as it is drawn: a texel of four floats for each basin. Twins: `shaders/surface.wgsl`, `wasm/picture`.
 *
 *     x  the level, eased toward the true one        z  the floor, which is the top of any sand
 *     y  the level at the update before              w  if wet, bytes: velocity x, velocity z, foam
 *                                                       if dry, minus the ticks that it stays damp
 *
 * A velocity byte is 128 plus a signed square root, which keeps slow currents apart.
 */
import { VELOCITY_UNIT } from '@spillway/shared/water/current';
import { ceilingOf, END, floorOf, type Slots } from '@spillway/shared/water/slots';
import type { Coefficients } from '@spillway/shared/water/step/coefficients';
import { FILM, TOP_VELOCITY } from '@spillway/shared/water/step/constants';
import { ONE } from '@spillway/shared/water/units';
import { ownsSide, TILE_COLUMNS } from '@spillway/shared/world/grid';
import { BasinLinks } from './basin-links';
import { DAMP_DEPTH, DRYING_TICKS, LAG, SNAP } from './constants';
import type { Foam } from './foam';
import type { SandSurface } from './sand-surface';
import { ALL_COLUMNS, flagsAt, texelOf, type TileUpdate } from './texels';

export { texelOf };

/** How many texels are in a row of the surface and particle textures. The sky basins of a tile fill one row. */
export const TEXTURE_WIDTH = TILE_COLUMNS;
export const ROW_WORDS = TEXTURE_WIDTH * 4;

/** The depth above which water is drawn. It is less where the film is thinner, as in a real place with high layers. */
export function dampDepthOf({ film }: Pick<Coefficients, 'film'>): number {
  return (DAMP_DEPTH * film) / FILM;
}

/** The highest speed that a texel can hold, in voxels a second. */
export const TOP_SHOWN_SPEED = Math.round(TOP_VELOCITY * VELOCITY_UNIT);

export function surfaceRows(slots: Slots): number {
  return Math.ceil(texelOf(slots, slots.capacity) / TEXTURE_WIDTH);
}

/** Multiplying by this is exact, and quicker than dividing. */
const PER_ONE = 1 / ONE;

/** A faster way to update the columns of a tile that have no roof in or beside them. */
export interface OpenTexels {
  /** Returns the flags of the columns that it has updated, and a list of the others. */
  update(
    texels: Float32Array,
    foam: Foam,
    sand: SandSurface | null,
    update: TileUpdate,
  ): { flags: number; skipped: Int32Array };
}

/** The rows of the two textures that an update has written, in rising order. */
export interface ChangedRows {
  rows: Int32Array<ArrayBuffer>;
  sandRows: Int32Array<ArrayBuffer>;
}

/** Updates the texels of some tiles' basins, and writes the tiles' flags. `sandSurface` is null in a world with no sand. */
export function updateTexels(
  texels: Float32Array,
  foam: Foam,
  tileFlags: Int32Array,
  updates: readonly TileUpdate[],
  sandSurface: SandSurface | null = null,
  open: OpenTexels | null = null,
): ChangedRows {
  const links = new BasinLinks(foam.water);
  const updated = updates.map((update) => {
    const { tile } = update;
    foam.begin(update.steps ?? 0);
    const sand = sandSurface?.begin(texels, update) ? sandSurface : null;
    const { flags, skipped } = open?.update(texels, foam, sand, update) ?? { flags: 0, skipped: ALL_COLUMNS };
    const sandFlags = sand?.ease(texels, tile, skipped) ?? 0;
    tileFlags[tile] = flags | sandFlags | updateColumns(texels, foam, sand, links, update, skipped);
    return { tile, skipped, sand };
  });
  const [{ slots }, height] = [foam.water, texels.length / ROW_WORDS];
  for (const { tile, skipped, sand } of updated) {
    foam.show(tile, skipped);
    sand?.show(tile, skipped);
  }
  const sandy = updated.filter(({ sand }) => sand);
  return { rows: rowsOf(slots, updated, height), sandRows: rowsOf(slots, sandy, height) };
}

/** Lists the rows that the basins of some tiles are in. `skipped` lists at least a tile's columns that have roofs. */
function rowsOf(
  slots: Slots,
  tiles: { tile: number; skipped: Int32Array }[],
  height: number,
): Int32Array<ArrayBuffer> {
  const { next } = slots;
  const isUsed = new Uint8Array(height);
  for (const { tile, skipped } of tiles) {
    isUsed[tile] = 1;
    for (const column of skipped) {
      for (let basin = next[tile * TILE_COLUMNS + column]; basin !== END; basin = next[basin])
        isUsed[Math.floor(texelOf(slots, basin) / TEXTURE_WIDTH)] = 1;
    }
  }
  return Int32Array.from(isUsed.keys()).filter((row) => isUsed[row]);
}

function updateColumns(
  texels: Float32Array,
  foam: Foam,
  sand: SandSurface | null,
  links: BasinLinks,
  { tile, ticks, eases, steps }: TileUpdate,
  columns: Int32Array,
): number {
  const { slots, state } = links.water;
  const { shape, next } = slots;
  const hasRoofs = shape[slots.firstTile + tile] !== 0;
  const dampDepth = dampDepthOf(links.water.coefficients);
  const blend = 1 - LAG ** ticks;
  let flags = 0;
  for (const offset of columns) {
    const column = tile * TILE_COLUMNS + offset;
    let wet = false;
    let basin = column;
    do {
      const at = texelOf(slots, basin) * 4;
      const floor = floorOf(shape[basin]);
      const ground = floor * PER_ONE;
      const depth = Math.min(state[basin], ceilingOf(shape[basin]) - floor);
      const level = (floor + depth) * PER_ONE;
      const kept = texels[at + 2] === ground;
      const last = kept && eases ? texels[at] : level;
      const eased = Math.abs(level - last) < SNAP ? level : last + (level - last) * blend;
      if (depth > dampDepth * ONE) {
        wet = true;
        if (steps !== null || texels[at + 3] <= 0) {
          links.gather(column, basin, hasRoofs);
          foam.update(column, basin, links);
          sand?.updateMud(basin, depth, links);
          texels[at + 3] = velocityBytes(links, depth) | ((255 * foam.next[basin] + 0.5) << 16);
        }
      } else {
        foam.next[basin] = 0;
        sand?.clearMud(basin);
        texels[at + 3] = kept
          ? Math.min(0, (texels[at + 3] > 0 ? -DRYING_TICKS : texels[at + 3]) + ticks)
          : 0;
        wet ||= eased - ground > dampDepth;
      }
      texels[at] = eased;
      texels[at + 1] = last;
      texels[at + 2] = ground;
      basin = hasRoofs ? next[basin] : END;
    } while (basin !== END);
    if (wet) flags |= flagsAt(column);
  }
  return flags;
}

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
