// Reads files of kinds that programs often misread, and compares them with the numbers that each was made from.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type FileContent, readFiles, type ReadOptions } from '@spillway/shared/formats/files';
import type { Check } from './check-earth';

interface Expected {
  /** Pixels across and down, or voxels along x, y and z. */
  size?: number[];
  /** A pixel's width and height in metres, to three digits. */
  pixel?: number[];
  range?: number[];
  /** The column of the highest pixel. */
  highest?: number;
  voxels?: number;
  refusal?: RegExp;
  options?: ReadOptions;
}

const HILLS = { size: [40, 32], range: [200, 600] };
const HILLS_IN_FEET = { ...HILLS, range: [60.96, 182.88] };

/** Tiles that are read together are joined by a plus sign. */
export const AWKWARD_FILES: Record<string, Expected> = {
  'feet-state-plane.tif': { ...HILLS_IN_FEET, pixel: [3.05, 3.05] },
  'band-unit-feet.tif': { ...HILLS_IN_FEET, pixel: [10, 10] },
  'esri-degrees.tif': { ...HILLS, pixel: [45.1, 92.9] },
  'gap-by-mask.tif': HILLS,
  'sparse-tiles.tif': HILLS,
  'one-wild-pixel.png': { size: [64, 64], range: [300, 900] },
  'quarter-degree.asc': { ...HILLS, pixel: [16400, 27800] },
  'centimetre-tile-low.png': HILLS,
  'index-zero.vox': { size: [4, 1, 4], voxels: 16 },
  'east-to-west.tif': { size: [40, 32], pixel: [10, 10], highest: 39 },
  'one-metre-tile.tif': { ...HILLS, options: { crop: [0, 0, 40, 32] } },
  'N46E007.hgt.zip': { size: [1201, 1201], pixel: [64, 92.6], range: [400, 1240] },
  'survey.zip': { ...HILLS, pixel: [5, 5] },
  'tile-west.asc+tile-east.asc': HILLS,
  'cog-zstd.tif': { ...HILLS, pixel: [10, 10] },
  'packed-models.vox': { size: [4, 2, 3], voxels: 24 },
  'gap-null.asc': HILLS,
  'grid.xyz': { ...HILLS, pixel: [2, 2] },
  'hills.r16': { size: [65, 65], range: [1000, 60000] },
  'terrain-rgb.webp': { refusal: /WebP.*PNG/ },
  'wall.schem': { refusal: /Minecraft schematic.*\.vox/ },
  'wedge.obj': { refusal: /mesh.*\.vox/ },
};

/** Throws if the file is refused when it should be read, or the other way round. */
export async function checkAwkwardFile(folder: string, names: string): Promise<Check[]> {
  const { refusal, options, ...expected } = AWKWARD_FILES[names];
  const files = names.split('+').map((name) => ({ name, bytes: readFileSync(join(folder, name)) }));
  let found: Record<string, number[] | undefined>;
  try {
    found = measure(await readFiles(files, options));
  } catch (error) {
    if (refusal?.test((error as Error).message)) return [];
    throw error;
  }
  if (refusal) throw new Error('it should be refused');
  return Object.entries(expected).map(([what, values]) => [what, [values].flat(), found[what] ?? [], 0.001]);
}

function measure(content: FileContent): Record<string, number[]> {
  if (content.kind === 'world') return {};
  if (content.kind === 'model') {
    return { size: [...content.model.size], voxels: [content.model.cells.filter(Boolean).length] };
  }
  const { width, height, min, max, values, metresPerPixel, pixelAspect } = content.map;
  return {
    size: [width, height],
    pixel: [pixelAspect, 1].map((share) => Number((share * (metresPerPixel ?? NaN)).toPrecision(3))),
    range: [min, max],
    highest: [values.indexOf(max) % width],
  };
}
