/** The first world: a lake behind a dam, and below it a river past a bridge, a cave and a village. */
import { clamp, type Vec3 } from '../../vector';
import { Patch } from '../../water/backend';
import { ONE, TICKS_PER_SECOND } from '../../water/units';
import type { Simulation } from '../../world/world';
import type { WorldBuilder } from '../world-builder';
import { USUAL_SIZES } from './catalog';
import {
  buildHouse,
  cacheHeights,
  COLORS,
  createHills,
  groundStrata,
  isFertile,
  lerp,
  plantWoods,
  smoothstep,
  steepness,
  weirFlow,
} from './features';
import type { FlatGenerator } from './generator';

// Positions are fractions of the world's width (u) and depth (v), and heights are fractions of its height.
const DAM = 0.4;
const BRIDGE = 0.62;
const CAVE = 0.745;
const LAKE_LEVEL = 0.29;
const CREST = 0.31;

// These lengths are in voxels.
/** How far the lake stands above the lip of the dam's notch. */
const HEAD = 0.55;
/** How far the river's bed lies below its banks, and its mean depth once it has settled. */
const RIVER_CUT = 2;
const RIVER_DEPTH = 0.23;

class Valley {
  private readonly hills: (u: number, v: number) => number;
  private readonly width: number;
  private readonly height: number;
  private readonly depth: number;
  /** Half the width of the river and of the dam's notch, in columns. */
  private readonly halfWidth: number;
  /** The height of the notch's floor, and the thickness of the dam's crest in rows. */
  private readonly sill: number;
  private readonly thickness: number;
  /** Returns the y of the first cell above the ground. */
  private readonly ground: (x: number, z: number) => number;

  constructor(
    private readonly builder: WorldBuilder,
    private readonly seed: number,
  ) {
    this.hills = createHills(seed);
    [this.width, this.height, this.depth] = builder.size;
    this.halfWidth = Math.max(1, Math.round(this.width / 64));
    this.sill = Math.floor(LAKE_LEVEL * this.height);
    this.thickness = Math.max(1, Math.round(this.depth / 64));
    this.ground = cacheHeights(builder.size, (x, z) => this.heightAt(x, z));
  }

  /** Returns the u of the river at a v. */
  private course(v: number): number {
    return 0.5 + 0.06 * this.hills(1.3 * v + 40, 11) * smoothstep(0.02, 0.2, Math.abs(v - DAM));
  }

  /** Returns the distance from the middle of the river, in columns. */
  private fromRiver(x: number, z: number): number {
    return Math.abs(x + 0.5 - this.course((z + 0.5) / this.depth) * this.width);
  }

  /** Returns the height of the valley's floor, which never rises on the way south. */
  private bed(z: number): number {
    const v = (z + 0.5) / this.depth;
    const share = lerp(0.17, 0.085, smoothstep(DAM, 1, v)) + 0.17 * smoothstep(0.13, 0, v);
    return Math.max(RIVER_CUT + 1, Math.round(share * this.height));
  }

  private heightAt(x: number, z: number): number {
    const [u, v] = [(x + 0.5) / this.width, (z + 0.5) / this.depth];
    const lake = smoothstep(DAM - 0.02, DAM - 0.17, v) * smoothstep(-0.02, 0.13, v);
    const plain = smoothstep(0.66, 0.95, v);
    const away = Math.abs(u - this.course(v));
    const rough = away + 0.022 * this.hills(7 * u + 20, 7 * v) * smoothstep(0.01, 0.1, Math.abs(v - DAM));

    const cut = clamp(RIVER_CUT - 1 - Math.floor(this.fromRiver(x, z) - this.halfWidth), 0, RIVER_CUT);
    const floorWidth = 0.04 + 0.13 * lake + 0.11 * plain;
    const bank = smoothstep(floorWidth, floorWidth + 0.085 + 0.08 * lake + 0.16 * plain, rough);
    const swell = smoothstep(0.12, 0.45, away);
    const upland =
      lerp(0.365, 0.2, smoothstep(DAM + 0.03, 1, v)) +
      swell * lerp(0.17, 0.07, v) * (1 + this.hills(2.6 * u, 2.6 * v)) +
      0.012 * this.hills(6 * u, 6 * v + 9);
    return Math.max(1, Math.round(lerp(this.bed(z), upland * this.height, bank)) - cut);
  }

