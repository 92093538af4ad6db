/** A sandy bay at low water, with the sea to the south. A castle stands on the beach, below the high-water mark. */
import { GRASS, LOOSE, PACKED } from '../../sand/layer';
import { roundToBed } from '../../voxels/fine-bed';
import { ONE, TICKS_PER_SECOND } from '../../water/units';
import { NO_SIDES } from '../../water/world-sides';
import type { Simulation } from '../../world/world';
import type { WorldBuilder } from '../world-builder';
import { cacheField, COLORS, createHills, groundStrata, lengthOf, lerp, smoothstep } from './features';
import type { FlatGenerator } from './generator';

const SIZE = [128, 32, 128] as const;

// Heights are in voxels at the default size, and scale down with the world. v is a fraction of the world's depth.
const SEA_BED = 2;
const MEAN_SEA = 5.8;
const TIDE = { range: 3.6, seconds: 480 };
const SWELL = { height: 0.7, seconds: 7 };
/** The beach rises evenly from the sea bed to the foot of the dunes. */
const SHORE = { from: 0.97, to: 0.26, top: 9 };
const DUNE_HEIGHT = 7;
/** At this rate one tide takes the castle. */
const EROSION = 4;
/** The boulders, each as its u and v, its radius as a fraction of the world's width, and its height. */
const ROCKS = [
  [0.02, 0.5, 0.11, 7],
  [0.06, 0.63, 0.075, 5.5],
  [0.13, 0.73, 0.04, 3.6],
  [0.04, 0.79, 0.035, 3.2],
  [0.99, 0.42, 0.08, 5.5],
  [0.94, 0.54, 0.04, 3],
  [0.87, 0.78, 0.03, 3],
] as const;

/** The castle keeps its size. Its lengths are in voxels, and its heights are counted from the beach at its middle. */
const CASTLE = { v: 0.62, yard: 0.3, wallAt: 9, wall: 2.3 };
/** Each tier of a tower, from the top, as its radius and height. Packed sand stands in steps of up to 3.7. */
const TOWER = [
  [1.5, 5.2],
  [3.3, 3.8],
] as const;
const KEEP = [
  [1.9, 7],
  [3.7, 3.8],
] as const;
const MOAT = { radius: 21, halfWidth: 4, depth: 1.2 };

/** Returns the height of the castle at an offset from its middle, or 0 outside it. The gate faces the sea. */
function castleAt(dx: number, dz: number): number {
  const [far, near] = [Math.max(Math.abs(dx), Math.abs(dz)), Math.min(Math.abs(dx), Math.abs(dz))];
  const fromTower = lengthOf(far - CASTLE.wallAt, near - CASTLE.wallAt);
  const tier =
    TOWER.find(([radius]) => fromTower < radius) ?? KEEP.find(([radius]) => lengthOf(dx, dz) < radius);
  if (tier) return tier[1];
  if (far > CASTLE.wallAt + 1) return 0;
  const isGate = dz > 0 && Math.abs(dx) < 2;
  return far < CASTLE.wallAt - 1 || isGate ? CASTLE.yard : CASTLE.wall;
}

/** Returns the share of its depth that the moat has at an offset from the castle's middle. A trench joins it to the sea. */
function moatAt(dx: number, dz: number): number {
  const fromRing = Math.abs(lengthOf(dx, dz) - MOAT.radius);
  const away = dz > MOAT.radius ? Math.min(fromRing, Math.abs(dx)) : fromRing;
  return smoothstep(MOAT.halfWidth + 1, 0.5, away);
}

class Beach {
  private readonly hills: (u: number, v: number) => number;
  private readonly width: number;
  private readonly depth: number;
  private readonly scale: number;
  /** The castle's middle column, or null if the world has no room for it. */
  private readonly castle: readonly [x: number, z: number] | null;
  private readonly rock: (x: number, z: number) => number;

  constructor(
    private readonly builder: WorldBuilder,
    seed: number,
  ) {
    const [width, height, depth] = builder.size;
    [this.width, this.depth, this.hills] = [width, depth, createHills(seed)];
    this.scale = Math.min(1, depth / SIZE[2], height / SIZE[1]);
    this.castle = Math.min(width, depth) >= 64 ? [width >> 1, Math.round(CASTLE.v * depth)] : null;
    this.rock = cacheField(builder.size, (x, z) => roundToBed(this.rockAt(x, z)));
  }

