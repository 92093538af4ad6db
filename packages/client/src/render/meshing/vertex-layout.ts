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

interface Slot {
  first: number;
  capacity: number;
}

/** Lays out the chunks of a block in one buffer, so that an edit rewrites only the chunks that it touched. */
export class VertexLayout {
  /** Each chunk's quads, keyed by its packed origin. Quads take a quarter of the memory of their vertices. */
  readonly quads = new Map<number, Quads>();
  private readonly slots = new Map<number, Slot>();
  private used = 0;
  private capacity = 0;

  /** `scale` is the number of columns along the side of a cell. */
  constructor(private readonly scale: number) {}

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
      const count = quads.length / 2;
      let slot = this.slots.get(origin);
      if (count > (slot?.capacity ?? 0)) {
        const capacity = Math.ceil(count * (1 + SPARE.share)) + SPARE.chunk;
        if (this.used + capacity > this.capacity) return this.rebuild(!isFirst);
        if (slot) writes.push([slot.first, verticesOf([], this.scale, slot.capacity)]);
        slot = this.append(origin, capacity);
      }
      if (slot) writes.push([slot.first, verticesOf([[origin, quads]], this.scale, slot.capacity)]);
    }
    return { isWhole: false, writes, used: this.used };
  }

  private rebuild(withSpare: boolean): Revision {
    // The highest chunks are drawn first, because they hide the rest.
    const parts = [...this.quads].sort(([a], [b]) => b - a);
    this.slots.clear();
    this.used = 0;
    for (const [origin, quads] of parts) this.append(origin, quads.length / 2);
    this.capacity = withSpare ? Math.ceil(this.used * (1 + SPARE.share)) + SPARE.buffer : this.used;
    return { isWhole: true, writes: [[0, verticesOf(parts, this.scale, this.capacity)]], used: this.used };
  }

  private append(origin: number, capacity: number): Slot {
    const slot = { first: this.used, capacity };
    this.slots.set(origin, slot);
    this.used += capacity;
    return slot;
  }
}
