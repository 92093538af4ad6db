export const PALETTE_SIZE = 255;

/** The colours of a world. Voxel value v is entry v − 1: a material in the top byte (0 is matte), then RGB. */
export class Palette {
  constructor(readonly entries: number[] = []) {}

  rgbOf(voxel: number): number {
    return this.entries[voxel - 1] & 0xffffff;
  }

  /** The voxel value for a colour: its own entry, a new one, or the nearest once the palette is full. */
  voxelFor(rgb: number): number {
    const { entries } = this;
    const known = entries.indexOf(rgb);
    if (known >= 0) return known + 1;
    if (entries.length < PALETTE_SIZE) return entries.push(rgb);
    const distances = entries.map((entry) => colorDistance(entry, rgb));
    return distances.indexOf(Math.min(...distances)) + 1;
  }

  clone(): Palette {
    return new Palette([...this.entries]);
  }
}

/** Weighted by how well the eye tells shades of red, green and blue apart. */
function colorDistance(a: number, b: number): number {
  const [red, green, blue] = [16, 8, 0].map((shift) => ((a >> shift) & 255) - ((b >> shift) & 255));
  return 3 * red * red + 4 * green * green + 2 * blue * blue;
}

/** From `#rgb` or `#rrggbb`. */
export function rgbFromHex(hex: string): number {
  return parseInt(hex.length === 4 ? hex.slice(1).replace(/./g, '$&$&') : hex.slice(1), 16);
}

export function hexFromRgb(rgb: number): string {
  return `#${rgb.toString(16).padStart(6, '0')}`;
}
