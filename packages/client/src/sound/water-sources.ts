import type { Vec3 } from '@spillway/shared/vector';
import { type Grid, TILE, TILE_COLUMNS } from '@spillway/shared/world/grid';
import { SQUARE_WORDS, SQUARES_PER_TILE } from '../engine/dissipation';
import type { Engine } from '../engine/engine';
import { type Powers, powersOf } from './hearing';

/** The wet tiles nearest to the listener are measured every time, and heard square by square. */
const NEAR_TILES = 16;
/** This many of the others are measured each time, by turns. Each is heard as one source. */
const FAR_TILES = 32;
/** A square that loses less power than this cannot be heard even from within. */
const LEAST_POWER = 1e-4;

/** A place where water makes sound, in cells. */
export interface Spot {
  at: Vec3;
  powers: Powers;
}

/** Keeps track of where a world's water loses power, at a cost that does not grow with the world. */
export class WaterSources {
  private readonly byTile = new Map<number, Spot[]>();
  /** The number of the measurement in which each tile last had its turn. */
  private readonly lastTurn: Float64Array;
  private turn = 0;

  constructor(
    private readonly grid: Grid,
    private readonly water: Pick<Engine, 'drawnTiles' | 'readDissipation'>,
  ) {
    this.lastTurn = new Float64Array(grid.tileCount);
  }

  get spots(): Spot[] {
    return [...this.byTile.values()].flat();
  }

  /** Measures some tiles anew. `distanceTo` says how far the listener is from a column. */
  async measure(distanceTo: (x: number, z: number) => number): Promise<void> {
    const { byTile, lastTurn } = this;
    const { wet } = this.water.drawnTiles;
    for (const tile of byTile.keys()) if (!wet.has(tile)) byTile.delete(tile);
    if (wet.size === 0) return;
    const nearestFirst = Array.from(wet, (tile) => {
      const [x, z] = this.cornerOf(tile);
      return { tile, distance: distanceTo(x + TILE / 2, z + TILE / 2) };
    })
      .sort((a, b) => a.distance - b.distance)
      .map(({ tile }) => tile);
    const waiting = nearestFirst.slice(NEAR_TILES).sort((a, b) => lastTurn[a] - lastTurn[b]);
    const tiles = Int32Array.of(...nearestFirst.slice(0, NEAR_TILES), ...waiting.slice(0, FAR_TILES));
    const squares = await this.water.readDissipation(tiles);
    this.turn++;
    tiles.forEach((tile, i) => {
      const spots = this.spotsOf(tile, squares.subarray(i * SQUARES_PER_TILE * SQUARE_WORDS));
      byTile.set(tile, i < NEAR_TILES || spots.length === 0 ? spots : [merged(spots)]);
      lastTurn[tile] = this.turn;
    });
  }

  private cornerOf(tile: number): [x: number, z: number] {
    return [this.grid.xOf(tile * TILE_COLUMNS), this.grid.zOf(tile * TILE_COLUMNS)];
  }

  private spotsOf(tile: number, squares: Float32Array): Spot[] {
    const [left, top] = this.cornerOf(tile);
    const spots: Spot[] = [];
    for (let at = 0; at < SQUARES_PER_TILE * SQUARE_WORDS; at += SQUARE_WORDS) {
      if (squares[at] < LEAST_POWER) continue;
      const [power, breaking, x, level, z] = squares.subarray(at);
      spots.push({ at: [left + x, level, top + z], powers: powersOf(power, Math.min(breaking, power)) });
    }
    return spots;
  }
}

/** One spot with the power of all, at their centre of power. */
function merged(spots: Spot[]): Spot {
  const sum = (values: number[]): number => values.reduce((a, b) => a + b);
  const powers = spots[0].powers.map((_, loop) => sum(spots.map((spot) => spot.powers[loop])));
  const [x, y, z] = [0, 1, 2].map(
    (axis) => sum(spots.map((spot) => spot.at[axis] * sum(spot.powers))) / sum(powers),
  );
  return { at: [x, y, z], powers };
}
