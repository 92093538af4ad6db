import { expect, test } from 'vitest';
import { EFFECTS } from './effects';
import { Governor } from './governor';
import { type Level, LEVELS } from './levels';

interface Machine {
  /** The time for drawing a frame. */
  drawMs(level: Level, frame: number): number;
  /** The time for the rest of the page's work, which goes on beside the GPU's. */
  pageMs?: number;
  hertz?: number;
}

/** A GPU on which a plain frame takes `baseMs`, and each effect adds a tenth of that. */
const gpu = (baseMs: number): Machine => ({
  drawMs: ({ dropped, pixelShare }) => baseMs * pixelShare * (1 + (EFFECTS.length - dropped) / 10),
});

/**
 * Returns the levels that the governor moves to, and how many frames it leaves undrawn. The screen shows a frame at the
 * first refresh after it is done, and the GPU is two frames behind the page.
 */
function play(governor: Governor, seconds: number, machine: Machine) {
  const { pageMs = 2, hertz = 60 } = machine;
  const [levels, queued] = [[], [0, 0]];
  let undrawn = 0;
  for (let ms = 0, frame = 0; ms < 1000 * seconds; frame++) {
    const { level, isProbing } = governor;
    undrawn += Number(isProbing);
    queued.push(isProbing ? 0 : machine.drawMs(LEVELS[level], frame));
    const frameMs = (Math.ceil((Math.max(queued.shift(), pageMs) * hertz) / 1000) * 1000) / hertz;
    governor.record(frameMs);
    if (governor.level !== level) levels.push(governor.level);
    ms += frameMs;
  }
  return { levels, undrawn };
}

test('a fast GPU keeps everything, through single slow frames and a hidden tab', () => {
  const drawMs = (_, frame) => (frame === 500 ? 9000 : frame % 20 ? 8 : 120);
  expect(play(new Governor(), 60, { drawMs })).toEqual({ levels: [], undrawn: 0 });
});

test('a GPU that is a little slow loses effects one by one, and keeps its pixels', () => {
  const governor = new Governor();
  expect(play(governor, 5, gpu(12.5)).levels).toEqual([1, 2, 3]);
  expect(LEVELS[governor.level]).toEqual({ dropped: 3, pixelShare: 1 });
});

test('a slow GPU loses pixels too, retries three times in a quarter of an hour, and gets all back when it can', () => {
  const governor = new Governor();
  play(governor, 8, gpu(30));
  expect(LEVELS[governor.level]).toEqual({ dropped: EFFECTS.length, pixelShare: 0.5 });
  const held = governor.level;
  expect(play(governor, 900, gpu(30)).levels).toEqual([1, 2, 3].flatMap(() => [held - 1, held]));
  play(governor, 600, gpu(5));
  expect(governor.level).toBe(0);
});

test('after a short heavy spell the effects are back within a quarter of a minute', () => {
  const governor = new Governor();
  play(governor, 5, gpu(12.5));
  expect(play(governor, 15, gpu(5)).levels).toEqual([2, 1, 0]);
});

test.each([
  ['a 30 Hz screen', { hertz: 30 }],
  ['a page that is busy with other work', { pageMs: 45 }],
])('%s costs no quality, and four undrawn frames in all', (_, limit) => {
  expect(play(new Governor(), 600, { ...gpu(5), ...limit })).toEqual({ levels: [], undrawn: 4 });
});

test('a slow GPU on a 30 Hz screen drops only as far as the screen can show', () => {
  expect(play(new Governor(), 6, { ...gpu(25), hertz: 30 }).levels).toEqual([1, 2, 3]);
});

test('once a battery saver is off, 30 frames a second count as slow again', () => {
  const governor = new Governor();
  play(governor, 10, { ...gpu(5), hertz: 30 });
  play(governor, 2, gpu(5));
  expect(play(governor, 5, gpu(12.5)).levels).toEqual([1, 2, 3]);
});

test('where no level is any faster, the picture goes back to its best and stays so', () => {
  const { levels } = play(new Governor(), 600, { drawMs: () => 30 });
  expect(levels).toEqual([...[...LEVELS.keys()].slice(1), 0]);
});

test('a GPU that is slow even at the lowest level stays there', () => {
  expect(play(new Governor(), 600, gpu(120)).levels).toEqual([...LEVELS.keys()].slice(1));
});
