/** The heightmaps of Unity, Unreal and terrain generators: samples with no header, row by row from the top. */
import { formatCount, Refusal } from '../../refusal';
import { baseNameOf, extensionOf, type InputFile } from '../input-file';
import { checkPixelCount, type Heightmap, rangeOf } from './heightmap';

/** The sizes of a sample that each extension may have, in bytes. */
const SAMPLE_BYTES = new Map([
  ['raw', [2, 1]],
  ['r16', [2]],
  ['r8', [1]],
  ['r32', [4]],
]);

export function isRaw({ name }: InputFile): boolean {
  return SAMPLE_BYTES.has(extensionOf(name));
}

export function readRaw(file: InputFile): Heightmap {
  const { bytes } = file;
  const [width, height, sampleBytes] = shapeOf(file);
  checkPixelCount('raw heightmap', width, height);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const sampleAt = (i: number, isLittle: boolean): number =>
    sampleBytes === 1
      ? bytes[i]
      : sampleBytes === 2
        ? view.getUint16(2 * i, isLittle)
        : view.getFloat32(4 * i, true);
  // Bytes in the wrong order turn gentle slopes into noise.
  const roughness = (isLittle: boolean): number => {
    let sum = 0;
    for (let i = 1; i < width * height; i++)
      sum += Math.abs(sampleAt(i, isLittle) - sampleAt(i - 1, isLittle));
    return sum;
  };
  const isBig = sampleBytes === 2 && 2 * roughness(false) < roughness(true);
  const values = new Float32Array(width * height).map((_, i) => {
    const value = sampleAt(i, !isBig);
    return Number.isFinite(value) ? value : NaN;
  });
  const samples =
    sampleBytes === 1 ? '8 bits' : `${8 * sampleBytes} bits, ${isBig ? 'big' : 'little'}-endian`;
  return {
    width,
    height,
    values,
    ...rangeOf({ width, height, values }),
    encoding: null,
    inMetres: false,
    metresPerPixel: null,
    pixelAspect: 1,
    notes: [`A raw file has no header. This one is taken as ${width} × ${height} samples of ${samples}.`],
  };
}

/** Takes the size from a name like hills-1024x512.raw, or else finds the square that fills the file. */
function shapeOf({ name, bytes }: InputFile): [width: number, height: number, sampleBytes: number] {
  const [, width, height] = (/(\d+)[x×](\d+)/i.exec(baseNameOf(name)) ?? []).map(Number);
  const sizes = SAMPLE_BYTES.get(extensionOf(name)) ?? [];
  const named = sizes.find((size) => width * height * size === bytes.length);
  if (named) return [width, height, named];
  for (const size of sizes) {
    const side = Math.sqrt(bytes.length / size);
    if (Number.isInteger(side)) return [side, side, size];
  }
  throw new Refusal(
    `This raw heightmap has ${formatCount(bytes.length)} bytes, which make no square of ${8 * sizes[0]}-bit samples. ` +
      `If it is not square, put its size in its name, such as hills-1024x512.${extensionOf(name)}.`,
  );
}