  /** Returns the height of the beach without its dunes. The bay curves toward the sea at both ends. */
  private shoreAt(x: number, z: number): number {
    const [u, v] = [x / this.width, z / this.depth];
    const curve = (0.4 * (u - 0.5) * (u - 0.5) + 0.012 * this.hills(3 * u, 5)) * smoothstep(1, 0.7, v);
    const share = Math.min(1, (SHORE.from - v + curve) / (SHORE.from - SHORE.to));
    return 1 + (SEA_BED - 1 + (SHORE.top - SEA_BED) * Math.max(0, share)) * this.scale;
  }

  private duneAt(x: number, z: number): number {
    const [u, v] = [x / this.width, z / this.depth];
    const mounds = 0.55 + 0.45 * this.hills(x / 44 + 9, z / 36);
    return (
      DUNE_HEIGHT * this.scale * mounds * smoothstep(SHORE.to + 0.04, 0.1, v + 0.03 * this.hills(4 * u, 20))
    );
  }

  /** Returns the height of the firm ground: a shelf under the sand, and boulders that stand out of it. */
  private rockAt(x: number, z: number): number {
    const rough = this.hills(x / 9 + 50, z / 9);
    let height = Math.max(this.shoreAt(x, this.depth), this.shoreAt(x, z) - 3 * this.scale);
    for (const [u, v, radius, tall] of ROCKS) {
      const away =
        lengthOf(x - u * this.width, z - v * this.depth) / (radius * Math.min(this.width, this.depth));
      const dome = 1 - away * away + 0.3 * rough;
      height = Math.max(height, this.shoreAt(x, z) + dome * tall * this.scale);
    }
    return height;
  }

  private sandAt(x: number, z: number): [surface: number, binding: number] {
    const [shore, dune] = [this.shoreAt(x, z), this.duneAt(x, z)];
    if (this.castle) {
      const [dx, dz] = [x - this.castle[0], z - this.castle[1]];
      const [base, built, dug] = [this.shoreAt(...this.castle), castleAt(dx, dz), moatAt(dx, dz)];
      const isIsland = lengthOf(dx, dz) < MOAT.radius;
      if (built > 0) return [base + built, PACKED];
      if (isIsland) return [lerp(base + CASTLE.yard, base - MOAT.depth, dug), PACKED];
      // The moat's bed is level, so its trench runs out where the beach has fallen to that level.
      if (dug > 0) return [shore - dug * Math.max(0, shore - base + MOAT.depth), LOOSE];
    }
    const isGrown = dune > (2.2 + 3 * this.hills(x / 13, z / 13 + 30)) * this.scale && dune > 0.3;
    return [shore + dune, isGrown ? GRASS : LOOSE];
  }

  layGround(): void {
    const { builder, rock } = this;
    builder.layGround((x, z) => {
      const isBoulder =
        rock(x, z) > this.shoreAt(x, z) - 1 && rock(x, z) > this.shoreAt(x, this.depth) + 0.01;
      return groundStrata(Math.floor(rock(x, z)), isBoulder ? COLORS.rock : COLORS.sand);
    });
    builder.layFineBed(rock);
    builder.laySand(
      (x, z) => Math.max(0, this.sandAt(x, z)[0] - rock(x, z)),
      (x, z) => this.sandAt(x, z)[1],
    );
  }

  /** Fills the sea to low water, and starts the tide from there. */
  finish(): Simulation {
    const { builder, scale } = this;
    const [mean, range] = [1 + (MEAN_SEA - 1) * scale, TIDE.range * scale];
    const period = TIDE.seconds * TICKS_PER_SECOND;
    builder.configure({
      sides: { ...NO_SIDES, south: 'sea' },
      erosion: EROSION,
      seaLevel: Math.round(mean * ONE),
      swell: {
        height: Math.round(SWELL.height * scale * ONE),
        period: SWELL.seconds * TICKS_PER_SECOND,
        phase: 0,
      },
    });
    const world = builder.finish(() => mean - range / 2);
    // A command would start the tide at its middle level.
    world.configure({ tide: { range: Math.round(range * ONE), period, phase: 0.75 * period } });
    return world;
  }
}

export const beach: FlatGenerator = {
  version: 1,
  size: SIZE,
  generate(builder, seed) {
    const scene = new Beach(builder, seed);
    scene.layGround();
    return scene.finish();
  },
};
