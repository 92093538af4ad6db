/** What generated worlds share: noise, ground colours and their kinds, trees and houses. */
import { createNoise2D } from 'simplex-noise';
import { seededRandom } from '../../mix';
import { clamp, type Vec3 } from '../../vector';
import { GROUND_KINDS, type GroundKind } from '../../voxels/ground-kinds';
import { entryOf, rgbFromHex } from '../../voxels/palette';
import type { Simulation } from '../../world/world';
import type { Strata, VoxelBuilder, WorldBuilder } from '../world-builder';

export const COLORS = {
  grass: '#7fae4e',
  meadow: '#94b957',
  upland: '#6a9c4a',
  sand: '#d9c78f',
  soil: '#8d6b48',
  rock: '#8c8a86',
  darkRock: '#77746f',
  ochre: '#a08d74',
  snow: '#f1f4f6',
  gravel: '#c4b48f',
  concrete: '#c9c6bd',
  stone: '#b0a698',
  wood: '#8a5f3a',
  plaster: '#efe6d2',
  roof: '#bd5440',
  window: '#3d4c5c',
  leaves: '#4c8a43',
  needles: '#35704a',
} as const;

/** The sand under the surface, from the deepest up. */
export const DEEP_SANDS = ['#b89a66', '#c5aa73', '#d0b981'] as const;

/** The kind of ground that each colour stands for. The rest are plain, unless `buildInWood` was called. */
const KINDS: Partial<Record<GroundKind, readonly string[]>> = {
  grass: [COLORS.grass, COLORS.meadow, COLORS.upland],
  sand: [COLORS.sand, COLORS.gravel, ...DEEP_SANDS],
  rock: [COLORS.rock, COLORS.darkRock, COLORS.ochre],
  paving: [COLORS.concrete, COLORS.stone],
};

/** Gives a generated world's colours their kinds of ground. Its voxels keep their values. */
export function assignKinds(world: Simulation): Simulation {
  const { entries } = world.palette;
  for (const kind of GROUND_KINDS) {
    for (const rgb of (KINDS[kind] ?? []).map(rgbFromHex))
      if (entries.includes(rgb)) entries[entries.indexOf(rgb)] = entryOf(rgb, 'matte', kind);
  }
  world.updateKinds();
  return world;
}

/** Makes the trees and houses that are built from now on of wood and leaves, which a flood breaks. */
export function buildInWood(builder: VoxelBuilder): void {
  builder.useKind('wood', COLORS.wood, COLORS.plaster, COLORS.roof, COLORS.window);
  builder.useKind('leaves', COLORS.leaves, COLORS.needles);
}

/** Returns 0 up to `low`, 1 from `high`, and an S-curve between. */
export function smoothstep(low: number, high: number, value: number): number {
  const t = clamp((value - low) / (high - low), 0, 1);
  return t * t * (3 - 2 * t);
}

export function lerp(from: number, to: number, t: number): number {
  return from + (to - from) * t;
}

export function lengthOf(x: number, z: number): number {
  return Math.sqrt(x * x + z * z);
}

/** Returns the slope along the steeper axis, in voxels per column. */
export function steepness(ground: (x: number, z: number) => number, x: number, z: number): number {
  const alongX = Math.abs(ground(x + 1, z) - ground(x - 1, z));
  return Math.max(alongX, Math.abs(ground(x, z + 1) - ground(x, z - 1))) / 2;
}

/** Works out a value for each column once, and returns a lookup. Beyond the rim the lookup repeats the nearest column. */
export function cacheField(
  [width, , depth]: Vec3,
  valueAt: (x: number, z: number) => number,
): (x: number, z: number) => number {
  const values = new Float64Array(width * depth).map((_, i) => valueAt(i % width, Math.floor(i / width)));
  return (x, z) => values[clamp(z, 0, depth - 1) * width + clamp(x, 0, width - 1)];
}

/** Does what `cacheField` does, for heights in whole voxels. */
export function cacheHeights(
  size: Vec3,
  heightAt: (x: number, z: number) => number,
): (x: number, z: number) => number {
  return cacheField(size, (x, z) => heightAt(x, z) | 0);
}

/** Returns the voxels a second that spill over a sill of some width when the water stands `head` above it. */
export function weirFlow(width: number, head: number): number {
  return Math.round(17.05 * width * head * Math.sqrt(head)) / 10;
}

