/** Damage names a cell by one number, which holds its column and its layer. */
const LAYER_BITS = 8;

/** The voxels that water broke at one moment. Only the server makes this command. */
export interface BreakCommand {
  tool: 'break';
  /** How many steps the world had taken. That may be between two steps of a frame. */
  tick: number;
  /** The cells, in rising order. */
  cells: number[];
}

export function cellAt(column: number, y: number): number {
  return (column << LAYER_BITS) | y;
}

export function columnOfCell(cell: number): number {
  return cell >> LAYER_BITS;
}

export function layerOfCell(cell: number): number {
  return cell & ((1 << LAYER_BITS) - 1);
}
