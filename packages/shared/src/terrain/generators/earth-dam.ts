/** A reservoir behind a grassed bank of sand. Its spillway feeds a brook, which runs through a timber village. */
import { GRASS, PACKED } from '../../sand/layer';
import { clamp } from '../../vector';
import { roundToBed } from '../../voxels/fine-bed';
import { NO_SIDES } from '../../water/world-sides';
import type { WorldBuilder } from '../world-builder';
import {
  cacheField,
  COLORS,
  createHills,
  groundStrata,
  isFertile,
  lengthOf,
  lerp,
  plantTree,
  plantWoods,
  smoothstep,
  steepness,
  weirFlow,
} from './features';
import type { FlatGenerator } from './generator';
import { buildChapel, buildTimberHouse, type Plot, useTimber } from './village';

const SIZE = [160, 48, 160] as const;

// Positions are fractions of the world's width (u) and depth (v).
const DAM = 0.46;
/** The brook has come down the hillside and reached the middle of the valley by here. */
const BROOK_JOINS = 0.76;
/** The middle of each house, as its u from the valley's axis and its v, and the direction of its ridge. */
const HOUSES = [
  [-0.03, 0.625, 'x'],
  [-0.07, 0.72, 'z'],
  [0.075, 0.765, 'x'],
  [-0.06, 0.8, 'x'],
  [0.06, 0.845, 'z'],
  [-0.065, 0.885, 'z'],
  [0.07, 0.93, 'x'],
  [0.135, 0.85, 'x'],
  [-0.13, 0.93, 'x'],
] as const;
const CHAPEL = [-0.155, 0.8] as const;
/** The trees between the houses, placed in the same way. */
const ORCHARD = [
  [0.03, 0.59],
  [-0.1, 0.645],
  [0.13, 0.72],
  [0.2, 0.8],
  [-0.04, 0.96],
  [0.14, 0.93],
  [-0.2, 0.89],
] as const;

// These lengths are in voxels. Those of the dam and the hills are for the default size, and scale with the world.
const DAM_HEIGHT = 9;
const HILL_HEIGHT = 19;
/** How far the middle of the crest stands over the lake. Its ends are higher by the camber. */
const FREEBOARD = 0.7;
const CAMBER = 0.5;
const CREST_HALF_WIDTH = 1;
/** The slope of both faces. Grass and packed sand hold it, and loose sand under water does not. */
const FACE_SLOPE = 0.9;
/** At this rate a breach takes about a minute. */
const EROSION = 4;
/** How far the lake stands over the sill of the spillway. */
const HEAD = 0.45;
const BROOK = { halfWidth: 1.5, cut: 1, bankSlope: 1.1, startDepth: 0.25 };

class EarthDam {
  private readonly hills: (u: number, v: number) => number;
  private readonly width: number;
  private readonly depth: number;
  /** Heights are multiplied by this, so that slopes are about the same in a world of any size. */
  private readonly scale: number;
  private readonly damRow: number;
  private readonly lakeLevel: number;
  /** The x and the bed's height of the brook in each row. North of the dam it is the spillway's approach. */
  private readonly brook: { x: number; bed: number }[];
  private readonly ground: (x: number, z: number) => number;
  private readonly plots: Plot[] = [];

  constructor(
    private readonly builder: WorldBuilder,
    private readonly seed: number,
  ) {
    const [width, height, depth] = builder.size;
    [this.width, this.depth, this.hills] = [width, depth, createHills(seed)];
    this.scale = Math.min(Math.min(width, depth) / SIZE[0], height / SIZE[1], 2);
    this.damRow = Math.round(DAM * depth);
    this.lakeLevel = this.floorAt(DAM) + DAM_HEIGHT * this.scale - FREEBOARD;
    this.brook = this.traceBrook();
    this.ground = cacheField(builder.size, (x, z) => roundToBed(this.withBrook(x, z)));
  }

  /** Returns the u of the valley's axis at a v. */
  private axis(v: number): number {
    return 0.5 + 0.035 * this.hills(1.6 * v + 40, 11) * smoothstep(0.08, 0.3, Math.abs(v - DAM));
  }

  private floorAt(v: number): number {
    return BROOK.cut + 1.3 + (5 * (1 - v) + 3.5 * smoothstep(DAM + 0.2, DAM + 0.03, v)) * this.scale;
  }

