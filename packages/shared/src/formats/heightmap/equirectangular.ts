import { rayToward } from '../../angles';
import type { Globe } from '../../world/globe';

/**
 * Returns the column under each pixel of a map that is twice as wide as high, row by row from the north, with 180° west
 * at the left.
 */
export function columnsOfMap(globe: Globe, height: number): Int32Array {
  const width = 2 * height;
  const meridians = Array.from({ length: width }, (_, i) => rayToward(0, (360 * (i + 0.5)) / width - 180));
  const columns = new Int32Array(width * height);
  for (let row = 0; row < height; row++) {
    const [, north, level] = rayToward(90 - (180 * (row + 0.5)) / height, 0);
    meridians.forEach(
      ([x, , z], i) => (columns[row * width + i] = globe.columnUnder([level * x, north, level * z])),
    );
  }
  return columns;
}
