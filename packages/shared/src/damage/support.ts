/**
 * A structure is all the breakable voxels that touch, by a face, an edge or a corner. It stands if one of them touches
 * a firm voxel or the world's floor, or rests on a bed that something firm carries.
 */
import { LIMITS } from '../limits';
import { AIR } from '../voxels/chunk';
import { voxelIn } from '../voxels/voxels';
import { ceilingOf, END, floorOf, lowestLayerOf } from '../water/slots';
import { ONE } from '../water/units';
import { DIRECTIONS, NONE } from '../world/grid';
import type { Simulation } from '../world/world';
import type { Breakables } from './breakables';
import { cellAt, columnOfCell, layerOfCell } from './cells';

/** A voxel rests on sand or a fine bed that reaches into the cell under it. The last few grains carry nothing. */
const MAX_GAP = ONE - ONE / 64;

/** A roofed basin whose bed carries the voxel over it. */
export type Footing = [basin: number, cell: number];

export function carriesItsRoof({ water }: Simulation, basin: number): boolean {
  const span = water.slots.shape[basin];
  return ceilingOf(span) - floorOf(span) <= MAX_GAP;
}

/** Adds the footings of a column to a list. */
export function listFootings(world: Simulation, column: number, footings: Footing[]): void {
  const { next, shape } = world.basins;
  for (let basin = next[column]; basin !== END; basin = next[basin])
    if (carriesItsRoof(world, basin)) footings.push([basin, cellAt(column, ceilingOf(shape[basin]) / ONE)]);
}

/** Searches structures for support during one check, as if the cells in `gone` were air already. */
export class SupportSearch {
  /** How many voxels the searches have visited. */
  visited = 0;
  private readonly standing = new Set<number>();

  constructor(
    private readonly world: Simulation,
    private readonly breakables: Breakables,
    private readonly gone: ReadonlySet<number>,
  ) {}

  /** Lists the breakable voxels that a cell may have been holding up. */
  dependentsOf(cell: number): number[] {
    const footings: Footing[] = [];
    listFootings(this.world, columnOfCell(cell), footings);
    const cells = [...this.cellsAround(cell), ...footings.map(([, carried]) => carried)];
    return cells.filter((other) => this.breakables.strengthOf(this.voxelIn(other)));
  }

  /** Returns the cells of a voxel's structure if nothing holds that up, and otherwise none. */
  unsupportedWith(start: number): number[] {
    if (this.standing.has(start) || !this.breakables.strengthOf(this.voxelIn(start))) return [];
    const found = new Set([start]);
    if (!this.findsSupport(start, found)) return [...found];
    for (const cell of found) this.standing.add(cell);
    return [];
  }

  /** Searches depth first and downward first, so that a structure which stands is seldom searched far. */
  private findsSupport(start: number, found: Set<number>): boolean {
    const stack = [start];
    for (let cell; (cell = stack.pop()) !== undefined;) {
      this.visited++;
      const carrier = this.layerThatCarries(cell);
      if (carrier < 0) return true;
      for (const other of [...this.cellsAround(cell), cellAt(columnOfCell(cell), carrier)]) {
        const voxel = this.voxelIn(other);
        if (voxel === AIR || found.has(other)) continue;
        if (!this.breakables.strengthOf(voxel) || this.standing.has(other)) return true;
        found.add(other);
        stack.push(other);
      }
      if (found.size > LIMITS.damage.structure) return true;
    }
    return false;
  }

  /** The layer under a voxel or, if it rests on a bed, under that. The world's floor is −1. */
  private layerThatCarries(cell: number): number {
    const { basins } = this.world;
    const under = layerOfCell(cell) - 1;
    const column = columnOfCell(cell);
    if (under < 0 || voxelIn(this.world.voxels, column, under) !== AIR) return under;
    const basin = basins.basinOver(column, under);
    return carriesItsRoof(this.world, basin) ? lowestLayerOf(basins.shape[basin]) - 1 : under;
  }

  /** Lists a cell and those that touch it, from the top down. */
  private cellsAround(cell: number): number[] {
    const { grid } = this.world;
    const [column, y] = [columnOfCell(cell), layerOfCell(cell)];
    const columns = [column];
    for (let direction = 0; direction < DIRECTIONS; direction++) {
      const side = grid.beside(column, direction);
      if (side === NONE) continue;
      const corner = grid.beside(side, (grid.directionBeyond(column, direction) + 1) % DIRECTIONS);
      columns.push(side);
      if (corner !== NONE) columns.push(corner);
    }
    const cells: number[] = [];
    for (let layer = Math.min(y + 1, grid.size[1] - 1); layer >= Math.max(y - 1, 0); layer--)
      for (const each of columns) cells.push(cellAt(each, layer));
    return cells;
  }

  private voxelIn(cell: number): number {
    const voxel = voxelIn(this.world.voxels, columnOfCell(cell), layerOfCell(cell));
    return voxel !== AIR && this.gone.has(cell) ? AIR : voxel;
  }
}
