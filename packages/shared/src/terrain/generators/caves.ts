/**
 * A hill that the world's south rim cuts open, like an ant farm. A pond in the west spills over a sluice and down a
 * shaft, round a U-bend under the hill, and up into a well in the east, from where a brook takes it to a sink.
 */
import { seededRandom } from '../../mix';
import { clamp, type Vec3 } from '../../vector';
import type { WorldBuilder } from '../world-builder';
import {
  buildHouse,
  cacheHeights,
  COLORS,
  createHills,
  groundStrata,
  isFertile,
  lengthOf,
  lerp,
  plantWoods,
  smoothstep,
  steepness,
  weirFlow,
} from './features';
import type { FlatGenerator } from './generator';

// Positions are fractions of the world's width (u) and depth (v), and heights are fractions of its height.
const POND = { u: 0.135, floor: 0.54, brim: 0.63 };
const SLUICE = 0.265;
const SHAFT = 0.31;
const WELL = { u: 0.79, brim: 0.36 };
const OUTFALL = 0.955;
const LAKE = { u: 0.15, end: 0.34, level: 0.19 };

/** A point of a passage. Its radius is a fraction of the world's height. */
type Waypoint = readonly [u: number, height: number, v: number, radius: number];

const U_BEND: Waypoint[] = [
  [SHAFT, 0.68, 1, 0.05],
  [SHAFT, 0.5, 1, 0.05],
  [0.335, 0.42, 1, 0.085],
  [0.385, 0.39, 1, 0.06],
  [0.41, 0.24, 1, 0.048],
  [0.46, 0.13, 1, 0.048],
  [0.57, 0.1, 1, 0.055],
  [0.7, 0.12, 1, 0.048],
  [0.77, 0.2, 1, 0.048],
  [WELL.u, 0.36, 1, 0.05],
];
/** These passages stay dry, or hold their own water, until somebody digs. */
const GALLERIES: Waypoint[][] = [
  // Up from the first chamber to a hall, and on into the hill, to a second hall under a skylight.
  [
    [0.37, 0.44, 1, 0.04],
    [0.44, 0.53, 1, 0.04],
    [0.5, 0.53, 1, 0.11],
    [0.57, 0.5, 1, 0.125],
    [0.63, 0.45, 1, 0.06],
  ],
  [
    [0.55, 0.48, 1, 0.05],
    [0.53, 0.44, 0.8, 0.055],
    [0.57, 0.38, 0.66, 0.14],
    [0.48, 0.37, 0.58, 0.12],
    [0.4, 0.36, 0.4, 0.05],
    [0.33, 0.34, 0.3, 0.1],
  ],
  [
    [0.58, 0.4, 0.66, 0.06],
    [0.62, 0.9, 0.7, 0.075],
  ],
  // The lake.
  [
    [0.06, 0.2, 1, 0.06],
    [0.12, 0.22, 1, 0.12],
    [0.2, 0.21, 1, 0.11],
    [0.27, 0.16, 1, 0.05],
  ],
  [
    [LAKE.u, 0.21, 1, 0.08],
    [0.17, 0.22, 0.75, 0.13],
  ],
];
const CRYSTALS = ['#a77bd6', '#6fd0d6', '#e58fb8'];

// These lengths are in voxels.
/** How many rows along the rim the pond's outlet and the brook take up. */
const CHANNEL = 5;
const HEAD = 0.6;

class Caves {
  private readonly hills: (u: number, v: number) => number;
  private readonly width: number;
  private readonly height: number;
  private readonly depth: number;
  private readonly ground: (x: number, z: number) => number;

  constructor(
    private readonly builder: WorldBuilder,
    private readonly seed: number,
  ) {
    this.hills = createHills(seed);
    [this.width, this.height, this.depth] = builder.size;
    this.ground = cacheHeights(builder.size, (x, z) => clamp(this.heightAt(x, z), 1, this.height - 1));
  }

