import { Vector3 } from 'three/webgpu';
import { expect, test, vi } from 'vitest';
import { Occlusion } from './occlusion';

test('a few points are tested in each frame, and every one in its turn', () => {
  const points = Array.from({ length: 40 }, (_, i) => [`${i}`, new Vector3(i)]);
  const occlusion = new Occlusion();
  const afterFiveFrames = (isHidden, nowMs) =>
    Array.from({ length: 5 }, () => occlusion.visible(points, isHidden, nowMs))[4];
  const isFar = vi.fn(({ x }) => x >= 10);
  expect(afterFiveFrames(isFar, 0)).toEqual(points.slice(0, 10));
  // A recent answer is kept.
  expect(afterFiveFrames(isFar, 99)).toEqual(points.slice(0, 10));
  expect(isFar).toHaveBeenCalledTimes(40);
  expect(afterFiveFrames(() => false, 100)).toEqual(points);
});
