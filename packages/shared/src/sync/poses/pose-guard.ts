import { LIMITS } from '../../limits';
import { TokenBucket } from '../../token-bucket';
import { distance, type Vec3 } from '../../vector';
import type { World } from '../../world/world';
import { parsePose, type PoseSample } from './records';

const { voxelsPerSecond, teleportsPerTenSeconds } = LIMITS.pose;
/** After a stall, poses arrive all at once. A body may save up this many seconds of travel for that. */
const SAVED_SECONDS = 2;

export interface AcceptedPose {
  record: Uint8Array;
  /** The pose's position in drawn space, where distances hold across the edges of a planet's faces. */
  point: Vec3;
  isBody: boolean;
  isTeleport: boolean;
}

/**
 * Checks one connection's poses. Only the latest is kept, and one that is over a limit waits instead of being refused,
 * so the others always end up seeing where a player has stopped.
 */
export class PoseGuard {
  private waiting: { record: Uint8Array; sample: PoseSample } | null = null;
  private last: { point: Vec3; isBody: boolean; teleports: number } | null = null;
  private readonly travel = new TokenBucket({
    burst: SAVED_SECONDS * voxelsPerSecond,
    refill: voxelsPerSecond,
    periodMs: 1000,
  });
  private readonly teleports = new TokenBucket({
    burst: teleportsPerTenSeconds,
    refill: teleportsPerTenSeconds,
    periodMs: 10_000,
  });

  constructor(private readonly world: Pick<World, 'grid' | 'space'>) {}

  /** Throws a Refusal if the record is malformed, or outside the world. */
  offer(record: Uint8Array): void {
    this.waiting = { record, sample: parsePose(record, this.world.grid) };
  }

  /** Returns the latest pose, if it is new and within the limits. Call this once a tick. */
  take(nowMs: number): AcceptedPose | null {
    const { waiting, last } = this;
    if (!waiting) return null;
    const { pose, teleports } = waiting.sample;
    const [point, isBody] = [this.world.space.toDrawn(pose.position), pose.stance !== 'camera'];
    // Dropping in is a teleport, and so is a move that is too fast, whatever its sender calls it.
    const isTeleport =
      isBody &&
      (!last?.isBody ||
        teleports !== last.teleports ||
        !this.travel.trySpend(distance(last.point, point), nowMs));
    if (isTeleport && !this.teleports.trySpend(1, nowMs)) return null;
    this.waiting = null;
    this.last = { point, isBody, teleports };
    return { record: waiting.record, point, isBody, isTeleport };
  }
}