  /** Returns the x at a share of the world's width. */
  private column(u: number): number {
    return Math.floor(u * this.width);
  }

  /** Returns the y at a share of the world's height. */
  private layer(share: number): number {
    return Math.round(share * this.height);
  }

  /** Returns the distance from the pond's centre, scaled so that it is under 1 in the pond. */
  private fromPond(u: number, v: number): number {
    return lengthOf((u - POND.u) / 0.11, (1 - v) / 0.32);
  }

  /** Returns the height of the bed of the water that a column lies in, or null for dry land. */
  private bed(x: number, z: number): number | null {
    const [u, v] = [(x + 0.5) / this.width, (z + 0.5) / this.depth];
    const channel = z >= this.depth - CHANNEL;
    if (this.fromPond(u, v) < 1 || (channel && u > POND.u && x <= this.column(SHAFT)))
      return this.layer(POND.floor);
    if (lengthOf((u - WELL.u) / 0.055, (1 - v) / 0.11) < 1) return this.layer(WELL.brim) - 1;
    if (!channel || u < WELL.u) return null;
    return this.layer(WELL.brim - 0.07 * smoothstep(0.85, 0.93, u));
  }

  private heightAt(x: number, z: number): number {
    const [u, v] = [(x + 0.5) / this.width, (z + 0.5) / this.depth];
    // Along the rim the land keeps to the heights that the channels need. Further back it is free to vary.
    const free = Math.min(smoothstep(0.93, 0.6, v), smoothstep(1.15, 2, this.fromPond(u, v)));
    const terrace =
      lerp(POND.brim, WELL.brim, smoothstep(0.56, 0.76, u + 0.04 * free)) - 0.05 * smoothstep(0.88, 1, u);
    const hill = 0.2 * smoothstep(0.33, 0.5, u) * smoothstep(0.76, 0.52, u) * smoothstep(0.2, 0.85, v);
    const rough = (0.012 + 0.05 * free) * this.hills(4 * u, 3 * v) * Math.max(free, hill / 0.2);
    const fall = 0.2 * smoothstep(0.55, 0, v) * smoothstep(0.9, 0.5, u);
    const meadow = 0.05 * smoothstep(0.95, 0.5, v) * smoothstep(0.6, 0.8, u);
    return this.bed(x, z) ?? this.layer(terrace + hill + rough - fall + meadow) + 2;
  }

  private cover(x: number, z: number): string {
    const [u, v] = [(x + 0.5) / this.width, (z + 0.5) / this.depth];
    const patches = this.hills(7 * u + 3, 6 * v);
    if (this.bed(x, z) !== null || this.fromPond(u, v) < 1.12) return COLORS.sand;
    if (steepness(this.ground, x, z) >= 2) return COLORS.rock;
    if (this.ground(x, z) > (0.72 + 0.03 * patches) * this.height) return COLORS.upland;
    return patches > 0.2 ? COLORS.meadow : COLORS.grass;
  }

  layGround(): void {
    this.builder.layGround((x, z) =>
      groundStrata(this.ground(x, z), this.cover(x, z), 3 * this.hills(x / 90, z / 90 + 30)),
    );
  }

  private cellOf([u, height, v]: Waypoint): Vec3 {
    return [this.column(u), this.layer(height), Math.min(Math.floor(v * this.depth), this.depth - 1)];
  }

  private radiusOf(waypoint: Waypoint): number {
    return Math.max(1.5, waypoint[3] * Math.min(this.height, this.width / 2));
  }

  dig(passage: Waypoint[]): void {
    passage.slice(1).forEach((to, i) => {
      const from = passage[i];
      const [start, end] = [this.cellOf(from), this.cellOf(to)];
      const steps = Math.max(1, ...start.map((value, axis) => Math.abs(end[axis] - value)));
      for (let step = 0; step <= steps; step++) {
        const [x, y, z] = start.map((value, axis) => Math.round(lerp(value, end[axis], step / steps)));
        const radius = lerp(this.radiusOf(from), this.radiusOf(to), smoothstep(0, steps, step));
        this.builder.remove({ sphere: [x, y, z], radius: radius + 0.3 * this.hills(x / 9, y / 9 + 50) });
      }
    });
  }

