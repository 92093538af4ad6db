/** Walks a body through a world that has its water on the CPU, for tests. */
import { SandSurface } from '@spillway/shared/sand/surface';
import type { Vec3 } from '@spillway/shared/vector';
import { velocityOf } from '@spillway/shared/water/current';
import { ceilingOf, floorOf } from '@spillway/shared/water/slots';
import { ONE, TICKS_PER_SECOND } from '@spillway/shared/water/units';
import type { Simulation } from '@spillway/shared/world/world';
import { Vector3 } from 'three/webgpu';
import { Ground } from '../camera/ground';
import type { BodyEvent, MoveIntent } from './body-state';
import type { WaterSample } from './physics';
import { Walker } from './walker';

export const STILL: MoveIntent = { right: 0, forward: 0, up: 0, runs: false };

export function groundOf(world: Simulation): Ground {
  return new Ground(world.voxels, SandSurface.of(world), world.space);
}

export class TestPlayer {
  readonly walker: Walker;
  readonly events: BodyEvent[] = [];

  constructor(
    private readonly world: Simulation,
    at: Vec3,
    facing: Vec3 = [1, 0, 0],
  ) {
    this.walker = new Walker(groundOf(world), at, new Vector3(...facing));
  }

  /** Plays for a time, a frame for each tick of the water, and calls `afterFrame` after each. */
  play(seconds: number, intent: Partial<MoveIntent> = {}, afterFrame?: () => unknown): void {
    for (let frame = 0; frame < Math.round(seconds * TICKS_PER_SECOND); frame++) {
      const emit = (event: BodyEvent): number => this.events.push(event);
      this.walker.advance(
        1 / TICKS_PER_SECOND,
        groundOf(this.world),
        this.water,
        { ...STILL, ...intent },
        emit,
      );
      afterFrame?.();
    }
  }

  private get water(): WaterSample | null {
    const { grid, basins, water } = this.world;
    const [x, y, z] = this.walker.cell;
    const column = grid.columnAt(Math.floor(x), Math.floor(z));
    const basin = basins.basinOver(column, y + 0.5);
    if (water.state[basin] === 0) return null;
    const level = Math.min(floorOf(basins.shape[basin]) + water.state[basin], ceilingOf(basins.shape[basin]));
    return { level: level / ONE, current: velocityOf(water, column, basin) };
  }
}
