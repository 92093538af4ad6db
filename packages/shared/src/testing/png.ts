/** Writes PNG files straight from the specification, so that tests do not depend on the decoder's own encoder. */
import { zlibSync } from 'fflate';

export interface PngOptions {
  width: number;
  height: number;
  depth: 4 | 8 | 16;
  /** The samples of a pixel: one for grey, two with alpha, three for colour, four with alpha. */
  pixel(x: number, y: number): number[];
  interlaced?: boolean;
  /** Rows to leave off the end of the data, as a faulty writer might. */
  missingRows?: number;
  /** If this is set, a pixel's one sample is an index into these colours. */
  palette?: number[][];
  /** Further chunks, by type, to go before the pixels. */
  chunks?: Record<string, Iterable<number>>;
  /** Zeros to add after the last row. */
  extraBytes?: number;
}

/** Each interlacing pass, as its first column, its first row, and its steps across and down. */
const ADAM7 = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];

export function writePng({
  width,
  height,
  depth,
  pixel,
  interlaced,
  missingRows = 0,
  palette,
  chunks = {},
  extraBytes = 0,
}: PngOptions): Uint8Array {
  const rows: number[][] = [];
  for (const [left, top, across, down] of interlaced ? ADAM7 : [[0, 0, 1, 1]]) {
    for (let y = top; y < height - missingRows && left < width; y += down) {
      const samples: number[] = [];
      for (let x = left; x < width; x += across) samples.push(...pixel(x, y));
      rows.push([0, ...packSamples(samples, depth)]);
    }
  }
  const colorType = palette ? 3 : [0, 4, 2, 6][pixel(0, 0).length - 1];
  const bytes = rows.flat();
  const data = new Uint8Array(bytes.length + extraBytes);
  data.set(bytes);
  return Uint8Array.from([
    ...[0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a],
    ...chunk('IHDR', [...word(width), ...word(height), depth, colorType, 0, 0, interlaced ? 1 : 0]),
    ...chunk('gAMA', word(45455)),
    ...(palette ? chunk('PLTE', palette.flat()) : []),
    ...Object.entries(chunks).flatMap(([type, content]) => chunk(type, [...content])),
    ...chunk('IDAT', [...zlibSync(data)]),
    ...chunk('IEND', []),
  ]);
}

function packSamples(samples: number[], depth: PngOptions['depth']): number[] {
  if (depth === 16) return samples.flatMap((sample) => [sample >> 8, sample & 255]);
  if (depth === 8) return samples;
  return samples.flatMap((sample, i) => (i % 2 === 0 ? [(sample << 4) | (samples.at(i + 1) ?? 0)] : []));
}

function word(value: number): number[] {
  return [24, 16, 8, 0].map((shift) => (value >>> shift) & 255);
}

function chunk(type: string, data: number[]): number[] {
  const body = [...[...type].map((letter) => letter.charCodeAt(0)), ...data];
  let crc = -1;
  for (const byte of body) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return [...word(data.length), ...body, ...word(~crc)];
}
