import { writePng } from './png';

const HALF_EQUATOR = 20_037_508.342789244;

/** Writes a Terrarium tile of a land whose heights are a function of Web Mercator's easting and northing. */
export function terrariumTile(
  [zoom, x, y]: readonly number[],
  heightAt: (easting: number, northing: number) => number,
  pixels: number,
): Uint8Array {
  const metresOf = (tile: number, pixel: number) =>
    HALF_EQUATOR * ((2 * (tile + (pixel + 0.5) / pixels)) / (1 << zoom) - 1);
  return writePng({
    width: pixels,
    height: pixels,
    depth: 8,
    pixel(column, row) {
      const value = Math.round(256 * (32_768 + heightAt(metresOf(x, column), -metresOf(y, row))));
      return [value >> 16, (value >> 8) & 255, value & 255];
    },
  });
}
