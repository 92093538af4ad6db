import type { Outbox } from '@spillway/shared/sync/outbox';
import { Prediction } from '@spillway/shared/sync/prediction';
import type { World } from '@spillway/shared/world/world';
import { Group } from 'three/webgpu';
import type { Engine } from '../engine/engine';
import { Animator, type ParticleBudget } from './animator';
import type { Graphics } from './graphics';
import { Particles } from './particles';
import type { Stage } from './stage';
import { SurfaceSampler } from './surface-sampler';
import { Terrain } from './terrain';
import { Water } from './water';

function budgetOf({ backend, quality }: Graphics): ParticleBudget & { radius: number } {
  if (quality.plain) return { count: 4096, sprayDensity: 5, radius: 0.3 };
  return backend === 'WebGPU'
    ? { count: 131_072, sprayDensity: 120, radius: 0.12 }
    : { count: 16_384, sprayDensity: 20, radius: 0.2 };
}

/** All that is drawn of one world. It owns the world's engine. */
export class WorldView {
  readonly group = new Group();
  /** With this player's unanswered edits in them. */
  readonly voxels: Prediction;
  private readonly surface: SurfaceSampler;
  private readonly terrain: Terrain;
  private readonly water: Water;
  private readonly particles: Particles;
  readonly animator: Animator;
  private readonly budget: ParticleBudget;

  constructor(
    readonly world: World<Engine>,
    outbox: Outbox,
    { lighting, graphics }: Stage,
  ) {
    const budget = (this.budget = budgetOf(graphics));
    this.voxels = new Prediction(world, outbox, (within) => this.terrain.invalidate(within));
    this.surface = new SurfaceSampler(world.basins, world.water);
    const scenery = { lighting, surface: this.surface, size: world.grid.size };
    this.terrain = new Terrain(this.voxels, scenery);
    this.water = new Water(world, scenery);
    this.particles = new Particles(world.water, this.surface, budget.radius);
    this.animator = new Animator(world, budget);
    this.group.add(this.terrain.group, this.water.group, this.particles.mesh);
  }

  /** Whether the scene shows the world as it now is. */
  get settled(): boolean {
    return this.terrain.settled && this.water.settled && this.animator.caughtUp;
  }

  /** Returns whether the picture has changed. */
  update(nowMs: number): boolean {
    const { surface, animator } = this;
    const changes = [animator.update(nowMs), this.terrain.update(), this.water.update()];
    surface.update(this.world.voxels.versions.ofTile);
    surface.between.value = animator.between;
    // It wraps round long before a float would lose the milliseconds.
    surface.seconds.value = (nowMs / 1000) % 4400;
    this.particles.update(animator.active ? this.budget.count : 0);
    return changes.includes(true);
  }

  dispose(): void {
    this.group.removeFromParent();
    for (const part of [this.terrain, this.water, this.particles, this.surface, this.world.water])
      part.dispose();
  }
}
