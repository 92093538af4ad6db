/**
 * The power that moving water loses, which is what makes it audible. It is summed over squares of columns, so that a
 * page reads a few numbers for each tile and never the water itself. Lengths are in voxels, times in seconds, and the
 * water's density is 1: with voxels of a metre, a power is in kilowatts.
 * Twins: `shaders/dissipation.wgsl`, `wasm/picture/dissipation.ts`.
 */
import type { CpuWater } from '@spillway/shared/water/cpu-water';
import { VELOCITY_UNIT } from '@spillway/shared/water/current';
import { ceilingOf, END, floorOf } from '@spillway/shared/water/slots';
import { ONE } from '@spillway/shared/water/units';
import { TILE, TILE_COLUMNS } from '@spillway/shared/world/grid';
import { BasinLinks } from './basin-links';
import { BED_DRAG, G, SQUARE, SQUARE_WORDS } from './constants';
import { dampDepthOf } from './surface';
import { ALL_COLUMNS } from './texels';

export { SQUARE_WORDS };

const SQUARES_ACROSS = TILE / SQUARE;
export const SQUARES_PER_TILE = SQUARES_ACROSS ** 2;
const TILE_WORDS = SQUARES_PER_TILE * SQUARE_WORDS;

/** A faster way to measure the columns of a tile that have no roof in or beside them. */
export interface OpenLosses {
  /** Sets the sums of the tile's squares to those of such columns, and returns a list of the others. */
  measure(tile: number, sums: Float64Array): Int32Array;
}

/** Measures the squares of some tiles, one tile after another. */
export function measureDissipation(
  water: CpuWater,
  tiles: Int32Array,
  open: OpenLosses | null = null,
): Float32Array<ArrayBuffer> {
  const squares = new Float32Array(tiles.length * TILE_WORDS);
  const links = new BasinLinks(water);
  const sums = new Float64Array(TILE_WORDS);
  tiles.forEach((tile, i) => {
    sums.fill(0);
    addColumns(sums, links, tile, open?.measure(tile, sums) ?? ALL_COLUMNS);
    for (let at = 0; at < TILE_WORDS; at += SQUARE_WORDS)
      if (sums[at] > 0) for (let word = 2; word < SQUARE_WORDS; word++) sums[at + word] /= sums[at];
    squares.set(sums, i * TILE_WORDS);
  });
  return squares;
}

/** Adds to each square's power and breaking, and to its x, level and z, which are weighted by the power. */
function addColumns(sums: Float64Array, links: BasinLinks, tile: number, columns: Int32Array): void {
  const { slots, state, coefficients } = links.water;
  const { shape, next } = slots;
  const { inward, others, carried } = links;
  const hasRoofs = shape[slots.firstTile + tile] !== 0;
  const dampDepth = dampDepthOf(coefficients) * ONE;
  for (const offset of columns) {
    const x = offset % TILE;
    const z = Math.floor(offset / TILE);
    const at = (Math.floor(z / SQUARE) * SQUARES_ACROSS + Math.floor(x / SQUARE)) * SQUARE_WORDS;
    const column = tile * TILE_COLUMNS + offset;
    let basin = column;
    do {
      if (state[basin] <= dampDepth) continue;
      links.gather(column, basin, hasRoofs);
      const level = Math.min(floorOf(shape[basin]) + state[basin], ceilingOf(shape[basin]));
      let steady = 0;
      let inflow = 0;
      let convergence = 0;
      for (let link = 0; link < links.count; link++) {
        if (carried[link] <= 0) continue;
        const velocity = inward[link] * VELOCITY_UNIT;
        convergence += velocity;
        if (velocity < 0) continue;
        const discharge = (velocity * carried[link]) / ONE;
        // Water that falls from a sill loses all of that height.
        const fall = Math.max(0, floorOf(shape[others[link]]) - level) / ONE;
        steady += G * discharge * fall + BED_DRAG * velocity * velocity * velocity;
        inflow += discharge;
      }
      // Water that is slowed abruptly loses the energy of the change in its speed (Borda and Carnot). A smooth wave
      // changes speed little from one column to the next, and so loses next to nothing.
      const broken = convergence > 0 ? (inflow * convergence * convergence) / 2 : 0;
      const lost = steady + broken;
      sums[at] += lost;
      sums[at + 1] += broken;
      sums[at + 2] += lost * (x + 0.5);
      sums[at + 3] += (lost * level) / ONE;
      sums[at + 4] += lost * (z + 0.5);
    } while (hasRoofs && (basin = next[basin]) !== END);
  }
}