/** Creates three octaves of noise in about [−1, 1], with features about 1 apart. */
export function createHills(seed: number): (u: number, v: number) => number {
  const noise = createNoise2D(seededRandom(seed));
  return (u, v) =>
    (noise(u, v) + 0.45 * noise(2.1 * u + 7, 2.1 * v) + 0.16 * noise(4.7 * u, 4.7 * v + 3)) / 1.4;
}

/** What lies under a cover that has no soil. */
const UNDER: Partial<Record<string, string>> = {
  [COLORS.sand]: COLORS.sand,
  [COLORS.rock]: COLORS.rock,
  [COLORS.snow]: COLORS.rock,
};

/** Returns banded rock under a layer of soil, with the colour `cover` on top. `wobble` shifts the bands. */
export function groundStrata(height: number, cover: string, wobble = 0): Strata {
  const strata: [number, string][] = [];
  const bands = [COLORS.darkRock, COLORS.rock, COLORS.ochre, COLORS.rock];
  const rockTop = height - 4;
  for (let band = 0, top = wobble; top < rockTop; band++) {
    top += 7;
    strata.push([Math.min(top, rockTop), bands[band % bands.length]]);
  }
  strata.push([height - 2, UNDER[cover] ?? COLORS.soil], [height, cover]);
  return strata;
}

/** Plants a tree. `y` is the first cell above the ground. */
export function plantTree(builder: VoxelBuilder, [x, y, z]: Vec3, kind: 'oak' | 'fir', height: number): void {
  if (kind === 'oak') {
    builder.add({ sphere: [x, y + height - 2, z], radius: height * 0.4 }, COLORS.leaves);
    builder.fillRun(x, z, y - 1, y + height - 3, COLORS.wood);
    return;
  }
  for (let dz = -2; dz <= 2; dz++) {
    for (let dx = -2; dx <= 2; dx++) {
      const away = Math.abs(dx) + Math.abs(dz);
      if (away <= 2)
        builder.fillRun(x + dx, z + dz, y + 2, y + height + 2 - 2 * away - (away >> 1), COLORS.needles);
    }
  }
  builder.fillRun(x, z, y - 1, y + 2, COLORS.wood);
}

/**
 * Scatters trees in woods with clearings. `siteAt` returns the ground's height where a tree may stand, and null
 * elsewhere.
 */
export function plantWoods(
  builder: WorldBuilder,
  seed: number,
  firsAbove: number,
  siteAt: (x: number, z: number) => number | null,
): void {
  const [width, height, depth] = builder.size;
  const [hills, random] = [createHills(seed), seededRandom(seed + 1)];
  for (let row = 4; row < depth - 8; row += 7) {
    for (let column = 4; column < width - 8; column += 7) {
      const [x, z] = [column + Math.floor(random() * 5), row + Math.floor(random() * 5)];
      if (hills(x / 64 + 60, z / 64) - 0.9 * random() < -0.2) continue;
      const [ground, tall] = [siteAt(x, z), 6 + Math.floor(random() * 3)];
      if (ground !== null && ground + tall + 2 <= height)
        plantTree(builder, [x, ground, z], ground > firsAbove ? 'fir' : 'oak', tall);
    }
  }
}

export function isFertile(cover: string): boolean {
  return cover === COLORS.grass || cover === COLORS.meadow || cover === COLORS.upland;
}

/** Builds a cottage of seven by five columns, with its ridge along x. */
export function buildHouse(builder: WorldBuilder, [x, y, z]: Vec3): void {
  for (let dz = -3; dz <= 3; dz++) {
    for (let dx = -4; dx <= 4; dx++) {
      const eaves = y + 6 - Math.abs(dz);
      if (Math.abs(dx) < 4 && Math.abs(dz) < 3) builder.fillRun(x + dx, z + dz, y - 3, eaves, COLORS.plaster);
      builder.fillRun(x + dx, z + dz, eaves, eaves + 1, COLORS.roof);
    }
  }
  for (const dx of [-2, 2]) builder.fillRun(x + dx, z + 2, y + 1, y + 2, COLORS.window);
  builder.fillRun(x, z + 2, y, y + 2, COLORS.wood);
}
