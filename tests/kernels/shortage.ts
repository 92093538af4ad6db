/** Holds the open kernel to the server where a basin would give more water than it has. Random play seldom gets there. */
import { seededRandom } from '@spillway/shared/mix';
import { anyOf, randomInteger } from '@spillway/shared/testing/random-edits';
import { scene } from '@spillway/shared/testing/scenes';
import { Patch } from '@spillway/shared/water/backend';
import { ONE } from '@spillway/shared/water/units';
import { DIRECTIONS, NONE, ownsSide, TILE } from '@spillway/shared/world/grid';
import { type Check, demand } from './check';
import { Twins } from './twins';

const ROUNDS = 16;
const BASINS_A_ROUND = 24;
/** A velocity of one voxel a tick. */
const FULL_SPEED = 1 << 24;

/** In each, one link takes no more than a quarter of the water, and has to be cut for what the others take. */
const SHORTAGES = [
  { water: ONE, speeds: [0.69, 0.2, 0.2, 0.05] },
  { water: 17, speeds: [0.25, 0.25, 0.25, 0.2] },
];

const shortage: Check = async (gpu) => {
  const twins = new Twins(gpu, scene([2 * TILE, 16, 2 * TILE]));
  const { grid, basins, water } = twins.server;
  const random = seededRandom(1);
  // Half of the coordinates are close to where the four tiles meet.
  const anyCoordinate = (): number =>
    random() < 0.5 ? randomInteger(random, TILE - 2, TILE + 1) : randomInteger(random, 0, 2 * TILE - 1);
  let emptied = 0;
  for (let round = 0; round < ROUNDS; round++) {
    const words = new Int32Array(basins.firstPair).fill(1, basins.firstTile);
    const columns = Array.from({ length: BASINS_A_ROUND }, () =>
      grid.columnAt(anyCoordinate(), anyCoordinate()),
    );
    for (const column of columns) {
      const { water, speeds } = anyOf(random, SHORTAGES);
      const turn = randomInteger(random, 0, DIRECTIONS - 1);
      words[column] = water;
      for (let direction = 0; direction < DIRECTIONS; direction++) {
        const link = basins.skyLinkToward(column, direction);
        const speed = speeds[(direction + turn) % DIRECTIONS] * FULL_SPEED;
        if (link !== NONE) words[link] = ownsSide(direction) ? speed : -speed;
      }
    }
    const patch = new Patch();
    words.forEach((word, slot) => patch.set(slot, word));
    for (const world of [twins.server, twins.page]) world.water.write(patch);
    twins.step(1);
    await twins.demandSameBits();
    emptied += columns.filter((column) => water.state[column] < words[column] / 1000).length;
  }
  demand(emptied > ROUNDS, `Only ${emptied} basins gave all their water.`);
  return `${emptied} basins emptied, in ${ROUNDS} states`;
};

export const SHORTAGE_CHECKS: Record<string, Check> = {
  'an open basin that runs short shares its water as on the server': shortage,
};
