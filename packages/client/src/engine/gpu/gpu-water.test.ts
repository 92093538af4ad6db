import { LIMITS } from '@spillway/shared/limits';
import { nextCapacity } from '@spillway/shared/water/slots';
import { TILE_COLUMNS } from '@spillway/shared/world/grid';
import { expect, test } from 'vitest';
import { lengthsOf } from './gpu-water';

/** WebGPU's default `maxStorageBufferBindingSize`. */
const BINDING_BYTES = 128 * 2 ** 20;

test('the most caves fit the buffers that every GPU has, in a world of any size', () => {
  // A roofed basin and its four links take two slots each.
  const pairSlots = 10 * LIMITS.roofedBasins;
  const mostTiles = (6 * LIMITS.planetSide[1] ** 2) / TILE_COLUMNS;
  for (let tileCount = 1; tileCount <= mostTiles; tileCount++) {
    const grid = { tileCount, columnCount: tileCount * TILE_COLUMNS, globe: null };
    const firstPair = 3 * grid.columnCount + tileCount;
    const slots = { grid, firstPair, capacity: firstPair };
    while (slots.capacity < firstPair + pairSlots) slots.capacity = nextCapacity(slots);
    const longest = Math.max(...Object.values(lengthsOf(slots)));
    expect(4 * longest, `${tileCount} tiles`).toBeLessThanOrEqual(BINDING_BYTES);
  }
});
