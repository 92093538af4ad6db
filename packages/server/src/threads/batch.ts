/**
 * Socket messages as they cross between threads, in one buffer. It holds, in 32-bit words, the number of distinct
 * payloads, the number of messages, each payload's length, and each message's socket and payload. The payloads follow.
 */
const HEAD_WORDS = 2;

/** Collects messages in order. An array that is added many times, such as a frame, is stored once. */
export class Batch {
  private readonly payloads = new Map<Uint8Array, number>();
  /** Pairs of a socket's number and a payload's. */
  private messages: number[] = [];
  private payloadBytes = 0;

  get isEmpty(): boolean {
    return this.messages.length === 0;
  }

  /** The bytes must not change until the batch is taken. */
  add(socket: number, bytes: Uint8Array): void {
    let payload = this.payloads.get(bytes);
    if (payload === undefined) {
      this.payloads.set(bytes, (payload = this.payloads.size));
      this.payloadBytes += bytes.length;
    }
    this.messages.push(socket, payload);
  }

  /** Returns the messages in a buffer of their own, and starts again. */
  take(): Uint8Array {
    const { payloads, messages } = this;
    const wordCount = HEAD_WORDS + payloads.size + messages.length;
    let offset = 4 * wordCount;
    const packed = new Uint8Array(offset + this.payloadBytes);
    const words = new Uint32Array(packed.buffer, 0, wordCount);
    words.set([payloads.size, messages.length / 2]);
    words.set(messages, HEAD_WORDS + payloads.size);
    for (const [bytes, payload] of payloads) {
      words[HEAD_WORDS + payload] = bytes.length;
      packed.set(bytes, offset);
      offset += bytes.length;
    }
    payloads.clear();
    this.messages = [];
    this.payloadBytes = 0;
    return packed;
  }
}

/** Visits the messages in order. Those that were added as one array come as one array again. */
export function readBatch(packed: Uint8Array, visit: (socket: number, bytes: Uint8Array) => void): void {
  const [payloadCount, messageCount] = new Uint32Array(packed.buffer, 0, HEAD_WORDS);
  const words = new Uint32Array(packed.buffer, 4 * HEAD_WORDS, payloadCount + 2 * messageCount);
  const payloads: Uint8Array[] = [];
  let offset = words.byteOffset + words.byteLength;
  for (let i = 0; i < payloadCount; i++) payloads.push(packed.subarray(offset, (offset += words[i])));
  for (let i = payloadCount; i < words.length; i += 2) visit(words[i], payloads[words[i + 1]]);
}
