import { occupancyOf } from '@spillway/shared/particles/occupancy';
import { MAX_LIFE } from '@spillway/shared/particles/particle';
import { AIR, type Chunk } from '@spillway/shared/voxels/chunk';
import { TICKS_PER_SECOND } from '@spillway/shared/water/units';
import type { World } from '@spillway/shared/world/world';
import type { Engine } from '../engine/engine';

const TICK_MS = 1000 / TICKS_PER_SECOND;
/** A slow picture shows particles in slow motion, and does not pay for every tick that it missed. */
const MOST_TICKS = 6;
const EASING_TICKS = 20;

export interface ParticleBudget {
  count: number;
  /** Particles for each voxel of falling water. */
  sprayDensity: number;
}

/** The page's own clock for what is only for show: easing the drawn water, and moving the particles. */
export class Animator {
  /** How far the picture is from the last animation to the next, from 0 to 1. */
  between = 1;
  /** Set it when the water has changed with no step. */
  stirred = true;
  private lastMs = 0;
  /** Until the last particle has died and the ground has dried. */
  private ticksLeft = 0;
  private seen = { tick: -1, voxels: -1 };
  private readonly colliders: Chunk[];

  constructor(
    private readonly world: World<Engine>,
    private readonly budget: ParticleBudget,
  ) {
    this.colliders = new Array<Chunk>(world.grid.tileCount * world.grid.layers).fill(AIR);
  }

  get active(): boolean {
    return this.ticksLeft > 0;
  }

  /** Whether the drawn water has eased all the way to the true one, and its wet tiles are known. */
  get caughtUp(): boolean {
    return !this.isBehind && this.ticksLeft < MAX_LIFE - EASING_TICKS && this.world.water.ready;
  }

  private get isBehind(): boolean {
    return this.world.tick !== this.seen.tick || this.stirred;
  }

  /** Returns whether the picture has changed. */
  update(nowMs: number): boolean {
    const { world, seen, budget } = this;
    const engine = world.water;
    if (this.isBehind) this.ticksLeft = MAX_LIFE;
    if (!this.active) return false;

    const due = Math.floor((nowMs - this.lastMs) / TICK_MS);
    if (due > 0 && engine.ready) {
      const steps = Math.min(Math.max(world.tick - seen.tick, 0), MOST_TICKS);
      const ticks = Math.min(due, MOST_TICKS);
      if (world.voxels.versions.latest !== seen.voxels) this.updateColliders();
      engine.animate({
        ticks,
        seed: world.tick,
        sprayDensity: budget.sprayDensity * Math.min(steps, ticks),
        bursts: new Int32Array(0),
        particleCount: budget.count,
      });
      this.lastMs += due * TICK_MS;
      this.ticksLeft -= ticks;
      this.stirred = false;
      this.seen = { tick: world.tick, voxels: world.voxels.versions.latest };
    }
    this.between = Math.min((nowMs - this.lastMs) / TICK_MS, 1);
    return true;
  }

  private updateColliders(): void {
    const { voxels, water } = this.world;
    this.colliders.forEach((known, index) => {
      const chunk = voxels.chunk(index);
      if (chunk !== known) water.setChunk(index, occupancyOf(chunk));
      this.colliders[index] = chunk;
    });
  }
}