  /** Returns the height of the land before the brook is cut. The valley is narrowest at the dam. */
  private landAt(x: number, z: number): number {
    const [u, v] = [x / this.width, z / this.depth];
    const [lake, plain] = [smoothstep(DAM - 0.02, DAM - 0.2, v), smoothstep(DAM + 0.1, 0.8, v)];
    const ragged = 0.03 * this.hills(4 * u + 20, 4 * v) * smoothstep(0.04, 0.16, Math.abs(v - DAM));
    const away = Math.abs(u - this.axis(v)) + ragged;
    const floorWidth = 0.08 + 0.18 * lake + 0.075 * plain;
    const side = smoothstep(floorWidth, floorWidth + 0.22, away);
    const head = smoothstep(0.13, -0.05, v + ragged);
    const summits = smoothstep(0.25, 0.48, away) * (0.3 + 0.28 * this.hills(3 * u, 3 * v));
    const relief = (side + head - side * head + summits) * lerp(1, 0.55, plain);
    return this.floorAt(v) + HILL_HEIGHT * this.scale * relief;
  }

  /** The brook passes the dam's east end in a cutting, and then slants down the hillside. Its bed never rises. */
  private traceBrook(): EarthDam['brook'] {
    const { width, depth, damRow } = this;
    let abutment = width >> 1;
    while (abutment < width && this.landAt(abutment, damRow) < this.lakeLevel + FREEBOARD + CAMBER)
      abutment++;
    let bed = this.lakeLevel - HEAD;
    return Array.from({ length: depth }, (_, z) => {
      const v = z / depth;
      const winding = this.axis(v) + 0.012 * this.hills(7 * v, 70);
      const x = lerp(abutment + BROOK.halfWidth + 3, winding * width, smoothstep(DAM + 0.05, BROOK_JOINS, v));
      if (z > damRow + 1) bed = Math.min(bed - 0.02, this.landAt(x, z) - BROOK.cut);
      return { x, bed: Math.max(bed, 1) };
    });
  }

  /** Returns how far a column is outside the brook's bed, which is negative within it, and the height of that bed. */
  private nearestBrook(x: number, z: number): { outside: number; bed: number } {
    let [distance, bed] = [Infinity, 0];
    for (let row = Math.max(0, z - 8); row < Math.min(z + 8, this.depth - 1); row++) {
      const [from, to] = [this.brook[row], this.brook[row + 1]];
      const run = to.x - from.x;
      const t = clamp(((x - from.x) * run + z - row) / (run * run + 1), 0, 1);
      const away = lengthOf(x - from.x - t * run, z - row - t);
      if (away < distance && row > this.depth * (DAM - 0.2))
        [distance, bed] = [away, lerp(from.bed, to.bed, t)];
    }
    return { outside: distance - BROOK.halfWidth, bed };
  }

  /** Cuts the brook into the land, and gives it a bank where the hillside falls away from it. */
  private withBrook(x: number, z: number): number {
    const { outside, bed } = this.nearestBrook(x, z);
    const cutting = bed + BROOK.bankSlope * Math.max(0, outside);
    const bank = z > this.damRow ? bed + BROOK.cut - 0.7 * Math.max(0, outside - 1.5) : 0;
    return Math.min(cutting, Math.max(this.landAt(x, z), bank));
  }

  /** Returns the depth of the dam's sand. */
  private damAt(x: number, z: number): number {
    if (x > this.brook[z].x - BROOK.halfWidth - 2) return 0;
    const camber = CAMBER * smoothstep(0, 0.2, Math.abs(x / this.width - 0.5));
    const fall = FACE_SLOPE * Math.max(0, Math.abs(z - this.damRow) - CREST_HALF_WIDTH);
    return Math.max(0, this.lakeLevel + FREEBOARD + camber - fall - this.ground(x, z));
  }

  private cover(x: number, z: number): string {
    const ground = this.ground(x, z);
    const patches = this.hills((7 * x) / this.width + 3, (7 * z) / this.depth);
    if (this.nearestBrook(x, z).outside < 0.6 && ground < this.lakeLevel + 1) return COLORS.gravel;
    // The dam stands on rock, which shows as a rim round its foot.
    if (this.damAt(x, z) > 0 || (z > this.damRow && this.damAt(x, Math.max(this.damRow, z - 3)) > 0))
      return COLORS.rock;
    if (z < this.damRow && ground < this.lakeLevel + 0.5) return COLORS.sand;
    if (steepness(this.ground, x, z) > 1.05 + 0.15 * patches) return COLORS.rock;
    if (ground > this.lakeLevel + (5 + 3 * patches) * this.scale) return COLORS.upland;
    return patches > 0.25 ? COLORS.meadow : COLORS.grass;
  }

