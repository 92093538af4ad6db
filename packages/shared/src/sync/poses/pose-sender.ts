import { LIMITS } from '../../limits';
import { distance } from '../../vector';
import type { World } from '../../world/world';
import type { Pose } from './pose';
import { clampToWorld, packPose } from './records';

/** The least time between two poses. At 60 frames a second, this sends every fourth frame's. */
const SEND_EVERY_MS = 62;
/** A step of more than this many voxels is a teleport, if no body could have made it in the time. */
const LONGEST_STEP = 3;

/** Sends a player's pose while it changes, and once more when it has stopped. */
export class PoseSender {
  private last: { pose: Pose; key: string; isResting: boolean } | null = null;
  private sampledMs = -Infinity;
  private teleports = 0;

  constructor(private readonly send: (record: Uint8Array) => void) {}

  /** Forgets what was sent, for a new connection. */
  reset(): void {
    this.last = null;
  }

  /** Call this in every frame, with the time that the pose belongs to. */
  update({ grid, space }: Pick<World, 'grid' | 'space'>, current: Pose, nowMs: number): void {
    const { last } = this;
    const elapsedMs = nowMs - this.sampledMs;
    if (elapsedMs < SEND_EVERY_MS) return;
    this.sampledMs = nowMs;
    const pose = { ...current, position: clampToWorld(grid, current.position) };
    const key = packPose({ pose, clockMs: 0, isResting: false, teleports: 0 }).join();
    const isResting = key === last?.key;
    if (isResting && last.isResting) return;
    if (last && pose.stance !== 'camera') {
      const step = distance(space.toDrawn(last.pose.position), space.toDrawn(pose.position));
      if (step > Math.max(LONGEST_STEP, (LIMITS.pose.voxelsPerSecond * elapsedMs) / 1000)) this.teleports++;
    }
    this.last = { pose, key, isResting };
    this.send(packPose({ pose, clockMs: nowMs, isResting, teleports: this.teleports }));
  }
}
