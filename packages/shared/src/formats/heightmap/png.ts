import { Refusal } from '../../refusal';
import { decodePng, type Picture } from './decode-png';
import { type Encoding, type Heightmap, rangeOf } from './heightmap';

/** How each colour encoding gets metres from a colour, which is read as R·65536 + G·256 + B. */
const TILES = {
  terrarium: (rgb: number) => rgb / 256 - 32768,
  'terrain-rgb': (rgb: number) => (rgb - 100_000) / 10,
};
type Tile = keyof typeof TILES;

/** Only the Earth's deepest trenches are further than this from sea level. */
const EARTHLY_METRES = 9000;

/** Reads a PNG at its full depth. Without an encoding, it takes the only one that makes sense of the pixels. */
export function readHeightmapPng(bytes: Uint8Array, chosen?: Encoding): Heightmap {
  const picture = decodePng(bytes);
  const { width, height } = picture;
  const encoding = chosen ?? encodingOf(picture);
  const values =
    encoding === 'grey' ? brightnessOf(picture) : colorsOf(picture, encoding).map(TILES[encoding]);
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
function isTransparent({ channels, samples, colorKey }: Picture, at: number): boolean {
  if (channels % 2 === 0) return samples[at + channels - 1] === 0;
  if (!colorKey) return false;
  for (let i = 0; i < channels; i++) if (samples[at + i] !== colorKey[i]) return false;
  return true;
}

function valuesOf(picture: Picture, valueAt: (at: number) => number): Float32Array {
  const values = new Float32Array(picture.width * picture.height);
  for (let i = 0, at = 0; i < values.length; i++, at += picture.channels) {
    values[i] = isTransparent(picture, at) ? NaN : valueAt(at);
  }
  return values;
}

function brightnessOf(picture: Picture): Float32Array {
  const { channels, samples } = picture;
  if (channels < 3) return valuesOf(picture, (at) => samples[at]);
  return valuesOf(
    picture,
    (at) => (299 * samples[at] + 587 * samples[at + 1] + 114 * samples[at + 2]) / 1000,
  );
}

/**
 * Returns each pixel's colour as a number, since a float holds 24 bits exactly. Black is far below any ground in both
 * encodings, and marks a gap.
 */
function colorsOf(picture: Picture, encoding: Tile): Float32Array {
  const { channels, depth, samples } = picture;
  if (channels < 3 || depth !== 8) {
    throw new Refusal(
      `A ${encoding} tile is in 8-bit colour, but this PNG is ${depth}-bit ${channels < 3 ? 'grey' : 'colour'}. ` +
        'Choose the encoding grey.',
    );
  }
  return valuesOf(picture, (at) => (samples[at] << 16) | (samples[at + 1] << 8) | samples[at + 2] || NaN);
}

function isGrey(picture: Picture): boolean {
  const { channels, samples } = picture;
  if (channels < 3) return true;
  for (let at = 0; at < samples.length; at += channels) {
    const tinted = samples[at] !== samples[at + 1] || samples[at] !== samples[at + 2];
    if (tinted && !isTransparent(picture, at)) return false;
  }
  return true;
}

function encodingOf(picture: Picture): Encoding {
  if (isGrey(picture)) return 'grey';
  if (picture.depth === 8) {
    const colors = colorsOf(picture, 'terrarium');
    // Plausible heights have a red near 128 in one encoding and near 1 in the other, so at most one fits.
    const tile = (Object.keys(TILES) as Tile[]).find((name) => isEarthly(colors, TILES[name]));
    if (tile && carries(colors, picture.width)) return tile;
  }
  throw new Refusal(
    'This PNG is in colour, and gives no believable ground as a Terrarium or terrain-RGB tile. Choose an ' +
      'encoding (--encoding on the command line): terrarium, terrain-rgb, or grey to take brightness as height.',
  );
}

/** Whether the colours decode to heights that the Earth has. Real tiles have a few outliers, so those are allowed. */
function isEarthly(colors: Float32Array, metresOf: (rgb: number) => number): boolean {
  let [earthly, wild] = [0, 0];
  for (const rgb of colors) {
    if (Math.abs(metresOf(rgb)) <= EARTHLY_METRES) earthly++;
    else if (!Number.isNaN(rgb)) wild++;
  }
  return wild <= earthly / 20;
}

/**
 * Tells an elevation tile from a picture in muted colours. Where red goes up by one in a tile, green has overflowed,
 * and so falls at least half the time. In a picture green mostly stays the same, or rises too.
 */
function carries(colors: Float32Array, width: number): boolean {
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
