/** Lends buffers out again. A new one of a megabyte costs more in page faults than it does to fill. */
export class BufferPool {
  /** The spare buffers, from the smallest up. */
  private buffers: ArrayBuffer[] = [];

  /** Replaces the pool's buffers, so those that found no use are freed. */
  refill(buffers: readonly ArrayBuffer[]): void {
    this.buffers = buffers.toSorted((a, b) => a.byteLength - b.byteLength);
  }

  /** Returns a buffer of at least this size. It may hold old data. */
  take(bytes: number): ArrayBuffer {
    const at = this.buffers.findIndex(({ byteLength }) => byteLength >= bytes);
    return at < 0 ? new ArrayBuffer(bytes) : this.buffers.splice(at, 1)[0];
  }
}
