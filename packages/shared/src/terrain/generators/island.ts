/** A mountain in the sea. A stream falls from a pond on its shoulder into a bay in the south. */
import { clamp } from '../../vector';
import { OPEN_SEA_ALL_ROUND } from '../../water/world-sides';
import { ONE } from '../../water/units';
import type { WorldBuilder } from '../world-builder';
import { USUAL_SIZES } from './catalog';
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
} from './features';
import type { FlatGenerator } from './generator';

// Positions are fractions of the world's width (u) and depth (v), and heights are fractions of its height.
const SEA = 0.14;
const PEAK = [0.42, 0.34] as const;
const SHOULDER = [0.65, 0.39] as const;
const POND = 0.43;
const BAY = [0.56, 0.8] as const;

// These lengths are in voxels.
const STREAM_HALF_WIDTH = 2;
const FALL = 3;

class Island {
  private readonly hills: (u: number, v: number) => number;
  private readonly width: number;
  private readonly height: number;
  private readonly depth: number;
  /** The lowest dry ground. The sea stands half a voxel below it. */
  private readonly beach: number;
  private readonly pond: { x: number; z: number; radius: number; brim: number };
  /** The stream's bed in each row. */
  private readonly beds: number[] = [];
  private readonly ground: (x: number, z: number) => number;

  constructor(
    private readonly builder: WorldBuilder,
    private readonly seed: number,
  ) {
    this.hills = createHills(seed);
    [this.width, this.height, this.depth] = builder.size;
    this.beach = Math.max(3, Math.round(SEA * this.height));
    const z = Math.floor(POND * this.depth);
    const radius = Math.min(this.width, this.depth) / 28;
    // The bed keeps under the land and never rises. Above the meadows it drops in falls.
    for (let row = 0, lowest = Infinity; row < this.depth; row++) {
      const sample = Math.max(row, Math.ceil(z + radius));
      lowest = Math.min(lowest, Math.round(this.relief(this.course(sample), sample)) - 2);
      const over = lowest - this.beach;
      this.beds.push(this.beach + (over > FALL ? over - (over % FALL) : Math.max(over, -2)));
    }
    this.pond = { x: Math.floor(this.course(z)), z, radius, brim: this.beds[z] };
    this.ground = cacheHeights(builder.size, (x, z) =>
      clamp(Math.round(this.carvedHeight(x, z)), 1, this.height - 1),
    );
  }

  /** Returns the x of the stream in a row. */
  private course(z: number): number {
    const v = z / this.depth;
    const bends = 0.03 * this.hills(4 * v + 40, 11) * smoothstep(POND + 0.03, POND + 0.12, v);
    return (lerp(0.49, BAY[0], smoothstep(POND, BAY[1] - 0.1, v)) + bends) * this.width;
  }

  /** Returns the height of the land before the stream has cut into it. */
  private relief(x: number, z: number): number {
    const [u, v] = [(x + 0.5) / this.width, (z + 0.5) / this.depth];
    const coast = 0.385 - lengthOf(u - 0.5, v - 0.49) + 0.04 * this.hills(3.2 * u, 3.2 * v);
    const bay = lengthOf(u - BAY[0], 0.85 * (v - BAY[1])) - 0.11 + 0.012 * this.hills(7 * u, 7 * v + 5);
    const inland = Math.min(coast, bay);
    if (inland < 0) return this.beach - 0.5 - (this.beach - 2) * smoothstep(0.01, -0.11, inland);

    const mountain = smoothstep(0.38, -0.06, lengthOf(u - PEAK[0], v - PEAK[1]));
    const shoulder = smoothstep(0.2, -0.03, lengthOf(u - SHOULDER[0], v - SHOULDER[1]));
    const ridges = 1 - 2 * Math.abs(this.hills(3.5 * u + 9, 3.5 * v));
    const massif = Math.max(mountain * mountain, 0.62 * shoulder);
    const upland =
      0.07 +
      0.03 * this.hills(5 * u, 5 * v + 20) +
      0.54 * massif +
      0.15 * ridges * Math.min(1.6 * massif, 0.8);
    const strand = 1.6 * smoothstep(0, 0.05, inland) - 0.5;
    return this.beach + strand + upland * smoothstep(0.02, 0.15, inland) * this.height;
  }

  /** Returns the distance from the edge of the pond, in columns. It is negative in the pond. */
  private fromPond(x: number, z: number): number {
    return lengthOf(x - this.pond.x, z - this.pond.z) - this.pond.radius;
  }

  /** Returns the distance from the edge of the stream or the pond, in columns. */
  private fromWater(x: number, z: number): number {
    const stream = z < this.pond.z ? Infinity : Math.abs(x + 0.5 - this.course(z)) - STREAM_HALF_WIDTH;
    return Math.min(stream, this.fromPond(x, z));
  }

