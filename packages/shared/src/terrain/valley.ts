/** The first world: a lake behind a dam, and below it a valley with a bridge, a cave and a village. */
import { seededRandom } from '../mix';
import type { Vec3 } from '../vector';
import type { Landscape } from './landscape';
import { buildHouse, COLORS, createHills, groundStrata, lerp, plantTree, smoothstep } from './scenery';
import type { Terrain } from './terrains';

// Places are shares of the world's width (u) and depth (v), and heights are shares of its height.
const DAM = 0.4;
const BRIDGE = 0.62;
const CAVE = 0.745;
const LAKE_LEVEL = 0.29;
const CREST = 0.31;

class Valley {
  private readonly hills: (u: number, v: number) => number;
  private readonly width: number;
  private readonly height: number;
  private readonly depth: number;

  constructor(
    private readonly landscape: Landscape,
    private readonly seed: number,
  ) {
    this.hills = createHills(seed);
    [this.width, this.height, this.depth] = landscape.size;
  }

  /** Where the river runs. */
  private course(v: number): number {
    return 0.5 + 0.06 * this.hills(1.3 * v + 40, 11) * smoothstep(0.02, 0.2, Math.abs(v - DAM));
  }

  /** The first cell above the ground. */
  private ground(x: number, z: number): number {
    const [u, v] = [(x + 0.5) / this.width, (z + 0.5) / this.depth];
    const lake = smoothstep(DAM - 0.02, DAM - 0.17, v) * smoothstep(-0.02, 0.13, v);
    const plain = smoothstep(0.66, 0.95, v);
    const away = Math.abs(u - this.course(v));
    const rough = away + 0.022 * this.hills(7 * u + 20, 7 * v) * smoothstep(0.01, 0.1, Math.abs(v - DAM));

    const bed = lerp(0.17, 0.085, smoothstep(DAM, 1, v)) + 0.17 * smoothstep(0.13, 0, v);
    const channel = 0.018 * smoothstep(0.04, 0.012, away);
    const floorWidth = 0.04 + 0.13 * lake + 0.11 * plain;
    const bank = smoothstep(floorWidth, floorWidth + 0.085 + 0.08 * lake + 0.16 * plain, rough);
    const swell = smoothstep(0.12, 0.45, away);
    const upland =
      lerp(0.365, 0.2, smoothstep(DAM + 0.03, 1, v)) +
      swell * lerp(0.17, 0.07, v) * (1 + this.hills(2.6 * u, 2.6 * v)) +
      0.012 * this.hills(6 * u, 6 * v + 9);
    return Math.max(1, Math.round(lerp(bed - channel, upland, bank) * this.height));
  }

  private steepness(x: number, z: number): number {
    const alongX = Math.abs(this.ground(x + 1, z) - this.ground(x - 1, z));
    return Math.max(alongX, Math.abs(this.ground(x, z + 1) - this.ground(x, z - 1))) / 2;
  }

  private cover(x: number, z: number, ground: number): string {
    const [u, v] = [x / this.width, z / this.depth];
    const patches = this.hills(9 * u + 3, 9 * v);
    if (ground > (0.6 + 0.02 * patches) * this.height) return COLORS.snow;
    if (this.steepness(x, z) >= 2 || ground > (0.54 + 0.03 * patches) * this.height) return COLORS.rock;
    const shore = v < DAM ? ground <= LAKE_LEVEL * this.height + 1 : Math.abs(u - this.course(v)) < 0.03;
    if (shore) return COLORS.sand;
    if (ground > (0.42 + 0.03 * patches) * this.height) return COLORS.upland;
    return patches > 0.2 ? COLORS.meadow : COLORS.grass;
  }

  /** The row of the dam's upstream face. It arches into the lake. */
  private damFace(x: number): number {
    const across = Math.min(Math.abs((x + 0.5) / this.width - 0.5), 0.14);
    return Math.floor((DAM + 1.6 * across * across) * this.depth);
  }

