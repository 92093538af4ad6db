import { Grid } from '@spillway/shared/world/grid';
import { expect, test } from 'vitest';
import { SQUARE_WORDS, SQUARES_PER_TILE } from '../engine/dissipation';
import { NO_TILES } from '../engine/texels';
import { WaterSources } from './water-sources';

test('a large world is measured 48 tiles at a time, until all its power is known, and dry tiles fall silent', async () => {
  const grid = new Grid([512, 32, 512]);
  const wet = new Set(Array.from({ length: grid.tileCount }, (_, tile) => tile));
  const asked: Int32Array[] = [];
  const sources = new WaterSources(grid, {
    drawnTiles: { ...NO_TILES, wet },
    readDissipation(tiles) {
      asked.push(tiles);
      const square = [10, 4, 16, 3, 16];
      const length = tiles.length * SQUARES_PER_TILE * SQUARE_WORDS;
      return Promise.resolve(Float32Array.from({ length }, (_, i) => square[i % SQUARE_WORDS]));
    },
  });
  for (let turn = 0; turn < 8; turn++) await sources.measure((x, z) => Math.hypot(x - 200, z - 100));
  for (const tiles of asked) expect([tiles.length, tiles[0]]).toEqual([48, grid.tileAt(6, 3)]);
  const power = sources.spots.flatMap(({ powers }) => powers).reduce((a, b) => a + b);
  expect(power).toBeCloseTo(256 * 16 * 10);
  expect(sources.spots).toHaveLength(16 * 16 + 240);
  expect(sources.spots.map(({ at }) => at.map(Math.round))).toContainEqual([496, 3, 496]);

  wet.clear();
  await sources.measure(() => 0);
  expect(sources.spots).toEqual([]);
});
