import type { Vec3 } from '@spillway/shared/vector';
import { TICKS_PER_SECOND } from '@spillway/shared/water/units';
import type { World } from '@spillway/shared/world/world';
import type { Engine } from '../engine/engine';
import { decodeTexel, texelOf } from '../engine/surface';
import type { WaterSample } from './physics';

/** The water's pace is averaged over about this long, since its steps arrive in bursts. */
const PACE_SECONDS = 0.5;

/**
 * Follows the drawn water at a body. That is on the GPU or in a worker, so a frame uses the latest reading and never
 * waits for the next. The current is scaled by the pace of the water's clock: water that stands still carries nobody.
 */
export class WaterReader {
  private reading: WaterSample | null = null;
  private isReading = false;
  private pace: number;
  private tick: number;

  /** `onFirst` is called with the first reading, if that finds water. */
  constructor(
    readonly world: World<Engine>,
    private onFirst?: (water: WaterSample) => void,
  ) {
    this.tick = world.tick;
    this.pace = world.settings.speed;
  }

  /** Returns the latest reading, and asks for the next at a point in cells. Call this once a frame. */
  sample(at: Vec3, seconds: number): WaterSample | null {
    const { reading, world } = this;
    if (!this.isReading) void this.read(at);
    if (seconds > 0) {
      const pace = Math.max(0, world.tick - this.tick) / (TICKS_PER_SECOND * seconds);
      this.pace += (pace - this.pace) * (1 - Math.exp(-seconds / PACE_SECONDS));
      // A snapshot skips many ticks at once.
      this.pace = Math.min(this.pace, 2 * world.settings.speed);
      this.tick = world.tick;
    }
    if (!reading) return null;
    const pace = Math.min(this.pace, world.settings.speed);
    return { level: reading.level, current: [pace * reading.current[0], pace * reading.current[1]] };
  }

  private async read([x, y, z]: Vec3): Promise<void> {
    const { grid, basins, water } = this.world;
    const basin = basins.basinOver(grid.columnAt(Math.floor(x), Math.floor(z)), y + 0.5);
    this.isReading = true;
    // An engine that fails is reported and replaced by its `Graphics`.
    const texel = await water.readTexel(texelOf(basins, basin)).catch(() => null);
    this.isReading = false;
    if (!texel) return;
    const { level, floor, velocity } = decodeTexel(texel);
    this.reading = level > floor ? { level, current: [velocity[0], velocity[1]] } : null;
    if (this.reading) this.onFirst?.(this.reading);
    this.onFirst = undefined;
  }
}
