/** Takes away the voxels that water has broken. `damage/` decides which. */
import { type BreakCommand, columnOfCell, layerOfCell } from '../../damage/cells';
import { AIR } from '../../voxels/chunk';
import { COLUMN_COST, type CommandSpec, unbounded } from '../command-spec';
import { deltasOf } from '../history/targets';

const WIRE_CODE = 64;

export const breakVoxels: CommandSpec<BreakCommand> = {
  schema: null,
  right: 'moderate',
  bounds: unbounded,
  cost: (_, { cells }) => cells.length * COLUMN_COST,
  apply: {
    stage({ writer }, _, { cells }) {
      writer.isScattered = true;
      for (const cell of cells)
        writer.write(columnOfCell(cell), layerOfCell(cell), layerOfCell(cell) + 1, AIR);
    },
    // Damage has no author. The history must still know of it, or any undo nearby would put the voxels back.
    record: ({ history }, { writer, before }) =>
      history.record(null, { deltas: deltasOf(writer), fixtures: [] }, before),
  },
  // Each cell travels as its difference from the one before, which takes a byte within a column.
  wire: {
    codes: [WIRE_CODE],
    pack: ({ tick, cells }) => [
      WIRE_CODE,
      tick,
      ...cells.map((cell, i) => cell - (i > 0 ? cells[i - 1] : 0)),
    ],
    unpack(_, [tick, ...differences]) {
      let cell = 0;
      return { tool: 'break', tick, cells: differences.map((difference) => (cell += difference)) };
    },
  },
};
