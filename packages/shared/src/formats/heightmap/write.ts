import { encode } from 'fast-png';
import { Refusal } from '../../refusal';
import { bedSpanOf } from '../../sand/layer';
import { floorOf } from '../../water/slots';
import { ONE } from '../../water/units';
import type { World } from '../../world/world';
import { columnsOfMap } from './equirectangular';

const WHITE = 65535;

/**
 * Writes a 16-bit grey PNG of each column's highest ground or sand, with black for the world's floor and white for its top. A
 * planet's is equirectangular, with a pixel for each column of the equator.
 */
export function writeHeightmap(world: World): Uint8Array {
  const { grid } = world;
  const { globe, size } = grid;
  const [width, layers, height] = globe ? [4 * globe.side, size[1], 2 * globe.side] : size;
  const columns = globe && columnsOfMap(globe, height);
  const data = new Uint16Array(width * height).map((_, i) => {
    const skyBasin = columns?.[i] ?? grid.columnAt(i % width, Math.floor(i / width));
    return Math.round(Math.min(1, floorOf(bedSpanOf(world, skyBasin)) / ONE / layers) * WHITE);
  });
  if (data.every((value) => value === 0))
    throw new Refusal('This world is empty, so there is nothing to export.');
  return encode({ width, height, data, depth: 16, channels: 1 });
}
