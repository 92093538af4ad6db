import { AIR, type Chunk } from './chunk';
import { decodeChunk, encodeChunk, type EncodedChunk } from './runs';

/** Of mixed chunks. 32 MB: all of the first world, or four rows of tiles across the largest. */
const MOST_OPEN = 1024;

/** Holds a world's chunks. Past a number of them, those that were opened longest ago are kept only folded. */
export class ChunkCache {
  /** Each chunk has one form at least. */
  private open: (Chunk | undefined)[];
  private encoded: (EncodedChunk | undefined)[];
  /** The mixed chunks that are open, oldest first. */
  private readonly opened = new Set<number>();

  constructor(
    count: number,
    private readonly mostOpen = MOST_OPEN,
  ) {
    this.open = new Array<Chunk | undefined>(count).fill(AIR);
    this.encoded = new Array<EncodedChunk | undefined>(count).fill(undefined);
  }

  get(index: number): Chunk {
    return this.open[index] ?? this.reopen(index);
  }

  /** Pass the folded form too where it is at hand, and it is not worked out again. */
  set(index: number, chunk: Chunk, encoded?: EncodedChunk): void {
    this.open[index] = chunk;
    this.encoded[index] = encoded;
    this.opened.delete(index);
    if (typeof chunk === 'number') return;
    this.opened.add(index);
    for (const oldest of this.opened) {
      if (this.opened.size <= this.mostOpen) break;
      this.close(oldest);
    }
  }

  /** Keeps only the folded form, until the chunk is next read. */
  close(index: number): void {
    if (!this.opened.delete(index)) return;
    this.encoded[index] ??= encodeChunk(this.get(index));
    this.open[index] = undefined;
  }

  /** Quick, and opens nothing. The function gives the chunk as it is now, however much later it is called. */
  pin(index: number): () => EncodedChunk {
    const encoded = this.encoded[index];
    if (encoded !== undefined) return () => encoded;
    const chunk = this.get(index);
    return () => encodeChunk(chunk);
  }

  /** Gives the chunks as they are now, whatever is set later. Chunks never change, so this copies and opens none. */
  freeze(): (index: number) => Chunk {
    const copy = new ChunkCache(0, this.mostOpen);
    [copy.open, copy.encoded] = [this.open.slice(), this.encoded.slice()];
    return (index) => copy.get(index);
  }

  private reopen(index: number): Chunk {
    const encoded = this.encoded[index];
    // There is no such chunk.
    if (encoded === undefined) return AIR;
    const chunk = decodeChunk(encoded);
    this.set(index, chunk, encoded);
    return chunk;
  }
}