  private cover(x: number, z: number, ground: number): string {
    const [u, v] = [x / this.width, z / this.depth];
    const patches = this.hills(9 * u + 3, 9 * v);
    if (ground > (0.6 + 0.02 * patches) * this.height) return COLORS.snow;
    if (steepness(this.ground, x, z) >= 2 || ground > (0.54 + 0.03 * patches) * this.height)
      return COLORS.rock;
    const shore = v < DAM ? ground <= LAKE_LEVEL * this.height + 1 : Math.abs(u - this.course(v)) < 0.03;
    if (shore) return COLORS.sand;
    if (ground > (0.42 + 0.03 * patches) * this.height) return COLORS.upland;
    return patches > 0.2 ? COLORS.meadow : COLORS.grass;
  }

  /** Returns the row of the dam's upstream face, which arches into the lake. */
  private damFace(x: number): number {
    const across = Math.min(Math.abs((x + 0.5) / this.width - 0.5), 0.14);
    return Math.floor((DAM + 1.6 * across * across) * this.depth);
  }

  layGround(): void {
    this.builder.layGround((x, z) => {
      const ground = this.ground(x, z);
      return groundStrata(
        ground,
        this.cover(x, z, ground),
        2 * this.hills((2 * x) / this.width, (2 * z) / this.depth + 30),
      );
    });
  }

  buildDam(): void {
    const crest = Math.ceil(CREST * this.height);
    const { thickness } = this;
    for (let x = 0; x < this.width; x++) {
      for (let row = 0; row < thickness + 2; row++) {
        const z = this.damFace(x) + row;
        // The notch goes on down the buttress as a chute, or its water would run off along the ledges.
        const lip = this.fromRiver(x, z) < this.halfWidth ? this.sill : crest;
        const top = row < thickness ? lip : Math.round(lip - (row - thickness + 1) * 0.055 * this.height);
        const ground = this.ground(x, z);
        if (ground < top) this.builder.fillRun(x, z, ground - 1, top, COLORS.concrete);
      }
    }
  }

  buildBridge(): void {
    const row = Math.round(BRIDGE * this.depth);
    const centre = Math.round(this.course(BRIDGE) * this.width);
    const deck = Math.round(0.265 * this.height);
    const half = Math.max(1, Math.round(this.depth / 128));
    const bay = Math.max(4, Math.round(0.04 * this.width));
    for (let x = centre - 4 * bay; x <= centre + 4 * bay; x++) {
      // A round arch in each bay, and a pier between two.
      const offset = Math.abs(((x - centre + 5 * bay) % (2 * bay)) - bay);
      const rise = offset < bay - 1 ? Math.sqrt((bay - 1) * (bay - 1) - offset * offset) : -this.height;
      const underside = Math.min(deck - 1, Math.round(deck - 1 - bay + rise));
      for (let z = row - half; z <= row + half; z++) {
        const ground = this.ground(x, z);
        if (ground > deck) continue;
        const parapet = half > 1 && Math.abs(z - row) === half ? 1 : 0;
        this.builder.fillRun(x, z, Math.max(underside, ground - 1), deck + parapet, COLORS.stone);
      }
    }
  }

  /** Digs a tunnel down from above the river's bank into a chamber, with a hole in its roof to look in by. */
  digCave(): void {
    const radius = Math.max(1.5, 0.036 * Math.min(this.height, this.width / 2));
    const [mouthU, row] = [this.course(CAVE) - 0.065, CAVE * this.depth];
    const bed = this.bed(Math.round(row));
    let centre: Vec3 = [0, 0, 0];
    for (let t = 0; t <= 1; t += 1 / 64) {
      const y = bed + radius - 0.5 - 0.053 * this.height * t;
      centre = [
        Math.round((mouthU - 0.195 * t) * this.width),
        Math.round(y),
        Math.round(row - 0.07 * t * t * this.depth),
      ];
      this.builder.remove({ sphere: centre, radius: radius * (1 + 0.15 * this.hills(6 * t, 50)) });
    }
    const [x, y, z] = centre;
    for (const [dx, dz] of [
      [0, 0],
      [-1.4, 0.8],
      [-0.6, -1.5],
      [0.4, 1.4],
    ]) {
      this.builder.remove({
        sphere: [Math.round(x + dx * radius), y + 2, Math.round(z + dz * radius)],
        radius: 2 * radius,
      });
    }
    for (let up = y; up < this.ground(x, z) + radius; up += 2) {
      this.builder.remove({
        sphere: [x, up, z + Math.round((up - y) / 4)],
        radius: radius * (1.3 + (up - y) / 50),
      });
    }
  }

