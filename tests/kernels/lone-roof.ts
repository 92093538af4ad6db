/**
 * Holds the kernels to the server where only one tile has a roof, and the tiles around it have to allow for that.
 * A random world has roofs in every tile.
 */
import { add, flood, pour, remove, scene } from '@spillway/shared/testing/scenes';
import type { Vec3 } from '@spillway/shared/vector';
import { TILE } from '@spillway/shared/world/grid';
import { type Check, demand } from './check';
import { Twins } from './twins';

const SIDE = TILE + 8;
const TICKS = 7;

/** Each of four tiles in turn has the roof, next to the corner where they meet. */
const loneRoof: Check = async (gpu) => {
  const server = scene([SIDE, 16, SIDE], flood([0, 0, 0], [SIDE - 1, 2, SIDE - 1]));
  const twins = new Twins(gpu, server);
  const { grid, basins } = server;
  for (let tile = 0; tile < grid.tileCount; tile++) {
    const fromCorner = (steps: number, isBeyond: number): number =>
      isBeyond ? TILE + steps : TILE - 1 - steps;
    const at = (x: number, y: number, z: number): Vec3 => [
      fromCorner(x, tile & 1),
      y,
      fromCorner(z, tile & 2),
    ];
    // The pillar keeps the cave from opening into the next tile.
    twins.apply(add(at(1, 0, -1), at(1, 9, -1)));
    twins.apply(add(at(1, 2, 0)));
    twins.apply(pour(at(-1, 6, -1), at(0, 7, 0)));
    twins.step(TICKS);
    await twins.demandSameBits();
    const roofs = basins.shape.subarray(basins.firstTile, basins.firstPair);
    demand(
      roofs.every((count, other) => count > 0 === (other === tile)),
      `Only tile ${tile} should have roofed basins and links, but the tiles have [${roofs.join()}].`,
    );

    twins.apply(remove(at(1, 0, -1), at(1, 9, 0)));
    twins.step(TICKS);
    await twins.demandSameBits();
  }
  return `in each of ${grid.tileCount} tiles`;
};

export const LONE_ROOF_CHECKS: Record<string, Check> = {
  'water has the same bits around a lone roof, and once it is gone': loneRoof,
};
