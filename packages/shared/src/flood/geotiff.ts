import { columnsOfMap } from '../formats/heightmap/equirectangular';
import { writeGeoTiff } from '../formats/heightmap/write-tiff';
import type { Grid } from '../world/grid';
import { northUpPlace, WGS_84 } from '../world/place';
import { trueScaleOf } from '../world/scale';
import type { WorldSpec } from '../world/spec';
import { FLOOD_DISCLAIMER, FLOOD_LAYERS, type FloodLayerName } from './layers';
import { inRows } from './record';

/**
 * Writes a layer, or its change, in the coordinates of the world's source. A flat world with no source is measured in
 * metres from its south-west corner, and a planet in longitude and latitude.
 */
export function floodGeoTiff(
  { spec, grid }: { spec: WorldSpec; grid: Grid },
  layer: FloodLayerName,
  byColumn: Float32Array,
  isChange: boolean,
): Uint8Array<ArrayBuffer> {
  const { label, unit } = FLOOD_LAYERS[layer];
  const description = `${label}${isChange ? ', less that of the flood before' : ''}. ${FLOOD_DISCLAIMER}`;
  const values = byColumn.map((value) => (Number.isFinite(value) ? value : NaN));
  if (grid.globe) {
    const height = 2 * grid.globe.side;
    const pixels = Float32Array.from(columnsOfMap(grid.globe, height), (column) => values[column]);
    const place = northUpPlace(WGS_84, [-180, 90], [180 / height, 180 / height]);
    return writeGeoTiff(pixels, 2 * height, height, place, { unit, description });
  }
  const [width, , height] = grid.size;
  const metres = trueScaleOf(spec).metresPerColumn;
  const place = spec.place ?? northUpPlace(null, [0, height * metres], [metres, metres]);
  return writeGeoTiff(inRows(grid, values), width, height, place, { unit, description });
}