  layGround(): void {
    this.landscape.layGround((x, z) => {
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
    const thickness = Math.max(1, Math.round(this.depth / 64));
    for (let x = 0; x < this.width; x++) {
      for (let row = 0; row < thickness + 2; row++) {
        const z = this.damFace(x) + row;
        const top = row < thickness ? crest : Math.round(crest - (row - thickness + 1) * 0.055 * this.height);
        const ground = this.ground(x, z);
        if (ground < top) this.landscape.fillRun(x, z, ground - 1, top, COLORS.concrete);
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
        this.landscape.fillRun(x, z, Math.max(underside, ground - 1), deck + parapet, COLORS.stone);
      }
    }
  }

  /** A tunnel that leads down from the river bank into a chamber, with a hole in its roof to look in by. */
  digCave(): void {
    const radius = Math.max(1.5, 0.036 * Math.min(this.height, this.width / 2));
    const [mouthU, row] = [this.course(CAVE) - 0.03, CAVE * this.depth];
    const bed = this.ground(Math.round(this.course(CAVE) * this.width), Math.round(row));
    let centre: Vec3 = [0, 0, 0];
    for (let t = 0; t <= 1; t += 1 / 64) {
      const y = bed + radius - 0.5 - 0.035 * this.height * t;
      centre = [
        Math.round((mouthU - 0.23 * t) * this.width),
        Math.round(y),
        Math.round(row - 0.07 * t * t * this.depth),
      ];
      this.landscape.remove({ sphere: centre, radius: radius * (1 + 0.15 * this.hills(6 * t, 50)) });
    }
    const [x, y, z] = centre;
    for (const [dx, dz] of [
      [0, 0],
      [-1.4, 0.8],
      [-0.6, -1.5],
      [0.4, 1.4],
    ]) {
      this.landscape.remove({
        sphere: [Math.round(x + dx * radius), y + 2, Math.round(z + dz * radius)],
        radius: 2 * radius,
      });
    }
    for (let up = y; up < this.ground(x, z) + radius; up += 2) {
      this.landscape.remove({
        sphere: [x, up, z + Math.round((up - y) / 4)],
        radius: radius * (1.3 + (up - y) / 50),
      });
    }
  }

  /** Trees and houses keep their size, so a small world has no room for them. */
  settle(): void {
    if (Math.min(this.width, this.depth, 2 * this.height) < 128) return;
    const random = seededRandom(this.seed + 1);
    for (const [du, v] of [
      [0.065, 0.8],
      [0.115, 0.855],
      [0.06, 0.9],
      [-0.07, 0.87],
      [-0.115, 0.93],
      [0.15, 0.935],
    ]) {
      const [x, z] = [Math.round((this.course(v) + du) * this.width), Math.round(v * this.depth)];
      buildHouse(this.landscape, [x, this.ground(x, z), z]);
    }
    for (let row = 4; row < this.depth - 8; row += 7) {
      for (let column = 4; column < this.width - 8; column += 7) {
        const [x, z] = [column + Math.floor(random() * 5), row + Math.floor(random() * 5)];
        const [u, v, ground] = [x / this.width, z / this.depth, this.ground(x, z)];
        const woods = this.hills(4 * u + 60, 4 * v) - 0.9 * random();
        const cover = this.cover(x, z, ground);
        const fertile = cover === COLORS.grass || cover === COLORS.meadow || cover === COLORS.upland;
        const cleared = v > DAM - 0.03 && Math.abs(u - this.course(v) + 0.08) < 0.28;
        if (woods < -0.2 || !fertile || cleared) continue;
        plantTree(
          this.landscape,
          [x, ground, z],
          ground > 0.36 * this.height ? 'fir' : 'oak',
          6 + Math.floor(random() * 3),
        );
      }
    }
  }

  waterLevel(x: number, z: number): number {
    return z < this.damFace(x) ? Math.floor(LAKE_LEVEL * this.height) + 0.5 : 0;
  }
}

export const valley: Terrain = {
  title: 'The valley',
  version: 1,
  size: [256, 128, 256],
  generate(landscape, seed) {
    const place = new Valley(landscape, seed);
    place.layGround();
    place.buildDam();
    place.buildBridge();
    place.digCave();
    place.settle();
    return landscape.finish((x, z) => place.waterLevel(x, z));
  },
};