  /** Adds houses and trees. They keep their size, so a small world has no room for them. */
  addScenery(): void {
    if (Math.min(this.width, this.depth, 2 * this.height) < 128) return;
    for (const [du, v] of [
      [0.065, 0.8],
      [0.115, 0.855],
      [0.06, 0.9],
      [-0.07, 0.87],
      [-0.115, 0.93],
      [0.15, 0.935],
    ]) {
      const [x, z] = [Math.round((this.course(v) + du) * this.width), Math.round(v * this.depth)];
      buildHouse(this.builder, [x, this.ground(x, z), z]);
    }
    plantWoods(this.builder, this.seed, 0.36 * this.height, (x, z) => {
      const [u, v, ground] = [x / this.width, z / this.depth, this.ground(x, z)];
      const cleared = v > DAM - 0.03 && Math.abs(u - this.course(v) + 0.08) < 0.28;
      return !cleared && isFertile(this.cover(x, z, ground)) ? ground : null;
    });
  }

  /** The spring gives what the notch passes with the lake at its starting level, so that level holds. */
  placeFixtures(): void {
    const { builder, depth, halfWidth } = this;
    const inRiver = (v: number): Vec3 => {
      const z = Math.floor(v * depth);
      const x = Math.floor(this.course((z + 0.5) / depth) * this.width);
      return [x, this.ground(x, z), z];
    };
    const rate = weirFlow(2 * halfWidth, HEAD);
    const middle = this.width >> 1;
    builder.place('Spring', { kind: 'spring', at: inRiver(0.02), rate });
    // The sink can take far more than the spring gives, so that a flood drains in the end.
    builder.place('Sink', { kind: 'sink', at: inRiver(0.985), rate: 8 * rate });
    builder.place('Gauge', { kind: 'gauge', at: inRiver(BRIDGE + 0.05), reach: 6 * halfWidth });
    builder.place('Boat', {
      kind: 'boat',
      at: [middle, this.sill + 1, Math.floor((DAM - 0.09) * depth)],
      course: 'drift',
    });
  }

  waterLevel(x: number, z: number): number {
    const face = this.damFace(x);
    if (z < face) return this.sill + HEAD;
    if (z < face + this.thickness) return this.fromRiver(x, z) < this.halfWidth ? this.sill + HEAD : 0;
    return this.fromRiver(x, z) < this.halfWidth ? this.bed(z) - RIVER_CUT + RIVER_DEPTH : 0;
  }

  /** Sets the river below the dam moving south, at the speed that carries what the spring gives. */
  startRiver({ grid, basins, water }: Simulation): void {
    const speed = weirFlow(2 * this.halfWidth, HEAD) / (2 * this.halfWidth * RIVER_DEPTH);
    const velocity = Math.round((speed * 256 * ONE) / TICKS_PER_SECOND);
    const patch = new Patch();
    for (let x = 0; x < this.width; x++) {
      for (let z = this.damFace(x) + this.thickness; z < this.depth - 1; z++) {
        if (this.fromRiver(x, z) >= this.halfWidth) continue;
        for (const link of basins.chain(basins.skyLink(grid.columnAt(x, z), 1))) patch.set(link, velocity);
      }
    }
    water.write(patch);
  }
}

export const valley: FlatGenerator = {
  version: 4,
  size: USUAL_SIZES.valley,
  generate(builder, seed) {
    const scene = new Valley(builder, seed);
    scene.layGround();
    scene.buildDam();
    scene.buildBridge();
    scene.digCave();
    scene.addScenery();
    scene.placeFixtures();
    const world = builder.finish((x, z) => scene.waterLevel(x, z));
    scene.startRiver(world);
    return world;
  },
};
