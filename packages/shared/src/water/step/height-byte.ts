/**
 * h_to in one byte: a sign, a 4-bit exponent and a 3-bit mantissa. It is 4/65536 voxel fine near zero, where
 * water has to come to rest, and reaches 15 voxels.
 * Twins: `shaders/water/height-byte.wgsl`, `wasm/height-byte.ts`.
 */

const SIGN = 0x80;

const HEIGHTS = Int32Array.from({ length: 256 }, (_, byte) => {
  const [exponent, mantissa] = [(byte >> 3) & 15, byte & 7];
  const magnitude = exponent === 0 ? 4 * mantissa : (8 + mantissa) << (exponent + 1);
  return byte & SIGN ? -magnitude : magnitude;
});

/** h_to: a difference in height, with the precision that its byte has. */
export function roundHeight(height: number): number {
  return decodeHeight(encodeHeight(height));
}

/** Returns the nearest byte, with ties away from zero, so that a link reads the same from both ends. */
export function encodeHeight(height: number): number {
  const magnitude = Math.abs(height);
  const shift = Math.max(2, 28 - Math.clz32(magnitude));
  // A mantissa that rounds up to 16 carries into the exponent by itself.
  const code = Math.min(127, (shift - 2) * 8 + ((magnitude + (1 << (shift - 1))) >> shift));
  return height < 0 && code > 0 ? code | SIGN : code;
}

export function decodeHeight(byte: number): number {
  return HEIGHTS[byte];
}
