/**
 * A canal from north to south, with a lock between two pounds (level stretches of water). A spring feeds the upper
 * pound, a bypass channel carries the surplus round the lock, and a weir lets it out of the lower pound to a sink.
 *
 * The canal keeps its size in any world. Positions are in columns east (e) and south (s) of the middle of the lock.
 */
import { clamp, type Vec3 } from '../../vector';
import { ONE } from '../../water/units';
import { NO_SIDES } from '../../water/world-sides';
import type { WorldBuilder } from '../world-builder';
import {
  buildHouse,
  COLORS,
  createHills,
  groundStrata,
  lengthOf,
  lerp,
  plantWoods,
  smoothstep,
  weirFlow,
} from './features';
import type { FlatGenerator } from './generator';

/** The lock is as wide as the canal, so that a boat on a course of north or south finds it. */
const HALF_WIDTH = 3;
const GATES = 7;
const LIFT = 4;
/** The heights from a pound's floor up to its weir, and to its banks. */
const SILL = 3;
const BANK = 5;
/** The lower banks are this much higher, for the wave that leaves the lock. */
const SURGE = 1;
/** The spring gives what a straight weir as wide as the bypass passes under this head. */
const HEAD = 0.55;
/** These are the steady height of each pound above its weir, and the steady depth of the water on the steps. */
const OVER_SILL = { upper: 0.5, lower: 0.6 };
const BROOK_DEPTH = 0.15;
/** Each pound widens into a pool, which fills or empties the lock with little change of level. */
const POOL = { radius: 16, upper: -27, lower: 25 };
const BYPASS = { middle: 11, halfWidth: 2, start: -13 };
const OUTFALL = 32;
const BRIDGE = 48;

class Canal {
  private readonly hills: (u: number, v: number) => number;
  private readonly middleX: number;
  private readonly middleZ: number;
  /** The floors of the two pounds. */
  private readonly lower: number;
  private readonly upper: number;

  constructor(
    private readonly builder: WorldBuilder,
    private readonly seed: number,
  ) {
    const [width, height, depth] = builder.size;
    this.hills = createHills(seed);
    [this.middleX, this.middleZ] = [width >> 1, depth >> 1];
    this.lower = clamp(height - 24, 2, 8);
    this.upper = this.lower + LIFT;
  }

  private cell(e: number, y: number, s: number): Vec3 {
    return [this.middleX + e, y, this.middleZ + s];
  }

  private block(
    [west, north]: number[],
    [east, south]: number[],
    from: number,
    to: number,
    color: string,
  ): void {
    const { middleX: x, middleZ: z } = this;
    this.builder.fillBlock([x + west, z + north], [x + east, z + south], from, to, color);
  }

  /** Returns the distance from the edge of the pounds and the lock, in columns. It is 0 or less in their water. */
  private fromCanal(e: number, s: number): number {
    const pool = lengthOf(e, s - (s < 0 ? POOL.upper : POOL.lower)) - POOL.radius - 0.4;
    return Math.min(Math.abs(e) - HALF_WIDTH, pool);
  }

  /** Returns the same distance for the bypass channel and the brook below the weir. */
  private fromBrook(e: number, s: number): number {
    const bypass = Math.max(Math.abs(e - BYPASS.middle), POOL.upper - s, s - POOL.lower);
    const tail = lengthOf(e - clamp(e, 0, OUTFALL), s - POOL.lower);
    return Math.min(Math.min(bypass, tail) - BYPASS.halfWidth, lengthOf(e - OUTFALL, s - POOL.lower) - 4.4);
  }

  private poundFloor(s: number): number {
    return s <= -GATES ? this.upper : this.lower;
  }

  private brookBed(e: number, s: number): number {
    if (e > POOL.radius) return this.lower + SILL - clamp(Math.floor((e - POOL.radius) / 3), 0, 3);
    return this.upper + SILL - clamp(Math.ceil((s - BYPASS.start) / 6), 0, LIFT);
  }

  /** Returns the height of the ground, which in the canal and the brook is that of their beds. */
  private ground(e: number, s: number): number {
    const [canal, brook] = [this.fromCanal(e, s), this.fromBrook(e, s)];
    if (canal <= 0) return this.poundFloor(s);
    if (brook <= 0) return this.brookBed(e, s);
    if (Math.abs(e) <= HALF_WIDTH + 3 && Math.abs(s) <= GATES + 1) return this.upper + BANK;
    const level = lerp(this.upper, this.lower + SURGE, smoothstep(-6, 15, s)) + BANK;
    const hillHeight = (1 + this.hills(e / 60, s / 60)) * lerp(8, 2.5, smoothstep(-50, 40, s));
    return Math.round(level + hillHeight * smoothstep(9, 44, Math.min(canal, brook + 4)));
  }

  private cover(e: number, s: number): string {
    const [canal, brook] = [this.fromCanal(e, s), this.fromBrook(e, s)];
    if (canal <= 0) return COLORS.ochre;
    const lockside = Math.abs(e) <= HALF_WIDTH + 3 && Math.abs(s) <= GATES + 1;
    if (canal <= 1 || brook <= 1 || lockside) return COLORS.stone;
    if (e < 0 && canal > 2 && canal <= 5) return COLORS.gravel;
    return this.hills(e / 22 + 3, s / 22) > 0.2 ? COLORS.meadow : COLORS.grass;
  }

