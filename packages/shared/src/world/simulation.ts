import { Damage } from '../damage/damage';
import type { CpuWater } from '../water/cpu-water';
import { SimdWater } from '../water/simd-water';
import type { WorldSpec } from './spec';
import { type Simulation, World } from './world';

export function createSimulation(spec: WorldSpec): Simulation {
  return new SimulatedWorld(spec, (slots) => new SimdWater(slots));
}

/** A world that steps its own fixtures and breaks its own wood. A replica is sent the results instead. */
class SimulatedWorld extends World<CpuWater> {
  private readonly damage = new Damage(this);

  override step(count: number): void {
    const { states, damage } = this;
    if (count > 0) states.areMoving = false;
    const mayBreak = damage.isPossible;
    for (let left = count; left > 0; left--) {
      if (states.isEmpty && (!mayBreak || this.isAtRest())) return super.step(left);
      if (mayBreak) damage.step(() => super.step(1));
      else super.step(1);
      states.step(this, this.fixtures);
    }
  }
}
