import type { Grid } from '@spillway/shared/world/grid';
import type { SectionLine } from '../state/view-state';
import { between, distance } from '../tools/paths';

/** A longer line skips columns, which keeps each reading of the water to some tens of kilobytes. */
export const MAX_STATIONS = 512;

/** A place on a section's line where the water is read. */
export interface Station {
  column: number;
  /** How far it is from the line's start, in columns. */
  distance: number;
  /** The height of the line, which tells the water in a cave from the water over it. */
  lineY: number;
  /** The line's direction, as a unit vector in the column's own x and z. It turns at a planet's seams. */
  heading: readonly [x: number, z: number];
}

/** Spaces stations evenly along a line, about a column apart. On a planet the line is a great circle. */
export function stationsOf(grid: Grid, { from, to }: SectionLine): Station[] {
  const chord = distance(grid, from, [to[0], from[1], to[2]]);
  const diameter = 2 * (grid.globe?.radius ?? 0);
  const length = grid.globe ? diameter * Math.asin(Math.min(1, chord / diameter)) : chord;
  const steps = Math.min(MAX_STATIONS - 1, Math.max(1, Math.round(length)));
  const cells = Array.from({ length: steps + 1 }, (_, i) => between(grid, from, to, i / steps));
  const columns = cells.map(([x, , z]) => grid.columnAt(x, z));
  // A bearing is taken on a far station, as near ones lie in steps. Half the line is never an antipode away.
  const reach = Math.max(1, steps >> 1);
  return columns.map((column, i) => {
    const sense = i + reach <= steps ? 1 : -1;
    const [x, z] = grid.chartAround(column)(columns[i + sense * reach]);
    const norm = sense * (Math.hypot(x, z) || 1);
    return { column, distance: (length * i) / steps, lineY: cells[i][1], heading: [x / norm, z / norm] };
  });
}
