/** Holds the sand's passes to the server's sand, bit for bit. A tile's hash covers its sand and the spans of its bed. */
import { sandDepthOf } from '@spillway/shared/sand/layer';
import { randomSandyWorld } from '@spillway/shared/testing/random-worlds';
import { putSand } from '@spillway/shared/testing/sand-scenes';
import { add, configure, place, remove, scene } from '@spillway/shared/testing/scenes';
import type { Vec3 } from '@spillway/shared/vector';
import { KEEP_STATE, Patch } from '@spillway/shared/water/backend';
import { type Check, demand, sameWords, type Scale } from './check';
import { Twins } from './twins';
import { play } from './water';

/** With no size, the world is a planet. */
const WORLDS: Record<Scale, [size: Vec3 | undefined, ticks: number][]> = {
  small: [
    [[40, 24, 36], 100],
    [undefined, 30],
  ],
  large: [
    [[40, 24, 36], 1000],
    [[200, 64, 150], 1000],
    [[100, 250, 70], 1000],
    [undefined, 1000],
  ],
};

const sandyWorlds: Check = async (gpu, scale) => {
  let moved = 0;
  for (const [seed, [size, ticks]] of WORLDS[scale].entries()) {
    const server = randomSandyWorld(seed, size);
    server.water.maySleep = false;
    const twins = new Twins(gpu, server);
    const before = server.water.sand.slice(0, server.grid.columnCount);
    twins.apply(configure({ erosion: 1 + 7 * (seed & 1) }));
    await play(twins, seed, ticks / 2, 0);
    const changed = before.filter((word, column) => word !== server.water.sand[column]).length;
    demand(changed > 500, `With seed ${seed} the sand moved in only ${changed} columns.`);
    moved += changed;
    await play(twins, seed, ticks / 2, 0.3);
  }
  return `${WORLDS[scale].length} worlds, in which it moved in ${moved} columns before the first edit`;
};

/** The world has no sand until a spring brings some, at the border of two tiles. */
const firstSand: Check = async (gpu) => {
  const twins = new Twins(gpu, scene([40, 16, 16], add([20, 2, 0], [35, 2, 15])));
  const { server } = twins;
  twins.step(5);
  twins.apply(configure({ sides: { east: 'drain' } }));
  twins.apply(place('spring', { kind: 'spring', at: [32, 0, 8], rate: 40, sand: 30 }));
  await play(twins, 1, 100, 0);
  demand(server.sandLedger.added > 0 && server.sandLedger.taken > 0, 'No sand came and went.');
  return `${server.sandLedger.added} units came, and ${server.sandLedger.taken} went`;
};

const sleepingSand: Check = async (gpu) => {
  const server = scene([70, 16, 16], add([29, 0, 7], [32, 5, 9]), remove([30, 0, 8], [31, 5, 8]));
  for (const x of [30, 31]) putSand(server, [x, 0, 8], 6);
  const twins = new Twins(gpu, server);
  const { firstTile, firstPair } = server.basins;
  // The wall goes between two of the sand's steps, and the water has nothing to keep awake meanwhile.
  twins.step(13);
  twins.apply(remove([32, 0, 7], [32, 5, 9]));
  while (!server.water.asleep && server.tick < 1000) twins.step(7);
  await twins.demandSameBits();
  const dirty = (await twins.readState()).subarray(firstTile, firstPair);
  demand(sandDepthOf(server.water.sand[server.grid.columnAt(32, 8)]) > 0, 'The sand did not run out.');
  demand(server.water.asleep && sameWords(dirty, [0, 0, 0]), 'The heap does not fall asleep.');

  const patch = new Patch();
  const column = server.grid.columnAt(31, 8);
  patch.set(column, KEEP_STATE, server.water.sand[column] + 1);
  twins.page.water.write(patch);
  demand(sameWords((await twins.differences()).tiles, [0]), 'One unit of sand too many is not in the hash.');
  return `asleep by tick ${server.tick}`;
};

export const SAND_CHECKS: Record<string, Check> = {
  'sand has the same bits as on the server, in caves and on a planet': sandyWorlds,
  'a spring brings a world its first sand, and an open side takes it': firstSand,
  'a heap slumps and sleeps as on the server, and one unit too many is caught': sleepingSand,
};
