import { deflateSync, inflateSync } from 'fflate';
import { Packr } from 'msgpackr';

// Plain msgpack only: records and structured clones would let a sender build cycles.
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

/** Each deflation leaves 200 kB of tables behind. Under a crowd's dabs, collecting those stalls a server. */
const WORTH_DEFLATING_BYTES = 768;

export function packDeflated(value: unknown): Uint8Array {
  return deflatePacked(packr.pack(value));
}

/** The slow half of `packSmall`, for what `pack` gave. */
export function deflatePacked(packed: Uint8Array): Uint8Array {
  return deflateSync(packed, { level: packed.length < WORTH_DEFLATING_BYTES ? 0 : 3 });
}

/** Only for bytes that a server wrote: nothing bounds their inflated size. */
export function unpackDeflated(bytes: Uint8Array): unknown {
  return unpack(inflateSync(bytes));
}
