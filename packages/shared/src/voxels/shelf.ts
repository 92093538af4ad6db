import { AIR, type Chunk } from './chunk';
import { fold, type Folded, unfold } from './runs';

/** Of mixed chunks. 32 MB: all of the first world, or four rows of tiles across the largest. */
const MOST_OPEN = 1024;

/** Holds a world's chunks. Past a number of them, those that were opened longest ago are kept only folded. */
export class Shelf {
  /** Each chunk has one form at least. */
  private open: (Chunk | undefined)[];
  private folded: (Folded | undefined)[];
  /** The mixed chunks that are open, oldest first. */
  private readonly opened = new Set<number>();

  constructor(
    count: number,
    private readonly mostOpen = MOST_OPEN,
  ) {
    this.open = new Array<Chunk | undefined>(count).fill(AIR);
    this.folded = new Array<Folded | undefined>(count).fill(undefined);
  }

  get(index: number): Chunk {
    return this.open[index] ?? this.reopen(index);
  }

  /** Pass the folded form too where it is at hand, and it is not worked out again. */
  set(index: number, chunk: Chunk, folded?: Folded): void {
    this.open[index] = chunk;
    this.folded[index] = folded;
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
    this.folded[index] ??= fold(this.get(index));
    this.open[index] = undefined;
  }

  /** Quick, and opens nothing. The function gives the chunk as it is now, however much later it is called. */
  pin(index: number): () => Folded {
    const folded = this.folded[index];
    if (folded !== undefined) return () => folded;
    const chunk = this.get(index);
    return () => fold(chunk);
  }

  /** Gives the chunks as they are now, whatever is set later. Chunks never change, so this copies and opens none. */
  freeze(): (index: number) => Chunk {
    const copy = new Shelf(0, this.mostOpen);
    [copy.open, copy.folded] = [this.open.slice(), this.folded.slice()];
    return (index) => copy.get(index);
  }

  private reopen(index: number): Chunk {
    const folded = this.folded[index];
    // There is no such chunk.
    if (folded === undefined) return AIR;
    const chunk = unfold(folded);
    this.set(index, chunk, folded);
    return chunk;
  }
}
