/** Rules 1 stored a discharge in each link. Opened today, the same water has to cross each link in the next tick. */
import { readWorldFile } from '@spillway/shared/formats/spillway/world-file';
import { TOP_VELOCITY } from '@spillway/shared/water/step/constants';
import { ONE, TICKS_PER_SECOND } from '@spillway/shared/water/units';
import type { Simulation } from '@spillway/shared/world/world';
import { expect, test } from 'vitest';
import { Release } from './release';

const VERSION_AT = 8;

function linksOf({ grid, basins }: Simulation): number[] {
  const columns = Array.from({ length: grid.columnCount }, (_, column) => column);
  return columns.flatMap((column) => [0, 1].flatMap((axis) => basins.chain(basins.skyLink(column, axis))));
}

test.each(['flat', 'cave', 'heightmap'])('the river in the released %s world keeps its discharge', (name) => {
  const bytes = new Release('265390c').read(`${name}.spillway`);
  // Marked as version 2, the file's links are loaded as they were stored.
  const stored = readWorldFile(bytes.with(VERSION_AT, 2));
  const world = readWorldFile(bytes);
  const links = linksOf(world).filter((link) => Math.abs(world.water.state[link]) < TOP_VELOCITY);
  world.step(1);

  const sum = (of: (link: number) => number): number =>
    links.reduce((total, link) => total + Math.abs(of(link)), 0);
  const discharge = (link: number): number => stored.water.state[link] / 256;
  expect((sum(discharge) * TICKS_PER_SECOND) / ONE).toBeGreaterThan(50);
  expect(sum((link) => world.water.crossed[link] - discharge(link)) / sum(discharge)).toBeLessThan(0.01);
});
