import { type Quads, type Vertices, verticesOf } from '@spillway/shared/meshing/quads';

/** The spare room that a chunk or a whole buffer is given once it is edited, as a share and in quads. */
const SPARE = { share: 0.25, chunk: 128, buffer: 4096 };

/** What brings a buffer of vertices up to date. All is counted in quads, and vertices that are 0 draw nothing. */
export interface Revision {
  /** The buffer starts afresh, and its one write is all of it. */
  isWhole: boolean;
  writes: [first: number, Vertices][];
  /** How much of it to draw. */
  used: number;
}

interface Slot {
  first: number;
  room: number;
}

/** Lays the chunks of a block out in one buffer, so that an edit rewrites only those that it touched. */
export class VertexLayout {
  /** By the packed point of each chunk. They take a quarter of the memory of their vertices. */
  readonly quads = new Map<number, Quads>();
  private readonly slots = new Map<number, Slot>();
  private used = 0;
  private room = 0;

  /** `scale` is the columns along the side of a cell. */
  constructor(private readonly scale: number) {}

  revise(chunks: readonly (readonly [origin: number, Quads])[]): Revision {
    for (const [origin, quads] of chunks) {
      if (quads.length > 0) this.quads.set(origin, quads);
      else this.quads.delete(origin);
    }
    // An empty layer has no buffer.
    if (this.quads.size === 0) return this.layAfresh(false);
    const isFirst = this.room === 0;
    const writes: Revision['writes'] = [];
    for (const [origin, quads] of chunks) {
      const count = quads.length / 2;
      let slot = this.slots.get(origin);
      if (count > (slot?.room ?? 0)) {
        const room = Math.ceil(count * (1 + SPARE.share)) + SPARE.chunk;
        if (this.used + room > this.room) return this.layAfresh(!isFirst);
        if (slot) writes.push([slot.first, verticesOf([], this.scale, slot.room)]);
        slot = this.append(origin, room);
      }
      if (slot) writes.push([slot.first, verticesOf([[origin, quads]], this.scale, slot.room)]);
    }
    return { isWhole: false, writes, used: this.used };
  }

  private layAfresh(withSpare: boolean): Revision {
    // The highest come first, as they hide the rest.
    const parts = [...this.quads].sort(([a], [b]) => b - a);
    this.slots.clear();
    this.used = 0;
    for (const [origin, quads] of parts) this.append(origin, quads.length / 2);
    this.room = withSpare ? Math.ceil(this.used * (1 + SPARE.share)) + SPARE.buffer : this.used;
    return { isWhole: true, writes: [[0, verticesOf(parts, this.scale, this.room)]], used: this.used };
  }

  private append(origin: number, room: number): Slot {
    const slot = { first: this.used, room };
    this.slots.set(origin, slot);
    this.used += room;
    return slot;
  }
}
