/** Continents with shelves and mountain chains, ice at the poles, sea caves, and rivers that a sink keeps in balance. */
import { seededRandom } from '../../mix';
import { clamp, type Vec3 } from '../../vector';
import { DIRECTIONS, type Grid } from '../../world/grid';
import { barePlanet, bedCover, createNoise, crustStrata, landCover, type Noise } from '../planet-ground';
import { type PlanetPlan, planPlanet } from '../planet-plan';
import type { WorldBuilder } from '../world-builder';
import { COLORS, smoothstep, weirFlow } from './features';
import type { PlanetGenerator } from './generator';

const SEA_SHARE = 0.64;
/** The height of the highest mountains, as a multiple of the sea's depth. */
const PEAKS = 1.4;
const RIVERS = 2;
const CAVES = 6;
/** The depth of the water in a river's bed at the start, in layers. */
const HEAD = 0.3;

class Continents {
  private readonly grid: Grid;
  private readonly noise: Noise;
  /** The height of each column, in layers. */
  private readonly tops: Int16Array;
  /** The depth of the deepest sea and the height of the highest land, in layers from the shore. */
  private readonly deepest: number;
  private readonly highest: number;
  /** How many octaves of noise are used. Finer ones would fall between the columns. */
  private readonly octaves: number;
  private readonly riverBeds = new Set<number>();

  constructor(
    private readonly builder: WorldBuilder,
    private readonly plan: PlanetPlan,
    seed: number,
    depth: number,
  ) {
    this.grid = builder.grid;
    this.noise = createNoise(seed);
    this.deepest = Math.ceil(depth / plan.scale.metresPerLayer);
    this.highest = (PEAKS * depth) / plan.scale.metresPerLayer;
    this.octaves = 30 - Math.clz32(this.grid.faceSize[0]);
    const land = new Float32Array(this.grid.columnCount).map((_, column) => this.landAt(this.rayOf(column)));
    // Every column has the same area, so a fraction of the sorted columns is the same fraction of the planet.
    const coast = land.slice().sort()[Math.floor(SEA_SHARE * land.length)];
    this.tops = new Int16Array(land.length).map((_, column) =>
      this.topAt(this.rayOf(column), land[column] - coast),
    );
  }

  private rayOf(column: number): Vec3 {
    return this.builder.rayAt(this.grid.xOf(column), this.grid.zOf(column));
  }

  /** Returns the noise that shapes the continents, in a direction from the core. Land lies where it is highest. */
  private landAt(ray: Vec3): number {
    const [x, y, z] = ray.map((part, axis) => part + 0.16 * this.noise(ray, 1 + axis, 1.6, 1));
    // Ice needs land to lie on.
    return this.noise([x, y, z], 0, 0.95, this.octaves) + 0.9 * smoothstep(0.9, 0.99, Math.abs(ray[1]));
  }

  /** `inland` is 0 at the coast, and about 0.5 in the heart of a continent. */
  private topAt(ray: Vec3, inland: number): number {
    const { shore } = this.plan;
    const ridge = Math.max(0, 1 - 2.6 * Math.abs(this.noise(ray, 4, 1.3, 2)));
    const rough = this.noise(ray, 5, 5, this.octaves - 2);
    if (inland < 0) {
      const slope = 0.1 * smoothstep(0, -0.08, inland) + 0.85 * smoothstep(-0.04, -0.34, inland);
      const depth = slope * (0.95 - 0.35 * ridge * ridge + 0.15 * rough);
      return shore - clamp(Math.ceil(depth * this.deepest), 1, this.deepest);
    }
    const plains = smoothstep(0, 0.5, inland) * (0.24 + 0.14 * rough);
    const chains = smoothstep(0.02, 0.26, inland) * ridge * ridge * (0.62 + 0.4 * rough);
    return shore + Math.floor(clamp(plains + chains, 0, 1) * this.highest);
  }

  /**
   * Maps each column of land to the next one on a way to the sea that keeps to low ground. That next column comes
   * earlier in the map.
   */
  private drainage(random: () => number): Map<number, number> {
    const { grid, tops } = this;
    const next = new Map<number, number>();
    const waiting = Array.from({ length: this.plan.size[1] }, (): number[] => []);
    tops.forEach((top, column) => top < this.plan.shore && waiting[0].push(column));
    waiting.forEach((columns, level) => {
      while (columns.length > 0) {
        // Taking the columns in a random order makes the ways across a plain wind, and not run straight.
        const pick = Math.floor(random() * columns.length);
        const column = columns[pick];
        columns[pick] = columns[columns.length - 1];
        columns.pop();
        for (let direction = 0; direction < DIRECTIONS; direction++) {
          const other = grid.beside(column, direction);
          if (tops[other] < this.plan.shore || next.has(other)) continue;
          next.set(other, column);
          waiting[Math.max(level, tops[other])].push(other);
        }
      }
    });
    return next;
  }

