import type { Vector3 } from 'three/webgpu';

/** Each test walks a ray through the voxels, so a rendered frame makes only this many. */
const TESTS_PER_FRAME = 8;
/** The least time between two tests of one point. */
const RETEST_MS = 100;

/** Remembers which points the ground hides, and tests a few of them again in each rendered frame. */
export class Occlusion {
  private readonly tested = new Map<string, { isHidden: boolean; dueMs: number }>();
  private next = 0;

  /** Returns the points that were visible when they were last tested. Call this once in each rendered frame. */
  visible(
    points: readonly [string, Vector3][],
    isHidden: (point: Vector3) => boolean,
    nowMs: number,
  ): [string, Vector3][] {
    for (let i = 0; i < Math.min(TESTS_PER_FRAME, points.length); i++) {
      this.next = (this.next + 1) % points.length;
      const [id, point] = points[this.next];
      if (nowMs >= (this.tested.get(id)?.dueMs ?? nowMs))
        this.tested.set(id, { isHidden: isHidden(point), dueMs: nowMs + RETEST_MS });
    }
    return points.filter(([id]) => !this.tested.get(id)?.isHidden);
  }
}
