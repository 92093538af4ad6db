import { expect, test } from 'vitest';
import { Governor } from './governor';

const REFRESH_MS = 1000 / 60;

/** The shares that it moves to, on a screen that shows a frame at the first refresh after it is drawn. */
function play(
  governor: Governor,
  seconds: number,
  drawMs: (share: number, frame: number) => number,
): number[] {
  const shares: number[] = [];
  for (let ms = 0, frame = 0; ms < 1000 * seconds; frame++) {
    const frameMs = Math.ceil(drawMs(governor.share, frame) / REFRESH_MS) * REFRESH_MS;
    if (governor.record(frameMs)) shares.push(governor.share);
    ms += frameMs;
  }
  return shares;
}

test('a fast GPU keeps every pixel, through hiccups and a hidden tab', () => {
  expect(play(new Governor(), 60, (_, frame) => (frame === 500 ? 9000 : frame % 20 ? 8 : 120))).toEqual([]);
});

test('a slow one drops to what it carries, tries more ever more seldom, and gets it all back when it can', () => {
  const governor = new Governor();
  expect(play(governor, 4, (share) => 30 * share)).toEqual([0.7, 0.5]);
  expect(play(governor, 300, (share) => 30 * share)).toEqual([0.7, 0.5, 0.7, 0.5, 0.7, 0.5]);
  expect(play(governor, 300, () => 8)).toEqual([0.7, 1]);
});

test('where fewer pixels gain nothing, as on a 30 Hz screen, the picture goes back to sharp and stays so', () => {
  expect(play(new Governor(), 600, () => 30)).toEqual([0.7, 0.5, 0.35, 0.25, 1]);
});

test('a GPU that is slow even with the fewest pixels stays there', () => {
  expect(play(new Governor(), 600, (share) => 120 * share)).toEqual([0.7, 0.5, 0.35, 0.25]);
});
