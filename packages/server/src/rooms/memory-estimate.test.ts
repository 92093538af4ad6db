import { sandScene } from '@spillway/shared/testing/sand-scenes';
import { takeImage } from '@spillway/shared/world/image';
import { expect, test } from 'vitest';
import { estimateMemoryBytes } from './memory-estimate';

test('a world with sand counts 16 bytes more for each column', () => {
  const [bare, sandy] = [0, 1].map((depth) =>
    estimateMemoryBytes({
      seq: 0,
      counters: [],
      image: takeImage(sandScene([32, 16, 16], { sand: () => depth })),
    }),
  );
  expect([bare, sandy - bare]).toEqual([2 ** 24 + 32 * 16 * (160 + 16), 32 * 16 * 16]);
});
