import { LIMITS } from '@spillway/shared/limits';

const PIECE_BYTES = 256 * 1024;

/** Holds exports until they are read. When memory is short the oldest is cut off, as with uploads. */
export class Downloads {
  private heldBytes = 0;
  /**
   * The downloads in progress, oldest first. Nothing else may refer to their bytes, or cutting one off would free
   * nothing.
   */
  private readonly sending = new Map<object, { bytes: Uint8Array; sent: number }>();

  constructor(private readonly maxBytes: number = LIMITS.downloadBytes) {}

  send(bytes: Uint8Array): ReadableStream<Uint8Array> {
    for (const oldest of this.sending.keys()) {
      if (this.heldBytes + bytes.length <= this.maxBytes) break;
      this.release(oldest);
    }
    const ticket = {};
    this.sending.set(ticket, { bytes, sent: 0 });
    this.heldBytes += bytes.length;
    return this.streamOf(ticket);
  }

  private streamOf(ticket: object): ReadableStream<Uint8Array> {
    return new ReadableStream({
      pull: (stream) => {
        const download = this.sending.get(ticket);
        if (!download) return stream.error(new Error('An export was read too slowly, and was cut off.'));
        // The piece is copied, since a view that waits in a socket would keep the whole file alive.
        stream.enqueue(
          new Uint8Array(download.bytes.subarray(download.sent, (download.sent += PIECE_BYTES))),
        );
        if (download.sent < download.bytes.length) return;
        this.release(ticket);
        stream.close();
      },
      cancel: () => this.release(ticket),
    });
  }

  private release(ticket: object): void {
    this.heldBytes -= this.sending.get(ticket)?.bytes.length ?? 0;
    this.sending.delete(ticket);
  }
}
