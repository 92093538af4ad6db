import type { Vec3 } from '@spillway/shared/vector';
import type { World } from '@spillway/shared/world/world';
import type { Engine } from '../../engine/engine';
import { decodeTexel, texelOf } from '../../engine/surface';
import { DEEP_LAYERS } from './pick-planet';

/** A change of fewer layers than this is only a ripple, and does not count as a change. */
const RIPPLE = 0.25;

/**
 * The level of a planet's sea near the pointer. Picking needs it at once, but the water is on the GPU, so this is the
 * last reading. A sea is nearly level, and so one number serves for all the columns along a ray.
 */
export class SeaLevel {
  constructor(public layers: number) {}

  /** Reads the water over a cell of air. Resolves to whether the level has changed. */
  async read({ grid, basins, water }: World<Engine>, [x, y, z]: Vec3): Promise<boolean> {
    const basin = basins.basinOver(grid.columnAt(x, z), y);
    const { level, floor } = decodeTexel(await water.readTexel(texelOf(basins, basin)));
    const before = this.layers;
    // Dry land and shallow water show only that the sea is no higher than they are.
    this.layers = level - floor >= DEEP_LAYERS ? level : Math.min(before, level);
    return Math.abs(this.layers - before) > RIPPLE;
  }
}