  /** Hangs stalactites from the roof of each large chamber, and stands crystals on its floor. */
  decorate(): void {
    const random = seededRandom(this.seed + 2);
    for (const waypoint of GALLERIES.flat()) {
      const [[x, y, z], radius] = [this.cellOf(waypoint), this.radiusOf(waypoint)];
      for (let dx = -4; radius > 6 && dx <= 4; dx += 2) {
        const dz = -Math.floor(random() * 4);
        const half = Math.floor(Math.sqrt(radius * radius - dx * dx - dz * dz));
        const length = 2 + Math.floor(random() * 3);
        if (dx % 4 === 0)
          this.builder.fillRun(
            x + dx,
            z + dz,
            y + half - length,
            Math.min(y + half + 3, this.ground(x + dx, z + dz)),
            COLORS.plaster,
          );
        else
          this.builder.fillRun(
            x + dx,
            z + dz,
            y - half - 2,
            y - half + length,
            CRYSTALS[Math.floor(random() * CRYSTALS.length)],
          );
      }
    }
  }

  /** Adds the house and trees. They keep their size, so a small world has no room for them. */
  addScenery(): void {
    const { builder, width, depth } = this;
    if (Math.min(width, 2 * depth, 2 * this.height) < 128) return;
    const [houseX, houseZ] = [this.column(0.9), depth - 22];
    buildHouse(builder, [houseX, this.ground(houseX, houseZ), houseZ]);
    plantWoods(builder, this.seed, 0.55 * this.height, (x, z) => {
      const [u, v] = [x / width, z / depth];
      const clear =
        this.fromPond(u, v) > 1.4 &&
        lengthOf(u - 0.61, v - 0.69) > 0.12 &&
        lengthOf(x - houseX, z - houseZ - 8) > 18;
      return clear && isFertile(this.cover(x, z)) ? this.ground(x, z) : null;
    });
  }

  /**
   * Places the sluice, the spring and the sink. When shut, the sluice is a weir that passes just what the spring gives.
   */
  placeFixtures(): void {
    const { builder, depth } = this;
    const [floor, brim, sluice] = [this.layer(POND.floor), this.layer(POND.brim), this.column(SLUICE)];
    const [rate, outfall] = [weirFlow(CHANNEL, HEAD), this.column(OUTFALL)];
    const box = [
      [sluice, floor, depth - CHANNEL],
      [sluice, brim - 1, depth - 1],
    ] as const;
    builder.place('Sluice', { kind: 'gate', box, height: brim - floor });
    builder.place('Spring', {
      kind: 'spring',
      at: [this.column(POND.u), floor, Math.floor(0.8 * depth)],
      rate,
    });
    builder.place('Sink', {
      kind: 'sink',
      at: [outfall, this.ground(outfall, depth - 3), depth - 3],
      rate: 60,
    });
  }

  waterLevel(x: number, z: number, floor: number): number {
    if (x < this.column(SLUICE) && floor === this.bed(x, z)) return this.layer(POND.brim) + HEAD;
    return x < this.column(LAKE.end) ? this.layer(LAKE.level) - 0.5 : 0;
  }
}

export const caves: FlatGenerator = {
  version: 2,
  size: [128, 64, 96],
  generate(builder, seed) {
    const scene = new Caves(builder, seed);
    scene.layGround();
    for (const passage of [U_BEND, ...GALLERIES]) scene.dig(passage);
    scene.decorate();
    scene.addScenery();
    scene.placeFixtures();
    return builder.finish((x, z, floor) => scene.waterLevel(x, z, floor));
  },
};
