import { deflateSync, inflateSync } from 'fflate';
import { Packr } from 'msgpackr';

/** The types of msgpackr itself name Node's `Buffer`, which this package does not know. */
interface Packer {
  pack(value: unknown): Uint8Array;
  unpack(bytes: Uint8Array): unknown;
}

// Only plain msgpack is allowed. Records and structured clones would let a sender build cycles.
const packr: Packer = new Packr({
  useRecords: false,
  structuredClone: false,
  mapsAsObjects: true,
  int64AsType: 'number',
  copyBuffers: true,
});

export function pack(value: unknown): Uint8Array {
  // msgpackr returns a view into a large shared buffer, which anything that kept the view would keep alive.
  return new Uint8Array(packr.pack(value));
}

/** Does what `pack` does with no copy, for a message that is sent and not kept. */
export function packTransient(value: unknown): Uint8Array {
  const packed = packr.pack(value);
  return new Uint8Array(packed.buffer, packed.byteOffset, packed.length);
}

export function unpack(bytes: Uint8Array): unknown {
  return packr.unpack(bytes);
}

/** Raw deflate. Codecs write different bytes for the same data, and each reads those of any other. */
export interface Codec {
  deflate(bytes: Uint8Array): Uint8Array;
  /** The result may be overwritten by the next call. */
  inflate(bytes: Uint8Array): Uint8Array;
}

/** Holds all but the most intricate tile. Without it, every call would leave some 400 kB of garbage. */
const scratch = new Uint8Array(1024 * 1024);

/** Returns null for data that does not fit. That is either cut short, or throws in a block that is not compressed. */
function inflateIntoScratch(bytes: Uint8Array): Uint8Array | null {
  try {
    const inflated = inflateSync(bytes, { out: scratch });
    return inflated.length < scratch.length ? inflated : null;
  } catch {
    return null;
  }
}

export const JAVASCRIPT_CODEC: Codec = {
  deflate: (bytes) => deflateSync(bytes, { level: 3 }),
  inflate: (bytes) => inflateIntoScratch(bytes) ?? inflateSync(bytes),
};

let codec = JAVASCRIPT_CODEC;

/** Gives this thread another codec. It changes no result, as nothing hashes or compares deflated bytes. */
export function setCodec(other: Codec): void {
  codec = other;
}

/**
 * Smaller values are not compressed. Compressing first sets up 200 kB of tables, which stalls a server when many
 * players edit.
 */
const WORTH_DEFLATING_BYTES = 768;

export function packDeflated(value: unknown): Uint8Array {
  return deflatePacked(packr.pack(value));
}

/** Compresses the result of `pack`. This is the slow half of `packDeflated`. */
export function deflatePacked(packed: Uint8Array): Uint8Array {
  return packed.length < WORTH_DEFLATING_BYTES ? deflateSync(packed, { level: 0 }) : codec.deflate(packed);
}

/** Use this only on bytes that a server wrote, because nothing bounds their inflated size. */
export function unpackDeflated(bytes: Uint8Array): unknown {
  return unpack(codec.inflate(bytes));
}

/** Gives each value as its difference from the one before, which deflates to less. */
export function stepsOf(values: ArrayLike<number>): number[] {
  const steps = new Array<number>(values.length);
  for (let i = 0; i < values.length; i++) steps[i] = values[i] - (i > 0 ? values[i - 1] : 0);
  return steps;
}

export function valuesOf(steps: readonly number[]): Int32Array {
  const values = new Int32Array(steps.length);
  for (let i = 0, value = 0; i < steps.length; i++) values[i] = value += steps[i];
  return values;
}
