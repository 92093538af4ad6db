/**
 * Three bays with the same jet, one for each way that a particle meets a wall.
 *
 * The wall is flat and the jet strikes it at an angle. A wall laid diagonally would be a stair of voxels, whose
 * corners stop a following particle much as they stop a sliding one.
 */
import { COLLISION_MODES } from '../../particles/particle';
import type { WorldBuilder } from '../world-builder';
import { COLORS, createHills, groundStrata, plantTree } from './features';
import type { FlatGenerator } from './generator';
import { pixelsOf } from './lettering';

// Lengths are in voxels, at full size. In a small world everything is scaled down.
const BAY = { width: 38, depth: 18, height: 26 };
/** The nozzle's distance from the bay's west side, and from its wall. */
const NOZZLE = [5, 8] as const;
/** The jet hits the wall 10 voxels up, still rising. A drop that follows the wall lands 28 voxels from the nozzle. */
const JET = { speed: 22, lean: 40, heading: 35, bounce: 0 };

const IDS = { stop: 'Stop', slide: 'Slide', follow: 'Follow' } as const;
const ACCENTS = { stop: '#e0705a', slide: '#e8bd55', follow: '#6cc59a' } as const;
/** The walls are dark, so that the drops stand out. */
const SLATE = ['#33414f', '#3a4958'];

class Court {
  private readonly scale: number;
  private readonly floor: number;
  private readonly bay: typeof BAY;
  /** The column of the first bay's west side, and the row of the wall. */
  private readonly west: number;
  private readonly wall: number;

  constructor(
    private readonly builder: WorldBuilder,
    private readonly seed: number,
  ) {
    const [width, height, depth] = builder.size;
    this.floor = Math.min(6, height >> 3);
    this.scale = Math.min(
      1,
      (width - 1) / (3 * BAY.width),
      (height - this.floor - 1) / BAY.height,
      depth / (2 * BAY.depth),
    );
    this.bay = {
      width: this.scaled(BAY.width),
      depth: this.scaled(BAY.depth),
      height: this.scaled(BAY.height),
    };
    this.west = (width - 1 - 3 * this.bay.width) >> 1;
    this.wall = (depth - this.bay.depth) >> 1;
  }

  private scaled(length: number): number {
    return Math.max(1, Math.floor(length * this.scale));
  }

  /**
   * Returns the distance from the edge of the long pool in front of the bays, in columns. It is 0 or less in the water.
   */
  private fromPool(x: number, z: number): number {
    const { west, wall, bay } = this;
    return Math.max(west + 6 - x, x - (west + 3 * bay.width - 6), Math.abs(z - (wall + bay.depth + 14)) - 5);
  }

  layGround(): void {
    const { floor, west, wall, bay } = this;
    const hills = createHills(this.seed);
    this.builder.layGround((x, z) => {
      const pool = this.fromPool(x, z);
      if (pool <= 0) return groundStrata(Math.max(1, floor - 3), COLORS.concrete);
      if (pool === 1) return groundStrata(floor, COLORS.plaster);
      if (x >= west && x <= west + 3 * bay.width && z >= wall && z <= wall + bay.depth)
        return groundStrata(floor, SLATE[((((x - west) % bay.width) >> 1) + ((z - wall) >> 1)) & 1]);
      if (pool <= 8) return groundStrata(floor, COLORS.gravel);
      return groundStrata(floor, hills(x / 22, z / 22) > 0.2 ? COLORS.meadow : COLORS.grass);
    });
  }

  /** Trees keep their size, so a small world has no room for them. */
  plantTrees(): void {
    const { builder, floor, west, wall, bay } = this;
    if (this.scale < 1) return;
    for (let x = west + 2; x < west + 3 * bay.width; x += 10) {
      plantTree(builder, [x, floor, wall - 10], 'oak', 10);
      plantTree(builder, [x, floor, wall + bay.depth + 32], 'fir', 5);
    }
  }

  buildBays(): void {
    const { builder, floor, wall, bay } = this;
    const top = floor + bay.height;
    COLLISION_MODES.forEach((mode, i) => {
      const [west, east] = [this.west + i * bay.width, this.west + (i + 1) * bay.width];
      builder.fillBlock([west, wall - 1], [east, wall], floor, top, SLATE[0]);
      builder.fillBlock([west, wall - 1], [east, wall], top, top + 1, COLORS.plaster);
      for (const x of [west, east]) {
        builder.fillBlock([x, wall - 1], [x, wall + 1], floor, top + 1, COLORS.plaster);
        builder.fillBlock([x, wall], [x, wall + bay.depth], floor, floor + 2, COLORS.plaster);
      }
      builder.fillBlock(
        [west + 1, wall + bay.depth],
        [east - 1, wall + bay.depth],
        floor,
        floor + 1,
        ACCENTS[mode],
      );
      if (this.scale === 1) this.inscribe(IDS[mode], west + bay.width / 2, top - 2, ACCENTS[mode]);

      const [x, z] = [west + this.scaled(NOZZLE[0]), wall + 1 + this.scaled(NOZZLE[1])];
      builder.fillRun(x, z, floor, floor + 1, ACCENTS[mode]);
      // A jet's reach goes with the square of its speed.
      const speed = Math.round(JET.speed * Math.sqrt(this.scale));
      builder.place(IDS[mode], { kind: 'fountain', at: [x, floor + 1, z], mode, ...JET, speed });
    });
  }

  /** Writes a word flush with the wall, so that the three walls have the same shape. */
  private inscribe(word: string, middle: number, top: number, color: string): void {
    for (const [across, row] of pixelsOf(word))
      this.builder.fillRun(middle + across, this.wall, top - row - 1, top - row, color);
  }

  waterLevel(x: number, z: number): number {
    return this.fromPool(x, z) <= 0 ? this.floor - 0.5 : 0;
  }
}

export const fountains: FlatGenerator = {
  version: 2,
  size: [128, 64, 96],
  generate(builder, seed) {
    const scene = new Court(builder, seed);
    scene.layGround();
    scene.buildBays();
    scene.plantTrees();
    return builder.finish((x, z) => scene.waterLevel(x, z));
  },
};
