import type { Task } from '../../task';
import type { Saver } from './saver';

/** Damage that follows other damage within this time is part of the same flood. */
export const CALM_MS = 20_000;

/**
 * Keeps a checkpoint from just before a flood breaks its first voxel. A later flood gets one only if somebody has built
 * since, or a slow trickle of damage would push out the checkpoint that has everything whole.
 */
export class DamageCheckpoints {
  private hasUnkeptWork = true;
  private lastDamageMs = -Infinity;

  constructor(private readonly saver: Saver) {}

  noteBuilding(): void {
    this.hasUnkeptWork = true;
  }

  *beforeDamage(nowMs: number): Task<void> {
    if (this.hasUnkeptWork && nowMs - this.lastDamageMs >= CALM_MS) {
      this.hasUnkeptWork = false;
      yield* this.saver.keepBeforeFlood();
    }
    this.lastDamageMs = nowMs;
  }
}
