/** The colours and materials of a MagicaVoxel file. */
import { entryOf, type Material, PALETTE_SIZE } from '../../voxels/palette';
import type { Dictionary, VoxChunk } from './chunks';

/** The MATL properties that each material is written as. */
export const VOX_MATERIALS: Record<Material, Record<string, string>> = {
  matte: { _type: '_diffuse' },
  glass: { _type: '_glass', _weight: '0.8', _alpha: '0.8', _trans: '0.8', _rough: '0.1', _ior: '0.3' },
  metal: { _type: '_metal', _weight: '1', _metal: '1', _rough: '0.3', _ior: '0.3' },
  glow: { _type: '_emit', _weight: '0.6', _emit: '0.6', _flux: '1' },
};

/** The material for each MATL type. A cloud (`_media`) lets light through, so glass is the nearest to it. */
const BY_TYPE = new Map<string | undefined, Material>([
  ['_glass', 'glass'],
  ['_media', 'glass'],
  ['_metal', 'metal'],
  ['_emit', 'glow'],
]);

/** The properties that give the weight of each material in a `_blend`. */
const SHARES = [
  ['_emit', 'glow'],
  ['_trans', 'glass'],
  ['_alpha', 'glass'],
  ['_metal', 'metal'],
] as const;

/** The material for each type in the MATT chunks of older files. */
const OLD_TYPES: readonly Material[] = ['matte', 'metal', 'glass', 'glow'];

export class VoxPalette {
  private readonly colors = defaultColors();
  private readonly materials = new Map<number, Material>();
  /** The colour index that each slot of MagicaVoxel's palette shows. */
  private order = Array.from({ length: PALETTE_SIZE }, (_, slot) => slot + 1);

  /** Reads a chunk if it is part of the palette, and ignores any other. */
  read(chunk: VoxChunk): void {
    if (chunk.id === 'RGBA') {
      for (let i = 0; i < PALETTE_SIZE && chunk.bytesLeft >= 4; i++) {
        const [red, green, blue] = chunk.bytes(4);
        this.colors[i] = (red << 16) | (green << 8) | blue;
      }
    } else if (chunk.id === 'MATL') {
      this.materials.set(chunk.integer(), materialFrom(chunk.dictionary()));
    } else if (chunk.id === 'MATT') {
      this.materials.set(chunk.integer(), OLD_TYPES[chunk.integer()] ?? 'matte');
    } else if (chunk.id === 'IMAP') {
      // The specification says 32 bits an index; MagicaVoxel writes 8.
      const width = chunk.bytesLeft >= 1024 ? 4 : 1;
      const indices = chunk.bytes(256 * width).filter((index, at) => at % width === 0 && index !== 0);
      this.order = [...new Set([...indices, ...this.order])];
    }
  }

  /**
   * Returns the entries in the order that MagicaVoxel shows them, and the voxel value for each colour index of the
   * file.
   */
  arrange(): { palette: number[]; voxelByIndex: Uint8Array } {
    const { order, colors, materials } = this;
    return {
      palette: order.map((index) => entryOf(colors[index - 1], materials.get(index) ?? 'matte')),
      voxelByIndex: Uint8Array.from({ length: 256 }, (_, index) => order.indexOf(index) + 1),
    };
  }
}

function materialFrom(properties: Dictionary): Material {
  const type = properties.get('_type');
  if (type !== '_blend') return BY_TYPE.get(type) ?? 'matte';
  const share = (key: string): number => Number(properties.get(key)) || 0;
  const [[key, material]] = SHARES.toSorted(([a], [b]) => share(b) - share(a));
  return share(key) > 0 ? material : 'matte';
}

/**
 * Returns MagicaVoxel's default palette: the web-safe colours from white down, without black, and then ramps of red,
 * green, blue and grey in the shades between.
 */
function defaultColors(): number[] {
  const cube = [0xff, 0xcc, 0x99, 0x66, 0x33, 0];
  const ramp = [0xee, 0xdd, 0xbb, 0xaa, 0x88, 0x77, 0x55, 0x44, 0x22, 0x11];
  return [
    ...cube.flatMap((r) => cube.flatMap((g) => cube.map((b) => (r << 16) | (g << 8) | b))).slice(0, -1),
    ...[0x10000, 0x100, 1, 0x10101].flatMap((channels) => ramp.map((shade) => shade * channels)),
  ];
}
