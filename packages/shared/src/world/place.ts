/** Where a grid lies on the Earth, or on another body. The grid is a heightmap's pixels or a world's columns. */

/**
 * A coordinate system, as GeoTIFF's keys by their numbers, so that it is written back just as it was read. A number is
 * a code, and a list holds real numbers.
 */
export type CoordinateSystem = Readonly<Partial<Record<number, number | string | readonly number[]>>>;

/**
 * An affine transform in GDAL's order. It takes a position on the grid, where (0, 0) is the outer corner of the first
 * cell, to an easting and a northing, or to a longitude and a latitude.
 */
export type Transform = readonly [
  x: number,
  xByColumn: number,
  xByRow: number,
  y: number,
  yByColumn: number,
  yByRow: number,
];

export interface Place {
  /** The system is null if a file gives coordinates and does not say what they are measured in. */
  system: CoordinateSystem | null;
  transform: Transform;
}

/** The numbers of the GeoTIFF keys that Spillway looks at. */
export const GEO_KEYS = {
  model: 1024,
  rasterType: 1025,
  geographic: 2048,
  projected: 3072,
  vertical: 4096,
} as const;
export const [PROJECTED_MODEL, GEOGRAPHIC_MODEL] = [1, 2];

/** Longitude and latitude in degrees: EPSG:4326. */
export const WGS_84: CoordinateSystem = { [GEO_KEYS.model]: GEOGRAPHIC_MODEL, [GEO_KEYS.geographic]: 4326 };
/** The system of web maps' tiles: EPSG:3857. */
export const WEB_MERCATOR: CoordinateSystem = {
  [GEO_KEYS.model]: PROJECTED_MODEL,
  [GEO_KEYS.projected]: 3857,
};

/** Places a grid whose rows run from north to south, by its north-west corner and the size of a cell. */
export function northUpPlace(
  system: CoordinateSystem | null,
  [west, north]: readonly [number, number],
  [cellWidth, cellHeight]: readonly [number, number],
): Place {
  return { system, transform: [west, cellWidth, 0, north, 0, -cellHeight] };
}

/** Returns the coordinates of a position on the grid. The middle of the first cell is at (0.5, 0.5). */
export function coordinatesAt({ transform }: Place, column: number, row: number): [x: number, y: number] {
  const [x, xByColumn, xByRow, y, yByColumn, yByRow] = transform;
  return [x + column * xByColumn + row * xByRow, y + column * yByColumn + row * yByRow];
}

/** The inverse of `coordinatesAt`. The result has fractions, and may lie outside the grid. */
export function positionAt({ transform }: Place, x: number, y: number): [column: number, row: number] {
  const [x0, xByColumn, xByRow, y0, yByColumn, yByRow] = transform;
  const determinant = xByColumn * yByRow - xByRow * yByColumn;
  return [
    ((x - x0) * yByRow - (y - y0) * xByRow) / determinant,
    ((y - y0) * xByColumn - (x - x0) * yByColumn) / determinant,
  ];
}

/** A point that rounding has put this far outside a grid, in cells, still counts as on its edge. */
const EDGE_TOLERANCE = 1e-6;

/** Returns the cell that holds a point, or null if the point is off the grid. A point on an outer edge is on the grid. */
export function cellAt(
  place: Place,
  [width, height]: readonly [number, number],
  x: number,
  y: number,
): [column: number, row: number] | null {
  const [column, row] = positionAt(place, x, y);
  const isOn = (at: number, count: number): boolean => at >= -EDGE_TOLERANCE && at <= count + EDGE_TOLERANCE;
  const cell = (at: number, count: number): number => Math.min(Math.max(Math.floor(at), 0), count - 1);
  return isOn(column, width) && isOn(row, height) ? [cell(column, width), cell(row, height)] : null;
}

/** Returns the place of a grid that begins at this column and row of the given one. Negative ones add a margin. */
export function cropPlace(place: Place, column: number, row: number): Place {
  const [, xByColumn, xByRow, , yByColumn, yByRow] = place.transform;
  const [x, y] = coordinatesAt(place, column, row);
  return { system: place.system, transform: [x, xByColumn, xByRow, y, yByColumn, yByRow] };
}

/** Returns the place of a grid with the same corner, each of whose cells spans this many of the given one's. */
export function rescalePlace({ system, transform }: Place, columns: number, rows: number): Place {
  const [x, xByColumn, xByRow, y, yByColumn, yByRow] = transform;
  return {
    system,
    transform: [x, xByColumn * columns, xByRow * rows, y, yByColumn * columns, yByRow * rows],
  };
}
