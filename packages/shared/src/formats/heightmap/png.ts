import { Refusal } from '../../refusal';
import { decodePng, type PngImage } from './decode-png';
import { type Encoding, type Heightmap, rangeOf } from './heightmap';

/** How each colour encoding gets metres from a colour, which is read as R·65536 + G·256 + B. */
const COLOR_ENCODINGS = {
  terrarium: (rgb: number) => rgb / 256 - 32768,
  'terrain-rgb': (rgb: number) => (rgb - 100_000) / 10,
};
type ColorEncoding = keyof typeof COLOR_ENCODINGS;

/** Only the Earth's deepest trenches are further than this from sea level. */
const MAX_PLAUSIBLE_METRES = 9000;

/** Reads a PNG at its full depth. Without an encoding, it takes the only one that makes sense of the pixels. */
export function readHeightmapPng(bytes: Uint8Array, chosen?: Encoding): Heightmap {
  const image = decodePng(bytes);
  const { width, height } = image;
  const encoding = chosen ?? encodingOf(image);
  const values =
    encoding === 'grey' ? brightnessOf(image) : colorsOf(image, encoding).map(COLOR_ENCODINGS[encoding]);
  return {
    width,
    height,
    values,
    ...rangeOf({ width, height, values }),
    encoding,
    inMetres: encoding !== 'grey',
    metresPerPixel: null,
    pixelAspect: 1,
  };
}

/** `at` is the index of a pixel's first sample. */
function isTransparent({ channels, samples, colorKey }: PngImage, at: number): boolean {
  if (channels % 2 === 0) return samples[at + channels - 1] === 0;
  if (!colorKey) return false;
  for (let i = 0; i < channels; i++) if (samples[at + i] !== colorKey[i]) return false;
  return true;
}

function valuesOf(image: PngImage, valueAt: (at: number) => number): Float32Array {
  const values = new Float32Array(image.width * image.height);
  for (let i = 0, at = 0; i < values.length; i++, at += image.channels) {
    values[i] = isTransparent(image, at) ? NaN : valueAt(at);
  }
  return values;
}

function brightnessOf(image: PngImage): Float32Array {
  const { channels, samples } = image;
  if (channels < 3) return valuesOf(image, (at) => samples[at]);
  return valuesOf(image, (at) => (299 * samples[at] + 587 * samples[at + 1] + 114 * samples[at + 2]) / 1000);
}

/**
 * Returns each pixel's colour as a number, since a float holds 24 bits exactly. Black is far below any ground in both
 * encodings, and marks a gap.
 */
function colorsOf(image: PngImage, encoding: ColorEncoding): Float32Array {
  const { channels, depth, samples } = image;
  if (channels < 3 || depth !== 8) {
    throw new Refusal(
      `A ${encoding} tile is in 8-bit colour, but this PNG is ${depth}-bit ${channels < 3 ? 'grey' : 'colour'}. ` +
        'Choose the encoding grey.',
    );
  }
  return valuesOf(image, (at) => (samples[at] << 16) | (samples[at + 1] << 8) | samples[at + 2] || NaN);
}

function isGrey(image: PngImage): boolean {
  const { channels, samples } = image;
  if (channels < 3) return true;
  for (let at = 0; at < samples.length; at += channels) {
    const tinted = samples[at] !== samples[at + 1] || samples[at] !== samples[at + 2];
    if (tinted && !isTransparent(image, at)) return false;
  }
  return true;
}

function encodingOf(image: PngImage): Encoding {
  if (isGrey(image)) return 'grey';
  if (image.depth === 8) {
    const colors = colorsOf(image, 'terrarium');
    // Plausible heights have a red near 128 in one encoding and near 1 in the other, so at most one fits.
    const encoding = (Object.keys(COLOR_ENCODINGS) as ColorEncoding[]).find((name) =>
      isPlausible(colors, COLOR_ENCODINGS[name]),
    );
    if (encoding && hasGreenOverflows(colors, image.width)) return encoding;
  }
  throw new Refusal(
    'This PNG is in colour, and gives no believable ground as a Terrarium or terrain-RGB tile. Choose an ' +
      'encoding (--encoding on the command line): terrarium, terrain-rgb, or grey to take brightness as height.',
  );
}

/** Whether the colours decode to heights that the Earth has. Real tiles have a few outliers, so those are allowed. */
function isPlausible(colors: Float32Array, metresOf: (rgb: number) => number): boolean {
  let [plausible, outliers] = [0, 0];
  for (const rgb of colors) {
    if (Math.abs(metresOf(rgb)) <= MAX_PLAUSIBLE_METRES) plausible++;
    else if (!Number.isNaN(rgb)) outliers++;
  }
  return outliers <= plausible / 20;
}

/**
 * Tells an elevation tile from a picture in muted colours. Where red goes up by one in a tile, green has overflowed,
 * and so falls at least half the time. In a picture green mostly stays the same, or rises too.
 */
function hasGreenOverflows(colors: Float32Array, width: number): boolean {
  let [steps, overflows] = [0, 0];
  const compare = (a: number, b: number): void => {
    const red = (b >> 16) - (a >> 16);
    if (Math.abs(red) !== 1 || Number.isNaN(a + b)) return;
    steps++;
    if (red * (((b >> 8) & 255) - ((a >> 8) & 255)) < -16) overflows++;
  };
  for (let i = 0; i < colors.length; i++) {
    if (i % width > 0) compare(colors[i - 1], colors[i]);
    if (i >= width) compare(colors[i - width], colors[i]);
  }
  // A few steps prove nothing: they may be one cliff.
  return steps < 64 || overflows >= steps / 4;
}
