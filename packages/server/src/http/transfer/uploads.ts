import { LIMITS } from '@spillway/shared/limits';
import { Busy } from '../../busy';
import { type BodyLimits, receive } from './body';

/** Chunks are copied into pieces of this size, so a file sent a byte at a time costs no more than any other. */
export const PIECE_BYTES = 64 * 1024;

type Limits = Record<'fileBytes' | 'uploadBytes', number> & { bodySeconds: BodyLimits['seconds'] };

interface Upload {
  pieces: Uint8Array[];
  heldBytes: number;
  stop: AbortController;
}

/** Holds uploads from their first byte to the end of their job. Each is charged the bytes received, not those declared. */
export class Uploads {
  private heldBytes = 0;
  /** The uploads that are still arriving, oldest first. */
  private readonly arriving = new Set<Upload>();

  constructor(private readonly limits: Limits = LIMITS) {}

  async hold<Result>(request: Request, use: (pieces: Uint8Array[]) => Promise<Result>): Promise<Result> {
    const upload: Upload = { pieces: [], heldBytes: 0, stop: new AbortController() };
    try {
      await this.read(request, upload);
      return await use(upload.pieces);
    } finally {
      this.release(upload);
    }
  }

  private async read(request: Request, upload: Upload): Promise<void> {
    const { fileBytes, bodySeconds } = this.limits;
    const tooLarge = `This file is over the limit of ${fileBytes / (1024 * 1024)} MB.`;
    const { pieces } = upload;
    let filled = PIECE_BYTES;
    const take = (chunk: Uint8Array): void => {
      while (chunk.length > 0) {
        if (filled === PIECE_BYTES) {
          this.addPiece(upload);
          filled = 0;
        }
        const part = chunk.subarray(0, PIECE_BYTES - filled);
        pieces.at(-1)!.set(part, filled);
        filled += part.length;
        chunk = chunk.subarray(part.length);
      }
    };
    this.arriving.add(upload);
    await receive(request, { bytes: fileBytes, tooLarge, seconds: bodySeconds }, take, upload.stop);
    upload.stop.signal.throwIfAborted();
    this.arriving.delete(upload);
    if (filled < PIECE_BYTES) pieces.push(pieces.pop()!.subarray(0, filled));
  }

  /** When memory is short, the oldest upload is aborted, so a slow one cannot keep others out. */
  private addPiece(upload: Upload): void {
    for (const oldest of this.arriving) {
      if (this.heldBytes + PIECE_BYTES <= this.limits.uploadBytes) break;
      if (oldest.heldBytes === 0 && oldest !== upload) continue;
      oldest.stop.abort(new Busy('The server holds too many uploads. Send the file again in a moment.'));
      this.release(oldest);
      upload.stop.signal.throwIfAborted();
    }
    upload.pieces.push(new Uint8Array(PIECE_BYTES));
    upload.heldBytes += PIECE_BYTES;
    this.heldBytes += PIECE_BYTES;
  }

  private release(upload: Upload): void {
    this.arriving.delete(upload);
    this.heldBytes -= upload.heldBytes;
    upload.heldBytes = 0;
    upload.pieces.length = 0;
  }
}
