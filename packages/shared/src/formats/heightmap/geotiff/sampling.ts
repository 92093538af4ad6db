/** Chooses which of a file's pixels make up the map, so that turning, cropping and thinning all happen as it is read. */
import { cropPlace, type Place, rescalePlace, type Transform } from '../../../world/place';
import type { Crop } from '../heightmap';

export type Size = readonly [width: number, height: number];

/** What turns the stored grid north up. The mirrors are of the stored columns and rows, and come first. */
export interface Orientation {
  mirrorsColumns: boolean;
  mirrorsRows: boolean;
  transposes: boolean;
}

/** The stored pixel at `columns[i]` and `rows[j]` goes to index `i * columnStride + j * rowStride` of the map. */
export interface Sampling {
  columns: Int32Array;
  rows: Int32Array;
  columnStride: number;
  rowStride: number;
}

/** Returns the orientation that brings north nearest to the top, with east to the right. */
export function orientationOfTransform([, xByColumn, xByRow, , yByColumn, yByRow]: Transform): Orientation {
  const transposes = Math.abs(xByRow * yByColumn) > Math.abs(xByColumn * yByRow);
  return transposes
    ? { transposes, mirrorsColumns: yByColumn > 0, mirrorsRows: xByRow < 0 }
    : { transposes, mirrorsColumns: xByColumn < 0, mirrorsRows: yByRow > 0 };
}

/** Reads TIFF's own Orientation tag, which runs from 1 to 8. */
export function orientationOfTag(tag = 1): Orientation {
  return {
    transposes: tag >= 5 && tag <= 8,
    mirrorsColumns: [2, 3, 7, 8].includes(tag),
    mirrorsRows: [3, 4, 6, 7].includes(tag),
  };
}

export function orientedSize([width, height]: Size, { transposes }: Orientation): Size {
  return transposes ? [height, width] : [width, height];
}

export function orientedPlace(stored: Place, [width, height]: Size, orientation: Orientation): Place {
  const { mirrorsColumns, mirrorsRows, transposes } = orientation;
  const corner = cropPlace(stored, mirrorsColumns ? width : 0, mirrorsRows ? height : 0);
  const place = rescalePlace(corner, mirrorsColumns ? -1 : 1, mirrorsRows ? -1 : 1);
  // Adding zero turns −0 into 0.
  const [x, xByColumn, xByRow, y, yByColumn, yByRow] = place.transform.map((value) => value + 0);
  const transform: Transform = transposes
    ? [x, xByRow, xByColumn, y, yByRow, yByColumn]
    : [x, xByColumn, xByRow, y, yByColumn, yByRow];
  return { system: stored.system, transform };
}

/**
 * Spreads a map of the given size over a crop of the oriented image, and takes the pixel under the middle of each of the
 * map's. `stored` is the size of the main image, and `level` that of the image to read, which may be an overview.
 */
export function samplingOf(
  stored: Size,
  level: Size,
  orientation: Orientation,
  crop: Crop,
  size: Size,
): Sampling {
  const { mirrorsColumns, mirrorsRows, transposes } = orientation;
  const positions = (axis: number, isMirrored: boolean): Int32Array => {
    const mapAxis = transposes ? 1 - axis : axis;
    const [start, step] = [crop[mapAxis], crop[mapAxis + 2] / size[mapAxis]];
    return Int32Array.from({ length: size[mapAxis] }, (_, i) => {
      const middle = start + (i + 0.5) * step;
      return Math.floor(((isMirrored ? stored[axis] - middle : middle) * level[axis]) / stored[axis]);
    });
  };
  return {
    columns: positions(0, mirrorsColumns),
    rows: positions(1, mirrorsRows),
    columnStride: transposes ? size[0] : 1,
    rowStride: transposes ? 1 : size[0],
  };
}