  layGround(): void {
    const { builder, ground, damRow } = this;
    builder.layGround((x, z) =>
      groundStrata(Math.floor(ground(x, z)), this.cover(x, z), 2 * this.hills(x / 80, z / 80 + 30)),
    );
    builder.layFineBed(ground);
    builder.laySand(
      (x, z) => this.damAt(x, z),
      // The face toward the lake is bare, and so is the track along the crest.
      (_, z) => (z <= damRow + CREST_HALF_WIDTH ? PACKED : GRASS),
    );
  }

  private columnAt(fromAxis: number, v: number): [x: number, z: number] {
    return [Math.round((this.axis(v) + fromAxis) * this.width), Math.round(v * this.depth)];
  }

  /** Whether the square that reaches so far round a column is inside the world, and clear of the dam, the brook and all buildings. */
  private isClear(x: number, z: number, reach: number): boolean {
    return (
      Math.min(x, z, this.width - 1 - x, this.depth - 1 - z) >= reach &&
      this.damAt(x, z - reach) + this.damAt(x, z + reach) + this.damAt(x, z) === 0 &&
      this.nearestBrook(x, z).outside > reach &&
      this.plots.every(
        ({ at, halfLength }) => Math.max(Math.abs(at[0] - x), Math.abs(at[2] - z)) > reach + halfLength + 1,
      )
    );
  }

  /** Reserves a plot, or returns null if there is no room. Buildings keep their size, so a small world has fewer. */
  private claim(fromAxis: number, v: number, ridge: Plot['ridge'], halfLength: number): Plot | null {
    const [x, z] = this.columnAt(fromAxis, v);
    if (!this.isClear(x, z, halfLength + 1)) return null;
    const plot: Plot = { at: [x, Math.ceil(this.ground(x, z)), z], ridge, halfLength, halfWidth: 2 };
    this.plots.push(plot);
    return plot;
  }

  buildVillage(): void {
    const { builder } = this;
    useTimber(builder);
    HOUSES.forEach(([fromAxis, v, ridge], i) => {
      const plot = this.claim(fromAxis, v, ridge, i % 3 === 2 ? 4 : 3);
      if (plot) buildTimberHouse(builder, plot, i + (i >> 2));
    });
    const chapel = this.claim(...CHAPEL, 'z', 4);
    if (chapel) buildChapel(builder, chapel);
    for (const [x, z] of ORCHARD.map(([fromAxis, v]) => this.columnAt(fromAxis, v)))
      if (this.isClear(x, z, 2)) plantTree(builder, [x, Math.floor(this.ground(x, z)), z], 'oak', 7);
    plantWoods(builder, this.seed, this.lakeLevel, (x, z) => {
      const isHillside = this.ground(x, z) > this.floorAt(z / this.depth) + 2 * this.scale;
      return isHillside && isFertile(this.cover(x, z)) && this.isClear(x, z, 3)
        ? Math.floor(this.ground(x, z))
        : null;
    });
  }

  /** The spring gives what the spillway passes with the lake at its starting level, so that level holds. */
  placeFixtures(): void {
    const { builder } = this;
    const onGround = (x: number, z: number) => [x, Math.ceil(this.ground(x, z)), z] as const;
    const rate = weirFlow(2 * BROOK.halfWidth, HEAD);
    const gaugeRow = Math.floor(0.97 * this.depth);
    builder.configure({ sides: { ...NO_SIDES, south: 'drain' }, erosion: EROSION });
    builder.place('Spring', { kind: 'spring', at: onGround(...this.columnAt(0, 0.02)), rate });
    builder.place('Gauge', {
      kind: 'gauge',
      at: onGround(Math.round(this.brook[gaugeRow].x), gaugeRow),
      reach: Math.min(32, Math.ceil(0.2 * this.width)),
    });
    const [x, z] = this.columnAt(-0.04, DAM - 0.16);
    builder.place('Boat', { kind: 'boat', at: [x, Math.ceil(this.lakeLevel), z], course: 'drift' });
  }

  waterLevel(x: number, z: number): number {
    if (z <= this.damRow) return this.lakeLevel;
    const { outside, bed } = this.nearestBrook(x, z);
    return outside < 0.5 ? bed + BROOK.startDepth : 0;
  }
}

export const earthDam: FlatGenerator = {
  version: 1,
  size: SIZE,
  generate(builder, seed) {
    const scene = new EarthDam(builder, seed);
    scene.layGround();
    scene.buildVillage();
    scene.placeFixtures();
    return builder.finish((x, z) => scene.waterLevel(x, z));
  },
};
