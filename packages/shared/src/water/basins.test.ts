import { expect, test } from 'vitest';
import { applyCommand, applyOutcome } from '../edits/apply';
import { seededRandom } from '../mix';
import { randomCommand } from '../testing/random-commands';
import { randomCaveWorld } from '../testing/random-worlds';
import { add, remove, scene } from '../testing/scenes';
import { voxelAt } from '../voxels/voxels';
import { loadLand, loadWater, TileEncoder } from '../world/tiles';
import { type Simulation, World } from '../world/world';
import { Patch } from './backend';
import { SimdWater } from './simd-water';
import { ceilingOf, floorOf, Slots } from './slots';
import { ONE, SKY } from './units';

/** Floor and ceiling of each run of air, from the sky down, read voxel by voxel. */
function runsOfAir({ voxels, grid }: Simulation, x: number, z: number): number[][] {
  const runs = [[grid.size[1], SKY]];
  for (let y = grid.size[1] - 1; y >= 0; y--) {
    if (voxelAt(voxels, x, y, z) !== 0) continue;
    if (runs.at(-1)![0] === y + 1) runs.at(-1)![0] = y;
    else runs.push([y, y + 1]);
  }
  return runs;
}

test.each([1, 2])(
  'after edits, basins are the runs of air, and links join those that overlap (seed %i)',
  (seed) => {
    const [world, random] = [randomCaveWorld(seed, [35, 63 + seed, 33]), seededRandom(seed)];
    for (let i = 0; i < 150; i++) applyCommand(world, randomCommand(random, world));
    const { grid, basins } = world;
    const runOf = (basin: number) => [floorOf, ceilingOf].map((of) => of(basins.shape[basin]) / ONE);
    const [found, expected]: unknown[][] = [[], []];
    let roofed = 0;
    for (let z = 0; z < 33; z++) {
      for (let x = 0; x < 35; x++) {
        const [column, runs] = [grid.columnAt(x, z), runsOfAir(world, x, z)];
        roofed += runs.length - 1;
        found.push(basins.chain(column).map(runOf));
        expected.push(runs);
        for (const axis of [0, 1]) {
          const others = grid.contains(x + 1 - axis, 0, z + axis)
            ? runsOfAir(world, x + 1 - axis, z + axis)
            : [];
          const pairs = runs.flatMap((a) =>
            others.filter((b) => a[0] < b[1] && b[0] < a[1]).map((b) => [a, b]),
          );
          const links = basins.chain(basins.skyLink(column, axis)).slice(1);
          found.push(links.map((link) => [runOf(basins.shape[link]), runOf(basins.shape[link + 1])]));
          // The first pair is the two sky basins, whose link is implicit.
          expected.push(pairs.slice(1));
        }
      }
    }
    expect(found).toEqual(expected);
    expect(basins.roofedCount).toBe(roofed);
    expect(roofed).toBeGreaterThan(500);
  },
);

test('the slots of caves that are gone are used again', () => {
  const world = scene([16, 16, 16], add([0, 5, 0], [15, 5, 15]));
  const { capacity } = world.basins;
  for (let i = 0; i < 20; i++) {
    applyCommand(world, remove([0, 5, 0], [15, 5, 15]));
    applyCommand(world, add([0, 5, 0], [15, 5, 15]));
  }
  expect(world.basins.capacity).toBe(capacity);
});

test('patches alone keep a copy of the slots right, and never give a slot two values', () => {
  const [source, random] = [randomCaveWorld(3, [36, 20, 16]), seededRandom(3)];
  const copy = new SimdWater(new Slots(source.grid));
  const remote = new World(source.spec, (slots) => ({
    configure: (settings) => copy.configure(settings),
    setCoriolis: (turns) => copy.setCoriolis(turns),
    setRestLevels: (rest) => copy.setRestLevels(rest),
    setFeeds: (feeds) => copy.setFeeds(feeds),
    setPipes: (pipes) => copy.setPipes(pipes),
    feed: (feeds) => copy.feed(feeds),
    dry: () => copy.dry(),
    step: (count, tick) => copy.step(count, tick),
    hashTiles: () => copy.hashTiles(),
    idle: () => copy.idle(),
    write(patch: Patch) {
      const values = new Map(patch.slots.map((slot, i) => [slot, patch.values[i]]));
      expect(patch.slots.every((slot, i) => values.get(slot) === patch.values[i])).toBe(true);
      copy.write(Patch.fromRecords(patch.toRecords(slots), copy.firm, slots.capacity));
    },
  }));
  const encoder = new TileEncoder(source);
  remote.restore(source.header);
  encoder.land.all().forEach(({ bytes }, tile) => loadLand(remote, tile, bytes));
  encoder.water.all().forEach(({ bytes }, tile) => loadWater(remote, tile, bytes));
  for (let i = 0; i < 60; i++) {
    const command = randomCommand(random, source);
    applyOutcome(remote, command, applyCommand(source, command));
    for (const world of [source, remote]) world.step(2);
    expect(copy.hashes.all()).toEqual(source.water.hashes.all());
  }
});
