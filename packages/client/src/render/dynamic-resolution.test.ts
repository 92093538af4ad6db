import { expect, test } from 'vitest';
import { DynamicResolution } from './dynamic-resolution';

const REFRESH_MS = 1000 / 60;

/**
 * Returns the shares that the resolution moves to, on a screen that shows a frame at the first refresh after it is
 * drawn.
 */
function play(
  resolution: DynamicResolution,
  seconds: number,
  drawMs: (share: number, frame: number) => number,
): number[] {
  const shares: number[] = [];
  for (let ms = 0, frame = 0; ms < 1000 * seconds; frame++) {
    const frameMs = Math.ceil(drawMs(resolution.share, frame) / REFRESH_MS) * REFRESH_MS;
    if (resolution.record(frameMs)) shares.push(resolution.share);
    ms += frameMs;
  }
  return shares;
}

test('a fast GPU keeps every pixel, through single slow frames and a hidden tab', () => {
  expect(
    play(new DynamicResolution(), 60, (_, frame) => (frame === 500 ? 9000 : frame % 20 ? 8 : 120)),
  ).toEqual([]);
});

test('a slow GPU drops to a resolution that it can hold, retries ever less often, and gets it all back when it can', () => {
  const resolution = new DynamicResolution();
  expect(play(resolution, 4, (share) => 30 * share)).toEqual([0.7, 0.5]);
  expect(play(resolution, 300, (share) => 30 * share)).toEqual([0.7, 0.5, 0.7, 0.5, 0.7, 0.5]);
  expect(play(resolution, 300, () => 8)).toEqual([0.7, 1]);
});

test('where fewer pixels gain nothing, as on a 30 Hz screen, the picture goes back to sharp and stays so', () => {
  expect(play(new DynamicResolution(), 600, () => 30)).toEqual([0.7, 0.5, 0.35, 0.25, 1]);
});

test('a GPU that is slow even with the fewest pixels stays there', () => {
  expect(play(new DynamicResolution(), 600, (share) => 120 * share)).toEqual([0.7, 0.5, 0.35, 0.25]);
});
