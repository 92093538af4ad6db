/**
 * Turns the unpacked bytes of a strip or tile into numbers: byte order, predictors and the types of sample. Like the
 * rest of Spillway, it takes the machine to be little-endian.
 */

export type Samples = ArrayLike<number>;

/** The values of the SampleFormat tag. */
export const [UNSIGNED, SIGNED, FLOAT] = [1, 2, 3];
/** The values of the Predictor tag. */
export const [NO_PREDICTOR, HORIZONTAL, FLOATING_POINT] = [1, 2, 3];

export interface BlockShape {
  width: number;
  height: number;
  /** How many of its rows lie in the image. */
  rows: number;
  /** How many samples of each pixel it holds. */
  channels: number;
  bits: number;
  format: number;
  predictor: number;
  littleEndian: boolean;
}

type Convert = (buffer: ArrayBuffer, count: number) => Samples;

/** The types that are whole bytes, by format and then by bits. */
const CONVERTERS: Partial<Record<number, Partial<Record<number, Convert>>>> = {
  [UNSIGNED]: {
    8: (buffer, count) => new Uint8Array(buffer, 0, count),
    16: (buffer, count) => new Uint16Array(buffer, 0, count),
    32: (buffer, count) => new Uint32Array(buffer, 0, count),
    64: (buffer, count) => Float64Array.from(new BigUint64Array(buffer, 0, count), Number),
  },
  [SIGNED]: {
    8: (buffer, count) => new Int8Array(buffer, 0, count),
    16: (buffer, count) => new Int16Array(buffer, 0, count),
    32: (buffer, count) => new Int32Array(buffer, 0, count),
    64: (buffer, count) => Float64Array.from(new BigInt64Array(buffer, 0, count), Number),
  },
  [FLOAT]: {
    16: (buffer, count) => Float32Array.from(new Uint16Array(buffer, 0, count), halfFloat),
    32: (buffer, count) => new Float32Array(buffer, 0, count),
    64: (buffer, count) => new Float64Array(buffer, 0, count),
  },
};

export function isReadableType(format: number, bits: number): boolean {
  return (
    CONVERTERS[format]?.[bits] !== undefined || (format === UNSIGNED && bits > 0 && bits < 32 && bits % 8 > 0)
  );
}

export function rowBytesOf({
  width,
  channels,
  bits,
}: Pick<BlockShape, 'width' | 'channels' | 'bits'>): number {
  return Math.ceil((width * channels * bits) / 8);
}

/** `bytes` begins at the start of its buffer, and is changed. */
export function samplesOf(bytes: Uint8Array, shape: BlockShape): Samples {
  const { width, rows, channels, bits, format, predictor, littleEndian } = shape;
  const [rowBytes, size] = [rowBytesOf(shape), bits / 8];
  if (bytes.length < rows * rowBytes) throw new Error('a block is too short');
  const convert = CONVERTERS[format]?.[bits];
  if (!convert) return unpackBits(bytes, shape);
  for (let at = 0; at < rows * rowBytes; at += rowBytes) {
    const row = bytes.subarray(at, at + rowBytes);
    if (predictor === FLOATING_POINT) {
      addDifferences(row, 1, channels);
      interleavePlanes(row, size);
    } else {
      if (!littleEndian) for (let i = 0; i < rowBytes; i += size) reverse(row, i, size);
      if (predictor === HORIZONTAL) addDifferences(row, size, channels);
    }
  }
  return convert(bytes.buffer as ArrayBuffer, width * rows * channels);
}

function reverse(bytes: Uint8Array, start: number, count: number): void {
  for (let low = start, high = start + count - 1; low < high; low++, high--) {
    const byte = bytes[low];
    bytes[low] = bytes[high];
    bytes[high] = byte;
  }
}

/** Adds to each integer of `size` bytes the one a pixel before it. Floats are summed as integers too. */
function addDifferences(row: Uint8Array, size: number, channels: number): void {
  const pixelBytes = size * channels;
  for (let at = pixelBytes; at < row.length; at += size) {
    for (let i = at, carry = 0; i < at + size; i++) {
      const sum = row[i] + row[i - pixelBytes] + carry;
      row[i] = sum;
      carry = sum >> 8;
    }
  }
}

/** The floating-point predictor stores the highest byte of each sample in a row first, then the next, and so on. */
function interleavePlanes(row: Uint8Array, size: number): void {
  const [planes, count] = [row.slice(), row.length / size];
  for (let plane = 0; plane < size; plane++) {
    for (let i = 0; i < count; i++) row[i * size + size - 1 - plane] = planes[plane * count + i];
  }
}

/** Reads integers that are not whole bytes. Their highest bit comes first, and each row begins on a byte. */
function unpackBits(bytes: Uint8Array, shape: BlockShape): Samples {
  const { width, rows, channels, bits } = shape;
  const [count, rowBytes] = [width * channels, rowBytesOf(shape)];
  const samples = bits < 8 ? new Uint8Array(count * rows) : new Uint32Array(count * rows);
  for (let row = 0; row < rows; row++) {
    for (let i = 0, bit = 0; i < count; i++) {
      let value = 0;
      for (const end = bit + bits; bit < end; bit++) {
        value = (value << 1) | ((bytes[row * rowBytes + (bit >>> 3)] >> (7 - (bit & 7))) & 1);
      }
      samples[row * count + i] = value;
    }
  }
  return samples;
}

/** The smallest half float above zero. */
const HALF_FLOAT_STEP = 1 / (1 << 24);

function halfFloat(word: number): number {
  const [sign, exponent, fraction] = [word >> 15 ? -1 : 1, (word >> 10) & 31, word & 1023];
  if (exponent === 31) return NaN;
  return sign * HALF_FLOAT_STEP * (exponent === 0 ? fraction : (1024 + fraction) * (1 << (exponent - 1)));
}