  /** Returns the height of the land after the stream and the pond have cut into it. */
  private carvedHeight(x: number, z: number): number {
    const [land, away] = [this.relief(x, z), this.fromWater(x, z)];
    if (this.fromPond(x, z) < 0) return this.pond.brim - 2;
    if (away < 0) return Math.min(land, this.beds[z]);
    // A bank stays up for two rows past a fall, so that the water cannot leap it on a bend.
    const bank = this.beds[Math.max(z - 2, 0)] + 2;
    return land < this.beach ? land : lerp(bank, land, smoothstep(1, 0.06 * this.width + 2, away));
  }

  private cover(x: number, z: number): string {
    const patches = this.hills((9 * x) / this.width + 3, (9 * z) / this.depth);
    const ground = this.ground(x, z);
    if (ground <= this.beach + 1) return COLORS.sand;
    if (ground > (0.69 + 0.03 * patches) * this.height) return COLORS.snow;
    const bare = steepness(this.ground, x, z) >= 2 || ground > (0.55 + 0.05 * patches) * this.height;
    if (bare || this.fromWater(x, z) < 1) return COLORS.rock;
    if (ground > (0.33 + 0.04 * patches) * this.height) return COLORS.upland;
    return patches > 0.2 ? COLORS.meadow : COLORS.grass;
  }

  layGround(): void {
    this.builder.layGround((x, z) => groundStrata(this.ground(x, z), this.cover(x, z)));
  }

  /** Adds a pier, a house, a lighthouse and trees. They keep their size, so a small world has no room for them. */
  addScenery(): void {
    const { builder, width, depth } = this;
    if (Math.min(width, depth, 2 * this.height) < 96) return;
    const row = Math.round((BAY[1] - 0.05) * depth);
    const shore = Math.round((BAY[0] - 0.11) * width);
    builder.fillBlock([shore - 3, row], [shore + 10, row + 1], this.beach, this.beach + 1, COLORS.wood);
    for (const x of [shore + 2, shore + 6, shore + 10])
      builder.fillRun(x, row, 1, this.beach + 2, COLORS.wood);
    const [houseX, houseZ] = [shore - 9, row - 5];
    buildHouse(builder, [houseX, Math.max(this.ground(houseX, houseZ), this.beach), houseZ]);
    this.buildLighthouse(Math.round(0.73 * width), Math.round(0.73 * depth));
    plantWoods(builder, this.seed, 0.3 * this.height, (x, z) => {
      const clear = this.fromWater(x, z) > 6 && lengthOf(x / width - BAY[0], z / depth - BAY[1]) > 0.23;
      return clear && isFertile(this.cover(x, z)) ? this.ground(x, z) : null;
    });
  }

  private buildLighthouse(x: number, z: number): void {
    let y = Math.max(this.ground(x, z), this.beach) + 1;
    this.builder.fillBlock([x - 2, z - 2], [x + 2, z + 2], 1, y, COLORS.stone);
    const { plaster, roof, window } = COLORS;
    for (const [half, layers, color] of [
      [1, 3, plaster],
      [1, 3, roof],
      [1, 3, plaster],
      [1, 2, roof],
      [2, 1, window],
      [1, 2, '#ffe08a'],
      [1, 1, roof],
      [0, 1, roof],
    ] as const) {
      this.builder.fillBlock([x - half, z - half], [x + half, z + half], y, y + layers, color);
      y += layers;
    }
  }

  placeFixtures(): void {
    const { builder, pond } = this;
    const [x, z] = [Math.floor(BAY[0] * this.width), Math.floor((BAY[1] - 0.02) * this.depth)];
    builder.configure({ ...OPEN_SEA_ALL_ROUND, seaLevel: (this.beach - 0.5) * ONE });
    builder.place('Spring', { kind: 'spring', at: [pond.x, this.ground(pond.x, pond.z), pond.z], rate: 4 });
    builder.place('Boat', { kind: 'boat', at: [x, this.beach, z], course: 'drift' });
  }

  /** The pond is full to the brim, so the stream starts at once. */
  waterLevel(x: number, z: number): number {
    return Math.max(this.beach - 0.5, this.fromPond(x, z) < 0 ? this.pond.brim : 0);
  }
}

export const island: FlatGenerator = {
  version: 2,
  size: USUAL_SIZES.island,
  generate(builder, seed) {
    const scene = new Island(builder, seed);
    scene.layGround();
    scene.addScenery();
    scene.placeFixtures();
    return builder.finish((x, z) => scene.waterLevel(x, z));
  },
};
