/**
 * The power that moving water loses, which is what makes it audible. It is summed over squares of columns, so that a
 * page reads a few numbers for each tile and never the water itself. Lengths are in voxels, times in seconds, and the
 * water's density is 1: with voxels of a metre, a power is in kilowatts. Twin: `shaders/dissipation.wgsl`.
 */
import type { CpuWater } from '@spillway/shared/water/cpu-water';
import { VELOCITY_UNIT } from '@spillway/shared/water/current';
import { ceilingOf, END, floorOf } from '@spillway/shared/water/slots';
import { ONE } from '@spillway/shared/water/units';
import { TILE, TILE_COLUMNS } from '@spillway/shared/world/grid';
import { BasinLinks } from './basin-links';
import { FOAM_CONSTANTS } from './foam';
import { dampDepthOf } from './surface';

export const DISSIPATION_CONSTANTS = {
  /** The side of a square, in columns. */
  SQUARE: 8,
  /** The drag coefficient of a bed. A current loses this times the cube of its speed. */
  BED_DRAG: 0.003,
};
const { SQUARE, BED_DRAG } = DISSIPATION_CONSTANTS;
const { G } = FOAM_CONSTANTS;
const SQUARES_ACROSS = TILE / SQUARE;
export const SQUARES_PER_TILE = SQUARES_ACROSS ** 2;

/**
 * A square's floats: all the power that it loses; the part of that lost in breaking waves; and the mean x, level and z
 * of the loss, with x and z counted from the tile's corner.
 */
export const SQUARE_WORDS = 5;

/** Measures the squares of some tiles, one tile after another. */
export function measureDissipation(water: CpuWater, tiles: Int32Array): Float32Array<ArrayBuffer> {
  const squares = new Float32Array(tiles.length * SQUARES_PER_TILE * SQUARE_WORDS);
  const links = new BasinLinks(water);
  for (let i = 0; i < tiles.length * SQUARES_PER_TILE; i++) {
    const sums = measureSquare(links, tiles[Math.floor(i / SQUARES_PER_TILE)], i % SQUARES_PER_TILE);
    squares.set(sums, i * SQUARE_WORDS);
  }
  return squares;
}

function measureSquare(links: BasinLinks, tile: number, square: number): number[] {
  const { slots, state, coefficients } = links.water;
  const { shape, next } = slots;
  const { inward, others, carried } = links;
  const hasRoofs = shape[slots.firstTile + tile] !== 0;
  const dampDepth = dampDepthOf(coefficients) * ONE;
  let [power, breaking, sumX, sumLevel, sumZ] = [0, 0, 0, 0, 0];
  for (let i = 0; i < SQUARE * SQUARE; i++) {
    const x = (square % SQUARES_ACROSS) * SQUARE + (i % SQUARE);
    const z = Math.floor(square / SQUARES_ACROSS) * SQUARE + Math.floor(i / SQUARE);
    const column = tile * TILE_COLUMNS + z * TILE + x;
    for (let basin = column; basin !== END; basin = hasRoofs ? next[basin] : END) {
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
      power += lost;
      breaking += broken;
      sumX += lost * (x + 0.5);
      sumLevel += (lost * level) / ONE;
      sumZ += lost * (z + 0.5);
    }
  }
  return power > 0 ? [power, breaking, sumX / power, sumLevel / power, sumZ / power] : [];
}
