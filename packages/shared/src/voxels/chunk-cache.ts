import { AIR, type Chunk } from './chunk';
import { decodeChunk, encodeChunk, type EncodedChunk } from './runs';

/** How many mixed chunks stay decoded. That is 32 MB: all of the first world, or four rows of tiles of the largest. */
export const MAX_DECODED = 1024;

/** About how much memory an array takes in JavaScript, beside its items. */
const ARRAY_BYTES = 256;

export function bytesOfChunk(chunk?: Chunk): number {
  return typeof chunk === 'object' ? ARRAY_BYTES + chunk.length : 0;
}

/**
 * Holds a world's chunks. Past a limit, those that were decoded longest ago are kept only encoded. A read does not
 * count as a use, so that it stays one array lookup: edits and picking read a chunk for every voxel.
 */
export class ChunkCache {
  /** How many chunks have been decoded in all, which is a measure of work. */
  decodeCount = 0;
  /** The memory of the chunks that are held encoded. It grows with how intricate the world is. */
  encodedBytes = 0;
  /** Each chunk is in at least one of these two arrays. */
  private decoded: (Chunk | undefined)[];
  private encoded: (EncodedChunk | undefined)[];
  /** The mixed chunks that are decoded, oldest first. */
  private readonly evictionOrder = new Set<number>();

  constructor(
    count: number,
    private readonly maxDecoded = MAX_DECODED,
  ) {
    this.decoded = new Array<Chunk | undefined>(count).fill(AIR);
    this.encoded = new Array<EncodedChunk | undefined>(count).fill(undefined);
  }

  /** The memory of the chunks, in both forms. A chunk that runs would not shrink is one array for both. */
  get bytes(): number {
    return this.encoded.reduce<number>((sum, encoded, index) => {
      const decoded = this.decoded[index];
      return sum + bytesOfChunk(encoded) + (decoded === encoded ? 0 : bytesOfChunk(decoded));
    }, 0);
  }

  get(index: number): Chunk {
    return this.decoded[index] ?? this.decode(index);
  }

  /** Stores a chunk. Pass its encoded form too where that is known, which saves encoding it again. */
  set(index: number, chunk: Chunk, encoded?: EncodedChunk): void {
    this.decoded[index] = chunk;
    this.setEncoded(index, encoded);
    this.evictionOrder.delete(index);
    if (typeof chunk === 'number') return;
    this.evictionOrder.add(index);
    for (const oldest of this.evictionOrder) {
      if (this.evictionOrder.size <= this.maxDecoded) break;
      this.evict(oldest);
    }
  }

  /** Keeps only the encoded form, until the chunk is next read. */
  evict(index: number): void {
    if (!this.evictionOrder.delete(index)) return;
    this.setEncoded(index, this.encoded[index] ?? encodeChunk(this.get(index)));
    this.decoded[index] = undefined;
  }

  /** Returns a function that gives the chunk as it is now, encoded, however late it is called. It decodes nothing. */
  snapshot(index: number): () => EncodedChunk {
    const encoded = this.encoded[index];
    if (encoded !== undefined) return () => encoded;
    const chunk = this.get(index);
    return () => encodeChunk(chunk);
  }

  /** Gives the chunks as they are now, whatever is set later. Chunks never change, so this copies and decodes none. */
  freeze(): (index: number) => Chunk {
    const copy = new ChunkCache(0, this.maxDecoded);
    [copy.decoded, copy.encoded] = [this.decoded.slice(), this.encoded.slice()];
    return (index) => copy.get(index);
  }

  private setEncoded(index: number, encoded?: EncodedChunk): void {
    this.encodedBytes += bytesOfChunk(encoded) - bytesOfChunk(this.encoded[index]);
    this.encoded[index] = encoded;
  }

  private decode(index: number): Chunk {
    const encoded = this.encoded[index];
    // There is no such chunk.
    if (encoded === undefined) return AIR;
    const chunk = decodeChunk(encoded);
    this.decodeCount++;
    this.set(index, chunk, encoded);
    return chunk;
  }
}
