import { Refusal } from '../../refusal';
import { decodePng, type PngImage } from './decode-png';
import { type Encoding, type Heightmap, rangeOf } from './heightmap';

/** Tiles in centimetres, such as Japan's, hold a signed number, and mark a gap with the lowest one. */
const CENTIMETRE_GAP = 0x800000;

/** How each colour encoding gets metres from a colour, which is read as R·65536 + G·256 + B. */
const COLOR_ENCODINGS = {
  terrarium: (rgb: number) => rgb / 256 - 32768,
  'terrain-rgb': (rgb: number) => (rgb - 100_000) / 10,
  centimetres: (rgb: number) =>
    rgb === CENTIMETRE_GAP ? NaN : (rgb > CENTIMETRE_GAP ? rgb - 2 * CENTIMETRE_GAP : rgb) / 100,
};
type ColorEncoding = keyof typeof COLOR_ENCODINGS;

/** Only the Earth's deepest trenches are further than this from sea level. */
const MAX_PLAUSIBLE_METRES = 9000;
/** No dry land is lower, and most terrain-RGB tiles show no sea bed. */
const LOWEST_LAND_METRES = -450;

/** Reads a PNG at its full depth. Without an encoding, it takes the only one that makes sense of the pixels. */
export function readHeightmapPng(bytes: Uint8Array, chosen?: Encoding): Heightmap {
  return heightmapOfImage('PNG', decodePng(bytes), chosen);
}

/** `format` names the kind of file that the pixels came from, for messages. */
export function heightmapOfImage(format: string, image: PngImage, chosen?: Encoding): Heightmap {
  const { width, height } = image;
  const encoding = chosen ?? encodingOf(format, image);
  const values =
    encoding === 'grey' ? brightnessOf(image) : colorsOf(image, encoding).map(COLOR_ENCODINGS[encoding]);
  const range = rangeOf({ width, height, values });
  return {
    width,
    height,
    values,
    ...range,
    ...(chosen ? {} : doubtAbout(encoding, range)),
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
 * Returns each pixel's colour as a number, since a float holds 24 bits exactly. Black marks a gap, except in
 * centimetres, where it is sea level.
 */
function colorsOf(image: PngImage, encoding: ColorEncoding): Float32Array {
  const { channels, depth, samples } = image;
  if (channels < 3 || depth !== 8) {
    throw new Refusal(
      `A ${encoding} tile is in 8-bit colour, but this PNG is ${depth}-bit ${channels < 3 ? 'grey' : 'colour'}. ` +
        'Choose the encoding grey.',
    );
  }
  const black = encoding === 'centimetres' ? 0 : NaN;
  return valuesOf(image, (at) => (samples[at] << 16) | (samples[at + 1] << 8) | samples[at + 2] || black);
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

function encodingOf(format: string, image: PngImage): Encoding {
  if (isGrey(image)) return 'grey';
  if (image.depth === 8) {
    const colors = colorsOf(image, 'terrarium');
    const encoding = likeliestEncoding(colors);
    if (encoding && hasGreenOverflows(colors, image.width)) return encoding;
  }
  throw new Refusal(
    `This ${format} is in colour, and gives no believable ground as a Terrarium or terrain-RGB tile. Choose an ` +
      'encoding (--encoding on the command line): terrarium, terrain-rgb, or grey to take brightness as height.',
  );
}

/**
 * Terrarium's heights have a red near 128, and the others' a red near 0. Those two differ only in scale and offset, so
 * terrain-RGB is preferred unless it would put most of the map under any dry land.
 */
function likeliestEncoding(colors: Float32Array): ColorEncoding | undefined {
  const fits = (name: ColorEncoding): boolean => isPlausible(colors, COLOR_ENCODINGS[name]);
  const fitsCentimetres = fits('centimetres') && hasAllBlues(colors);
  if (fitsCentimetres) {
    let balance = 0;
    for (const rgb of colors)
      balance += Math.sign(LOWEST_LAND_METRES - COLOR_ENCODINGS['terrain-rgb'](rgb)) || 0;
    if (balance > 0 || colors.includes(CENTIMETRE_GAP)) return 'centimetres';
  }
  return (['terrarium', 'terrain-rgb'] as const).find(fits) ?? (fitsCentimetres ? 'centimetres' : undefined);
}

/** Blue runs through its values in every 2.56 m of a tile in centimetres. A dark or a red picture has few blues. */
function hasAllBlues(colors: Float32Array): boolean {
  const isSeen = new Uint8Array(8);
  for (const rgb of colors) isSeen[(rgb & 255) >> 5] = 1;
  return !isSeen.includes(0);
}

/** Says what the other reading would give, if the pixels could be either centimetres or terrain-RGB with a sea bed. */
function doubtAbout(
  encoding: Encoding,
  { min, max }: { min: number; max: number },
): Pick<Heightmap, 'notes'> {
  const other = encoding === 'centimetres' ? 'terrain-rgb' : 'centimetres';
  const isInDoubt =
    encoding === 'centimetres' ? min >= 0 : encoding === 'terrain-rgb' && min < LOWEST_LAND_METRES;
  if (!isInDoubt) return {};
  const [low, high] = [min, max].map((metres) =>
    Math.round(other === 'centimetres' ? metres / 10 + 1000 : metres * 10 - 10_000),
  );
  if (high > MAX_PLAUSIBLE_METRES) return {};
  return { notes: [`The encoding is a guess. As ${other}, its heights would run from ${low} to ${high} m.`] };
}

/** Whether the colours decode to heights that the Earth has. Real tiles have a few outliers, so those are allowed. */
function isPlausible(colors: Float32Array, metresOf: (rgb: number) => number): boolean {
  let [plausible, outliers] = [0, 0];
  for (const rgb of colors) {
    if (Math.abs(metresOf(rgb)) <= MAX_PLAUSIBLE_METRES) plausible++;
    else if (!Number.isNaN(metresOf(rgb))) outliers++;
  }
  return plausible > 0 && outliers <= plausible / 20;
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
