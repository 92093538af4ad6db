/** TIFF's methods of compression. None of them allocates more than its caller allows, whatever the data says. */
import { Unzlib } from 'fflate';
import { Refusal } from '../../../refusal';

/** Unpacks a block that should come to `size` bytes. The result is a new array, and may be shorter or a little longer. */
export type Decompress = (packed: Uint8Array, size: number) => Uint8Array | Promise<Uint8Array>;

export const [UNCOMPRESSED, LERC] = [1, 34887];

/** The methods, by the value of the Compression tag. */
export const DECOMPRESSORS: Partial<Record<number, Decompress>> = {
  [UNCOMPRESSED]: (packed, size) => new Uint8Array(packed.subarray(0, size)),
  5: decodeLzw,
  8: inflate,
  32773: decodePackBits,
  32946: inflate,
  50000: decodeZstandard,
};

/** Some writers pad a block, so it may unpack to this many times its size. */
const SLACK = 2;

export function tooMuchData(): Refusal {
  return new Refusal('This TIFF unpacks to far more than the pixels that it declares.');
}

/** Deflate packs at most 1,032 to one, so a slice comes to 17 MB at worst. */
const SLICE_BYTES = 16 * 1024;

export function inflate(packed: Uint8Array, size: number): Uint8Array {
  const out = new Uint8Array(SLACK * size);
  let length = 0;
  const stream = new Unzlib((chunk) => {
    if (length + chunk.length > out.length) throw tooMuchData();
    out.set(chunk, length);
    length += chunk.length;
  });
  for (let at = 0; at < packed.length; at += SLICE_BYTES) {
    stream.push(packed.subarray(at, at + SLICE_BYTES), at + SLICE_BYTES >= packed.length);
  }
  return out.subarray(0, length);
}

export async function decodeZstandard(packed: Uint8Array, size: number): Promise<Uint8Array> {
  const decoder = new (await import('zstddec')).ZSTDDecoder();
  await decoder.init();
  // For bad or excess data the decoder returns nothing, which the caller finds too short.
  return decoder.decode(packed, SLACK * size);
}

const [CLEAR, END, FIRST_FREE, CODES] = [256, 257, 258, 4096];

/** An entry of LZW's table is a string that was already written and one more byte, so it is kept as a range of the output. */
function decodeLzw(packed: Uint8Array, size: number): Uint8Array {
  const out = new Uint8Array(SLACK * size);
  const [starts, lengths] = [new Int32Array(CODES), new Int32Array(CODES)];
  let [length, free] = [0, FIRST_FREE];
  for (let bit = 0; ;) {
    const width = Math.min(32 - Math.clz32(free), 12);
    if (bit + width > packed.length * 8) break;
    const at = bit >>> 3;
    const window = (packed[at] << 16) | (packed[at + 1] << 8) | packed[at + 2];
    const code = (window >> (24 - (bit & 7) - width)) & ((1 << width) - 1);
    bit += width;
    if (code === END) break;
    if (code === CLEAR) {
      free = FIRST_FREE;
      continue;
    }
    if (code >= free) throw new Error('its compressed data makes no sense');
    const count = code < CLEAR ? 1 : lengths[code];
    if (length + count > out.length) throw tooMuchData();
    if (code < CLEAR) out[length] = code;
    else for (let i = 0, from = starts[code]; i < count; i++) out[length + i] = out[from + i];
    if (free < CODES) {
      starts[free] = length;
      lengths[free++] = count + 1;
    }
    length += count;
  }
  return out.subarray(0, length);
}

function decodePackBits(packed: Uint8Array, size: number): Uint8Array {
  const out = new Uint8Array(SLACK * size);
  let length = 0;
  for (let at = 0; at < packed.length;) {
    const header = packed[at++];
    if (header === 128) continue;
    const isRun = header > 128;
    const count = isRun ? 257 - header : header + 1;
    const end = at + (isRun ? 1 : count);
    if (end > packed.length) break;
    if (length + count > out.length) throw tooMuchData();
    if (isRun) out.fill(packed[at], length, length + count);
    else out.set(packed.subarray(at, end), length);
    length += count;
    at = end;
  }
  return out.subarray(0, length);
}
