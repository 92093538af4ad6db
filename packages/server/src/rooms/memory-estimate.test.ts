import { sandScene } from '@spillway/shared/testing/sand-scenes';
import { expect, test } from 'vitest';
import { estimateMemoryBytes } from './memory-estimate';

const estimate = (sand: number, hasFloods: boolean): number =>
  estimateMemoryBytes(sandScene([32, 16, 16], { sand: () => sand }).header, hasFloods);

test('a world counts 16 bytes more for each column with sand, and 40 more with a flood', () => {
  const bare = estimate(0, false);
  expect([bare, estimate(1, false) - bare, estimate(0, true) - bare]).toEqual([
    2 ** 24 + 32 * 16 * (160 + 16),
    32 * 16 * 16,
    32 * 16 * 40,
  ]);
});
