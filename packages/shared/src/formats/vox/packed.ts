/** Teardown's TDCZ chunk, which stands in place of XYZI: three sizes, and a zlib stream of a colour index for each cell. */
import { Unzlib } from 'fflate';
import { LIMITS } from '../../limits';
import { formatCount, Refusal } from '../../refusal';
import { SLICE_BYTES } from '../inflated-length';
import { damagedVox, type VoxChunk } from './chunks';

/** A voxel's coordinates are bytes. */
const MAX_SIDE = 256;

/** Unpacks the models of one file, which share the limits. */
export class PackedModels {
  private cells = 0;
  private voxels = 0;

  /** Returns the voxels as XYZI holds them. */
  read(chunk: VoxChunk): Uint8Array {
    const size = [chunk.integer(), chunk.integer(), chunk.integer()];
    if (size.some((side) => side < 0 || side > MAX_SIDE)) {
      throw new Refusal(
        `This .vox file has a packed model of ${size.join(' × ')} voxels; the limit is ${MAX_SIDE} each way.`,
      );
    }
    const [width, depth, height] = size;
    checkCount((this.cells += width * depth * height), LIMITS.decodedBytes, 'cells');
    const cells = inflate(chunk.bytes(chunk.bytesLeft), width * depth * height);
    const count = cells.reduce((sum, index) => sum + Math.sign(index), 0);
    checkCount((this.voxels += count), LIMITS.voxVoxels, 'voxels');

    const voxels = new Uint8Array(4 * count);
    for (let i = 0, at = 0; i < cells.length; i++) {
      if (cells[i] === 0) continue;
      voxels[at++] = i % width;
      voxels[at++] = Math.floor(i / width) % depth;
      voxels[at++] = Math.floor(i / (width * depth));
      voxels[at++] = cells[i];
    }
    return voxels;
  }
}

function checkCount(count: number, limit: number, what: string): void {
  if (count > limit)
    throw new Refusal(`This .vox file unpacks to over ${formatCount(limit)} ${what}, which is the limit.`);
}

/** Some writers flush the stream and never end it, so it is read only until it has given every cell. */
function inflate(packed: Uint8Array, length: number): Uint8Array {
  const cells = new Uint8Array(length);
  let filled = 0;
  const stream = new Unzlib((part) => {
    const used = part.subarray(0, length - filled);
    cells.set(used, filled);
    filled += used.length;
  });
  try {
    for (let at = 0; at < packed.length && filled < length; at += SLICE_BYTES) {
      stream.push(packed.subarray(at, at + SLICE_BYTES));
    }
  } catch (error) {
    throw damagedVox(`a packed model does not unpack (${(error as Error).message})`);
  }
  if (filled < length) throw damagedVox('a packed model ends too soon');
  return cells;
}
