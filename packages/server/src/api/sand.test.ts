import { expect, test } from 'vitest';
import { createWorld } from './world';

/** Two layers of ground, with a voxel of sand on the western half. */
function beach() {
  const grid = (at: (x: number) => number) => Array.from({ length: 32 * 16 }, (_, i) => at(i % 32));
  const [ground, sand] = [grid(() => 2), grid((x) => Number(x < 16))];
  return createWorld({ size: [32, 16, 16], terrain: 'empty', ground, sand });
}

test('a terrain tool moves sand if its middle is on sand, and voxels if it is not', () => {
  const world = beach();
  world.edit({ tool: 'raise', at: [6, 3, 8], radius: 3, amount: 2 });
  world.edit({ tool: 'raise', at: [25, 2, 8], radius: 3, amount: 2 });
  const sand = world.field('sand').subarray(8 * 32);
  expect([sand[6], sand[8], world.voxel(6, 2, 8)]).toEqual([3, 1 + 2 * (1 - 4 / 16) ** 2, null]);
  expect([sand[25], world.field('bed')[8 * 32 + 25]]).toEqual([0, 4]);
});

test('a spring can be given sand after it is placed, and a sink never', () => {
  const world = beach();
  const [spring, sink] = (['spring', 'sink'] as const).map((kind) => world.place({ kind, at: [24, 2, 8] }));
  world.adjust(spring, { sand: 3 });
  world.step(60);
  expect(world.sandVolume()).toBeCloseTo(16 * 16 + 6, 1);
  expect(() => world.adjust(sink, { sand: 3 })).toThrow('A sink has no sand');
  expect(() => world.place({ kind: 'sink', at: [24, 2, 8], sand: 1 })).toThrow('A sink has no sand');
});
