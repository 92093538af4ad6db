import { scene } from '@spillway/shared/testing/scenes';
import type { World } from '@spillway/shared/world/world';
import { expect, test } from 'vitest';
import type { Engine } from '../engine/engine';
import { TOP_SHOWN_SPEED } from '../engine/surface';
import { WaterReader } from './water-reader';

test('a frame never waits for a reading, and the current follows the pace of the water', async () => {
  const { grid, basins } = scene([16, 16, 16]);
  const asked: ((texel: Float32Array) => void)[] = [];
  const water = { readTexel: () => new Promise((resolve) => asked.push(resolve)) };
  const world = { grid, basins, water, tick: 0, settings: { speed: 1 } };
  const reader = new WaterReader(world as unknown as World<Engine>);
  const speedAfter = (frames: number, ticksEach: number): number | undefined => {
    for (let i = 0; i < frames; i++, world.tick += ticksEach) reader.sample([4, 0, 4], 1 / 30);
    return reader.sample([4, 0, 4], 0)?.current[0];
  };

  expect(speedAfter(10, 1)).toBeUndefined();
  expect(asked).toHaveLength(1);
  // This is water 2 deep at the top speed along x.
  asked[0](Float32Array.of(2, 2, 0, 0x80ff));
  await expect.poll(() => reader.sample([4, 0, 4], 0)?.level).toBe(2);
  expect(speedAfter(120, 1)).toBeCloseTo(TOP_SHOWN_SPEED, 1);
  // No ticks come while the connection is down.
  expect(speedAfter(120, 0)).toBeCloseTo(0, 1);
  speedAfter(120, 1);
  world.settings.speed = 0;
  expect(speedAfter(0, 0)).toBe(0);
});
