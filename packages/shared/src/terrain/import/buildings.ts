/** Finds the buildings in a fine survey of the surface: small patches that stand on walls. */
import { eachNeighbour } from './neighbours';

/** Coarser columns blur a wall into a slope. */
const MAX_COLUMN_METRES = 3;
/** A step between two columns of at least this height is a wall. */
const WALL_METRES = 2.4;
const MAX_ROOF_SQUARE_METRES = 20_000;

/** Returns 1 for each column of a roof. `heights` is in layers, row by row. */
export function findRoofs(
  heights: Float64Array,
  width: number,
  { metresPerColumn, metresPerLayer }: { metresPerColumn: number; metresPerLayer: number },
): Uint8Array {
  const isRoof = new Uint8Array(heights.length);
  if (metresPerColumn > MAX_COLUMN_METRES) return isRoof;
  const wall = WALL_METRES / metresPerLayer;
  const maxColumns = Math.min(
    MAX_ROOF_SQUARE_METRES / (metresPerColumn * metresPerColumn),
    heights.length / 4,
  );
  const seen = new Uint8Array(heights.length);
  for (let first = 0; first < heights.length; first++) {
    if (seen[first]) continue;
    // A patch is all that can be reached without crossing a wall. A yard has more walls up than down.
    const patch = [first];
    let wallsDown = 0;
    seen[first] = 1;
    for (const at of patch) {
      eachNeighbour(heights, width, at, (other) => {
        const drop = heights[at] - heights[other];
        if (Math.abs(drop) >= wall) wallsDown += Math.sign(drop);
        else if (!seen[other]) {
          seen[other] = 1;
          patch.push(other);
        }
      });
    }
    if (wallsDown > 0 && patch.length <= maxColumns) for (const at of patch) isRoof[at] = 1;
  }
  return isRoof;
}
