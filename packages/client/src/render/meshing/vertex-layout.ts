import { BED_QUAD_WORDS, bedVerticesOf } from '@spillway/shared/meshing/bed-quads';
import { type Quads, type Vertices, verticesOf } from '@spillway/shared/meshing/quads';

/** The spare room for a chunk or a whole buffer that has been edited: a fraction of its size, plus some quads. */
const SPARE = { share: 0.25, chunk: 128, buffer: 4096 };

/** An update to a vertex buffer. Everything is counted in quads, and vertices that are 0 draw nothing. */
export interface Revision {
  /** Whether the buffer is replaced. There is then one write, which holds all of it. */
  isWhole: boolean;
  writes: [first: number, Vertices][];
  /** How many quads of the buffer to draw. */
  used: number;
}

/** How the quads of a layer are stored, and turned into vertices. */
interface QuadFormat {
  wordsPerQuad: number;
  toVertices(parts: readonly (readonly [origin: number, Quads])[], capacity: number): Vertices;
}

/** `scale` is the number of columns along the side of a cell. */
export function voxelFormat(scale: number): QuadFormat {
  return { wordsPerQuad: 2, toVertices: (parts, capacity) => verticesOf(parts, scale, capacity) };
}

export const BED_FORMAT: QuadFormat = { wordsPerQuad: BED_QUAD_WORDS, toVertices: bedVerticesOf };

interface Slot {
  first: number;
  capacity: number;
}

/** Lays out the chunks of a block in one buffer, so that an edit rewrites only the chunks that it touched. */
export class VertexLayout {
  /** Each chunk's quads, keyed by its packed origin. */
  readonly quads = new Map<number, Quads>();
  private readonly slots = new Map<number, Slot>();
  private used = 0;
  private capacity = 0;

  constructor(private readonly format: QuadFormat) {}

  revise(chunks: readonly (readonly [origin: number, Quads])[]): Revision {
    for (const [origin, quads] of chunks) {
      if (quads.length > 0) this.quads.set(origin, quads);
      else this.quads.delete(origin);
    }
    // An empty layer has no buffer.
    if (this.quads.size === 0) return this.rebuild(false);
    const isFirst = this.capacity === 0;
    const writes: Revision['writes'] = [];
    for (const [origin, quads] of chunks) {
      const count = quads.length / this.format.wordsPerQuad;
      let slot = this.slots.get(origin);
      if (count > (slot?.capacity ?? 0)) {
        const capacity = Math.ceil(count * (1 + SPARE.share)) + SPARE.chunk;
        if (this.used + capacity > this.capacity) return this.rebuild(!isFirst);
        if (slot) writes.push([slot.first, this.format.toVertices([], slot.capacity)]);
        slot = this.append(origin, capacity);
      }
      if (slot) writes.push([slot.first, this.format.toVertices([[origin, quads]], slot.capacity)]);
    }
    return { isWhole: false, writes, used: this.used };
  }

  private rebuild(withSpare: boolean): Revision {
    // The highest chunks are drawn first, because they hide the rest.
    const parts = [...this.quads].sort(([a], [b]) => b - a);
    this.slots.clear();
    this.used = 0;
    for (const [origin, quads] of parts) this.append(origin, quads.length / this.format.wordsPerQuad);
    this.capacity = withSpare ? Math.ceil(this.used * (1 + SPARE.share)) + SPARE.buffer : this.used;
    return { isWhole: true, writes: [[0, this.format.toVertices(parts, this.capacity)]], used: this.used };
  }

  private append(origin: number, capacity: number): Slot {
    const slot = { first: this.used, capacity };
    this.slots.set(origin, slot);
    this.used += capacity;
    return slot;
  }
}
