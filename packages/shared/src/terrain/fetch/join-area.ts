/** Gets the tiles of an area, and makes one GeoTIFF of them, which is then imported as any other file is. */
import type { Heightmap } from '../../formats/heightmap/heightmap';
import { readHeightmapPng } from '../../formats/heightmap/png';
import { placeOfTile, type WebTile } from '../../formats/heightmap/web-tile';
import { writeGeoTiff } from '../../formats/heightmap/write-tiff';
import { LIMITS } from '../../limits';
import { Refusal } from '../../refusal';
import { cropPlace } from '../../world/place';
import type { Area } from './area';

export async function joinArea(
  { tiles, left, top, side }: Area,
  getTile: (tile: WebTile) => Promise<Uint8Array>,
): Promise<Uint8Array<ArrayBuffer>> {
  const maps = await Promise.all(tiles.map(async (tile) => decodeTile(tile, await getTile(tile))));
  const pixels = maps[0].width;
  if (pixels > LIMITS.tilePixels || maps.some(({ width, height }) => width !== pixels || height !== pixels))
    throw new Refusal(`The tiles must be squares of one size, up to ${LIMITS.tilePixels} pixels a side.`);
  const [west, north, size] = [left, top, side].map((length) => Math.floor(length * pixels));
  if (size < 2) throw new Refusal('These tiles are too coarse for so small an area. Make it wider.');

  const values = new Float32Array(size * size);
  const [, firstX, firstY] = tiles[0];
  tiles.forEach(([, x, y], i) => {
    const [offsetX, offsetY] = [(x - firstX) * pixels - west, (y - firstY) * pixels - north];
    for (let row = Math.max(offsetY, 0); row < Math.min(offsetY + pixels, size); row++) {
      for (let column = Math.max(offsetX, 0); column < Math.min(offsetX + pixels, size); column++)
        values[row * size + column] = maps[i].values[(row - offsetY) * pixels + column - offsetX];
    }
  });
  return writeGeoTiff(values, size, size, cropPlace(placeOfTile(tiles[0], pixels), west, north), {
    unit: 'm',
  });
}

function decodeTile(tile: WebTile, bytes: Uint8Array): Heightmap {
  try {
    return readHeightmapPng(bytes, 'terrarium');
  } catch (cause) {
    if (!(cause instanceof Refusal)) throw cause;
    throw new Refusal(`Tile ${tile.join('/')} is not a Terrarium PNG. ${cause.message}`, { cause });
  }
}
