/**
 * h_to in one byte: a sign, a 4-bit exponent and a 3-bit mantissa. It is 4/65536 voxel fine near zero, where
 * water has to come to rest, and reaches 15 voxels. Twin: `shaders/lib/link.wgsl`.
 */

const SIGN = 0x80;

/** The nearest byte, ties away from zero, so that a link reads the same from both ends. */
export function encodeHeight(height: number): number {
  const magnitude = Math.abs(height);
  const shift = Math.max(2, 28 - Math.clz32(magnitude));
  // A mantissa that rounds up to 16 carries into the exponent by itself.
  const code = Math.min(127, (shift - 2) * 8 + ((magnitude + (1 << (shift - 1))) >> shift));
  return height < 0 && code > 0 ? code | SIGN : code;
}

export function decodeHeight(byte: number): number {
  return scaleHeight(byte, 256);
}

/** factor × h_to / 256, toward zero. Taken whole the product would overflow, so the shift comes last. */
export function scaleHeight(byte: number, factor: number): number {
  const exponent = (byte >> 3) & 15;
  const mantissa = exponent === 0 ? byte & 7 : 8 + (byte & 7);
  const magnitude = (factor * mantissa * 256) >> (15 - Math.max(exponent, 1));
  return byte & SIGN ? 0 - magnitude : magnitude;
}
