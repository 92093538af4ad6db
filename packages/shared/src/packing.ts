import { deflateSync, inflateSync } from 'fflate';
import { Packr } from 'msgpackr';

// Only plain msgpack is allowed. Records and structured clones would let a sender build cycles.
const packr = new Packr({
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

export function unpack(bytes: Uint8Array): unknown {
  return packr.unpack(bytes);
}

/**
 * Smaller values are not compressed. Compressing leaves 200 kB of garbage, which stalls a server when many
 * players edit.
 */
const WORTH_DEFLATING_BYTES = 768;

export function packDeflated(value: unknown): Uint8Array {
  return deflatePacked(packr.pack(value));
}

/** Compresses the result of `pack`. This is the slow half of `packDeflated`. */
export function deflatePacked(packed: Uint8Array): Uint8Array {
  return deflateSync(packed, { level: packed.length < WORTH_DEFLATING_BYTES ? 0 : 3 });
}

/** Use this only on bytes that a server wrote, because nothing bounds their inflated size. */
export function unpackDeflated(bytes: Uint8Array): unknown {
  return unpack(inflateSync(bytes));
}

/** Gives each value as its difference from the one before, which deflates to less. */
export function stepsOf(values: ArrayLike<number>): number[] {
  return Array.from(values, (value, i) => value - (i > 0 ? values[i - 1] : 0));
}

export function valuesOf(steps: number[]): Int32Array {
  let value = 0;
  return Int32Array.from(steps, (step) => (value += step));
}
