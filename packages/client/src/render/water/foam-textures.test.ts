import type { DataTexture } from 'three/webgpu';
import { expect, test } from 'vitest';
import { foamTextures, STREAK_HEADINGS } from './foam-textures';

const { froth, streaks } = foamTextures();
const CHANNELS = [0, 1, 2, 3];

function valueAt({ image: { data, width } }: DataTexture, channel: number, u: number, v: number): number {
  return (data as Uint8Array)[4 * (((v + width) % width) * width + ((u + width) % width)) + channel] / 255;
}

function meanOf(count: number, term: (i: number) => number): number {
  return Array.from({ length: count }, (_, i) => term(i)).reduce((a, b) => a + b) / count;
}

test.each(CHANNELS)('a threshold on channel %i passes the share that it leaves above it', (channel) => {
  const { width } = froth.image;
  for (const threshold of [0.2, 0.5, 0.9]) {
    const passes = (i: number): number =>
      Number(valueAt(froth, channel, i % width, Math.floor(i / width)) > threshold);
    expect(meanOf(width * width, passes)).toBeCloseTo(1 - threshold, 1);
  }
});

test.each(CHANNELS)('channel %i changes no more at the seams than inside', (channel) => {
  for (const texture of [froth, streaks]) {
    const { width } = texture.image;
    const at = (u: number, v: number): number => valueAt(texture, channel, u, v);
    const changeAt = (line: number): number =>
      meanOf(width, (i) => Math.abs(at(line, i) - at(line - 1, i)) + Math.abs(at(i, line) - at(i, line - 1)));
    expect(changeAt(0)).toBeLessThan(1.5 * meanOf(width, changeAt));
  }
});

test.each(CHANNELS)('the streaks of channel %i run along its heading', (channel) => {
  const { width } = streaks.image;
  const changeAlong = (stepU: number, stepV: number): number =>
    meanOf(width * width, (i) => {
      const [u, v] = [i % width, Math.floor(i / width)];
      return Math.abs(valueAt(streaks, channel, u + stepU, v + stepV) - valueAt(streaks, channel, u, v));
    });
  const [u, v] = STREAK_HEADINGS[channel];
  expect(changeAlong(-v, u)).toBeGreaterThan(3 * changeAlong(u, v));
});