  /** Cuts rivers from springs that stand in warm lands, far apart, where the way to the sea is longest. */
  cutRivers(random: () => number): void {
    const { grid, tops, builder } = this;
    const next = this.drainage(random);
    const hills = this.plan.shore + 0.4 * this.highest;
    const sources = [...next.keys()].filter(
      (column) => tops[column] <= hills && Math.abs(this.rayOf(column)[1]) < 0.7,
    );
    const lengths = new Int32Array(grid.columnCount);
    for (const [column, below] of next) lengths[column] = lengths[below] + 1;
    sources.sort((a, b) => lengths[a] - lengths[b] || a - b);
    const rate = weirFlow(1, HEAD);
    const springs: number[] = [];
    while (springs.length < RIVERS) {
      const source = sources.findLast((column) => springs.every((other) => this.areFarApart(column, other)));
      if (source === undefined) break;
      let bed = Infinity;
      for (
        let column = source;
        next.has(column) && !this.riverBeds.has(column);
        column = next.get(column) ?? column
      ) {
        tops[column] = bed = Math.min(bed, tops[column] - 1);
        this.riverBeds.add(column);
      }
      springs.push(source);
      builder.place(`Spring ${springs.length}`, { kind: 'spring', at: this.cellOver(source), rate });
    }
    // With no way out for its water, a spring would drown the world. The sink goes deep and far from the equator, where
    // no spin leaves it dry.
    let abyss = 0;
    const lowness = (column: number): number => 8 * Math.abs(this.rayOf(column)[1]) - tops[column];
    for (let column = 0; column < grid.columnCount; column += 7)
      if (lowness(column) > lowness(abyss)) abyss = column;
    if (springs.length > 0)
      builder.place('Sink', { kind: 'sink', at: this.cellOver(abyss), rate: rate * springs.length });
  }

  private areFarApart(a: number, b: number): boolean {
    const [from, to] = [this.rayOf(a), this.rayOf(b)];
    return from[0] * to[0] + from[1] * to[1] + from[2] * to[2] < 0.5;
  }

  private cellOver(column: number): Vec3 {
    return [this.grid.xOf(column), this.tops[column], this.grid.zOf(column)];
  }

  layGround(): void {
    const { shore } = this.plan;
    this.builder.layGround((x, z) => {
      const column = this.grid.columnAt(x, z);
      const [top, ray] = [this.tops[column], this.rayOf(column)];
      if (this.riverBeds.has(column)) return crustStrata(top, COLORS.gravel);
      if (top < shore) return crustStrata(top, bedCover((shore - 1 - top) / this.deepest));
      return crustStrata(
        top,
        landCover((top - shore) / this.highest, ray[1], 0.8 * this.noise(ray, 6, 2.2, 3)),
      );
    });
  }

  /** Digs tunnels in from the coast at the water's edge, wherever the land is high enough to roof them. */
  digCaves(random: () => number): void {
    const { grid, tops } = this;
    const { shore } = this.plan;
    const headroom = Math.max(2, Math.round(this.highest / 8));
    const reach = grid.faceSize[0] >> 2;
    for (let dug = 0, tries = 0; dug < CAVES && tries < 4000; tries++) {
      const mouth = Math.floor(random() * grid.columnCount);
      const [dx, dz] = [
        [1, 0],
        [0, 1],
        [-1, 0],
        [0, -1],
      ][tries % DIRECTIONS];
      const path = Array.from({ length: reach }, (_, i) =>
        grid.columnFrom(mouth, dx * (i + 1), dz * (i + 1)),
      );
      const roofed = path.findIndex((column) => tops[column] > shore + headroom);
      if (tops[mouth] >= shore || roofed < 0 || roofed > 2 + reach / 8) continue;
      const end = path.findLastIndex((column) => tops[column] > shore + headroom);
      const columns = path.slice(0, end + 1).flatMap((column) => [column, grid.columnFrom(column, dz, dx)]);
      if (columns.some((column) => this.riverBeds.has(column))) continue;
      for (const column of columns)
        this.builder.fillRun(grid.xOf(column), grid.zOf(column), Math.max(1, shore - 2), shore + headroom);
      dug++;
    }
  }

  waterLevel(x: number, z: number, floor: number): number {
    const { seaLevel } = this.plan.planet;
    return floor > seaLevel && this.riverBeds.has(this.grid.columnAt(x, z)) ? floor + HEAD : seaLevel;
  }
}

export const planet: PlanetGenerator = {
  version: 2,
  generatePlanet(label, { depth = 6000, ...options }) {
    const { seed } = label.origin;
    const plan = planPlanet(options, { depth, height: PEAKS * depth });
    const builder = barePlanet(plan, label);
    const scene = new Continents(builder, plan, seed, depth);
    scene.cutRivers(seededRandom(seed + 2));
    scene.layGround();
    scene.digCaves(seededRandom(seed + 1));
    return builder.finish((x, z, floor) => scene.waterLevel(x, z, floor));
  },
};