  layGround(): void {
    this.builder.layGround((x, z) => {
      const [e, s] = [x - this.middleX, z - this.middleZ];
      const [ground, cover] = [this.ground(e, s), this.cover(e, s)];
      if (cover !== COLORS.stone) return groundStrata(ground, cover);
      return [
        [this.lower - 1, COLORS.rock],
        [ground - 1, COLORS.stone],
        [ground, COLORS.concrete],
      ];
    });
  }

  buildLock(): void {
    const top = this.upper + BANK;
    for (const [id, s] of [
      ['Upper gate', -GATES],
      ['Lower gate', GATES],
    ] as const) {
      const floor = this.poundFloor(s);
      const box = [this.cell(-HALF_WIDTH, floor, s), this.cell(HALF_WIDTH, top - 1, s)] as const;
      this.builder.place(id, { kind: 'gate', box, height: top - floor });
      // Balance beams, black with white tips.
      this.block([-6, s], [-4, s], top, top + 1, COLORS.window);
      this.block([4, s], [6, s], top, top + 1, COLORS.window);
      for (const e of [-7, 7]) this.block([e, s], [e, s], top, top + 1, COLORS.snow);
    }
  }

  /** Adds a humpbacked bridge, the lock-keeper's house, and trees. */
  addScenery(): void {
    const { builder, middleX, middleZ } = this;
    if (Math.min(middleX, middleZ, builder.size[1]) < 24) return;
    const bank = this.lower + BANK + SURGE;
    for (let e = -10; e <= 10; e++) {
      const deck = bank + Math.min(4, Math.ceil((11 - Math.abs(e)) / 2));
      const underside = Math.abs(e) > HALF_WIDTH ? bank : bank + Math.min(3, 4 - Math.abs(e));
      this.block([e, BRIDGE - 2], [e, BRIDGE + 2], underside, deck, COLORS.gravel);
      for (const s of [BRIDGE - 2, BRIDGE + 2]) this.block([e, s], [e, s], underside, deck + 1, '#b06a50');
    }
    const porch = this.ground(-15, -4);
    buildHouse(builder, this.cell(-15, porch, -4));
    this.block([-17, -5], [-17, -5], porch + 5, porch + 8, COLORS.stone);
    plantWoods(builder, this.seed, this.upper + BANK + 4, (x, z) => {
      const [e, s] = [x - middleX, z - middleZ];
      const clear = this.fromCanal(e, s) > 9 && this.fromBrook(e, s) > 6 && lengthOf(e + 15, s + 2) > 12;
      return clear ? this.ground(e, s) : null;
    });
  }

  placeFixtures(): void {
    const { builder, upper, lower } = this;
    const rate = weirFlow(2 * BYPASS.halfWidth + 1, HEAD);
    const spring = this.cell(3 - POOL.radius, upper, POOL.upper);
    // With no way out for its water, a spring would drown the world.
    if (builder.place('Sink', { kind: 'sink', at: this.cell(OUTFALL, lower, POOL.lower), rate: 10 * rate }))
      builder.place('Spring', { kind: 'spring', at: spring, rate });
    builder.place('Boat', {
      kind: 'boat',
      at: this.cell(0, upper + SILL + 1, -GATES - 9),
      course: 'south',
    });
  }

  /**
   * Lets the canal run on past the south side, as a sea at the lower pound's level. A wall there would throw the
   * lock's wave back over the banks. In a short world that side cuts the pool, so it stays a wall.
   */
  openSouthEnd(): void {
    if (this.middleZ <= POOL.lower + POOL.radius + 1) return;
    const seaLevel = Math.round((this.lower + SILL + OVER_SILL.lower) * ONE);
    this.builder.configure({ sides: { ...NO_SIDES, south: 'sea' }, seaLevel });
  }

  waterLevel(x: number, z: number): number {
    const [e, s] = [x - this.middleX, z - this.middleZ];
    const [upper, lower] = [this.upper + SILL + OVER_SILL.upper, this.lower + SILL + OVER_SILL.lower];
    if (this.fromCanal(e, s) <= 0) return s <= -GATES ? upper : lower;
    if (this.fromBrook(e, s) > 0) return 0;
    // A pound's water reaches over the steps that are level with its weir.
    const bed = this.brookBed(e, s);
    if (bed === this.upper + SILL) return upper;
    return bed === this.lower + SILL ? lower : bed + BROOK_DEPTH;
  }
}

export const canal: FlatGenerator = {
  version: 3,
  size: [128, 64, 128],
  generate(builder, seed) {
    const scene = new Canal(builder, seed);
    scene.layGround();
    scene.buildLock();
    scene.addScenery();
    scene.placeFixtures();
    scene.openSouthEnd();
    return builder.finish((x, z) => scene.waterLevel(x, z));
  },
};
