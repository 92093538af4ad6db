/** The other format called .vox, from Slab6 and Voxlap: three sizes, a byte for each cell, and 256 colours. */
import { checkModelSize } from '../../terrain/import/from-model';
import type { Vec3 } from '../../vector';
import { cellIndex, type Model } from '../../voxels/model';
import { PALETTE_SIZE } from '../../voxels/palette';
import { integerAt } from './chunks';

const HEADER_BYTES = 12;
const COLOR_BYTES = 256 * 3;

/**
 * Reads a Slab6 file. The format has no signature, so this returns null if the file's length does not fit its sizes.
 */
export function readSlab6(bytes: Uint8Array): Model | null {
  const [width, depth, height] = [0, 4, 8].map((at) => integerAt(bytes, at));
  const count = width * depth * height;
  if (Math.min(width, depth, height) < 1 || bytes.length !== HEADER_BYTES + count + COLOR_BYTES) return null;
  const size: Vec3 = [width, height, depth];
  checkModelSize(size);

  // The format's axes are east, south and down. Its air is 255, which wraps to 0 when 1 is added.
  const cells = new Uint8Array(count);
  for (let x = 0, at = HEADER_BYTES; x < width; x++) {
    for (let z = 0; z < depth; z++) {
      for (let y = height - 1; y >= 0; y--) cells[cellIndex(size, x, y, z)] = bytes[at++] + 1;
    }
  }

  // Channels have VGA's six bits, except from writers that use all eight.
  const channels = bytes.subarray(-COLOR_BYTES, -3);
  const full = channels.some((value) => value > 63) ? 255 : 63;
  const channel = (at: number): number => Math.round((channels[at] * 255) / full);
  const palette = Array.from(
    { length: PALETTE_SIZE },
    (_, i) => (channel(3 * i) << 16) | (channel(3 * i + 1) << 8) | channel(3 * i + 2),
  );
  return { size, cells, palette };
}
