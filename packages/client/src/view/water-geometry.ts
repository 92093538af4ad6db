/**
 * The quads of a tile's water. They say only which basins meet where: heights come from the GPU as they are
 * drawn, so the geometry lasts until an edit reshapes the tile.
 */
import { ceilingOf, END, floorOf, type Slots } from '@spillway/shared/water/slots';
import { ONE } from '@spillway/shared/water/units';
import { DIRECTIONS, type Grid, NONE, tileOf } from '@spillway/shared/world/grid';
import { texelOf } from '../engine/surface';

/** What a vertex is: a corner of a basin's surface, the foot of a fall into the next basin, or of the cut at the rim. */
export const Vertex = { Corner: 0, FallFoot: 1, RimFoot: 2 } as const;

export interface WaterQuads {
  /** x, the ceiling of its basin, and z. */
  positions: number[];
  /** The texels of the four basins at its corner: its own, across x, across z, and diagonal. */
  basins: number[];
  /** The way out to its corner along x and z as 0 or 1, its kind, and bits: 1 on an upright quad, and
   * from the third up, two for each of the other basins with the quarter turns of the edges on the way to it. */
  corners: number[];
}

/** Counter-clockwise from above. The side toward a direction runs from its corner to the next. */
const CORNERS = [
  [1, 0],
  [1, 1],
  [0, 1],
  [0, 0],
] as const;

export function buildWaterQuads(slots: Slots, tile: number): WaterQuads {
  const { grid, shape, next } = slots;
  const quads: WaterQuads = { positions: [], basins: [], corners: [] };

  /** A surface joins up with the lowest of the basins that it touches in another column. */
  function joined(basin: number, column: number): number {
    let lowest = NONE;
    if (column === NONE) return lowest;
    do {
      if (overlap(shape[basin], shape[column])) lowest = column;
      column = next[column];
    } while (column !== END);
    return lowest;
  }

  function addVertex(
    column: number,
    basin: number,
    corner: number,
    kind: number,
    upright: number,
    below = basin,
  ): void {
    const [outX, outZ] = CORNERS[corner & 3];
    const [acrossX, acrossZ] = [grid.beside(column, outX ? 0 : 2), grid.beside(column, outZ ? 1 : 3)];
    const [turnsX, turnsZ] = [turnsOver(grid, column, outX ? 0 : 2), turnsOver(grid, column, outZ ? 1 : 3)];
    // Where three faces meet, this leads to the column across z again.
    const onward = ((outZ ? 1 : 3) + turnsX) & 3;
    const diagonal = acrossX === NONE ? NONE : grid.beside(acrossX, onward);
    const turns = (turnsX << 2) | (turnsZ << 4) | (((turnsX + turnsOver(grid, acrossX, onward)) & 3) << 6);
    const others =
      kind === Vertex.Corner
        ? [acrossX, acrossZ, diagonal].map((other) => joined(basin, other))
        : [below, basin, basin];
    quads.positions.push(grid.xOf(column) + outX, ceilingOf(shape[basin]) / ONE, grid.zOf(column) + outZ);
    quads.basins.push(
      texelOf(slots, basin),
      ...others.map((other) => texelOf(slots, other === NONE ? basin : other)),
    );
    quads.corners.push(outX, outZ, kind, upright | turns);
  }

  function addSide(column: number, basin: number, direction: number, foot: number, below: number): void {
    addVertex(column, basin, direction, Vertex.Corner, 1);
    addVertex(column, basin, direction + 1, Vertex.Corner, 1);
    addVertex(column, basin, direction + 1, foot, 1, below);
    addVertex(column, basin, direction, foot, 1, below);
  }

  for (const column of grid.columnsOf(tile)) {
    for (const basin of slots.chain(column)) {
      for (let corner = 3; corner >= 0; corner--) addVertex(column, basin, corner, Vertex.Corner, 0);
      for (let direction = 0; direction < DIRECTIONS; direction++) {
        const other = grid.beside(column, direction);
        if (other === NONE || grid.isPadding(other)) {
          addSide(column, basin, direction, Vertex.RimFoot, basin);
          continue;
        }
        // The surface next door rises to meet this one, unless it has joined up with a basin further down.
        const beside = joined(basin, other);
        if (beside !== NONE && joined(beside, column) !== basin)
          addSide(column, basin, direction, Vertex.FallFoot, beside);
      }
    }
  }
  return quads;
}

/** The quarter turns of a step from a column, as `Grid.fold` counts them. */
function turnsOver(grid: Grid, column: number, direction: number): number {
  if (!grid.globe || tileOf(grid.beside(column, direction)) === tileOf(column)) return 0;
  return (grid.edges[tileOf(column) * DIRECTIONS + direction] & 1) * (direction & 1 ? 3 : 1);
}

function overlap(a: number, b: number): boolean {
  return Math.max(floorOf(a), floorOf(b)) < Math.min(ceilingOf(a), ceilingOf(b));
}
