import { describe, expect, test } from 'vitest';
import { applyCommand } from '../edits/apply';
import type { Command } from '../edits/command';
import { readWorldFile, writeWorldFile } from '../formats/spillway/world-file';
import { seededRandom } from '../mix';
import { recover } from '../sync/log/recovery';
import { restoreSnapshot } from '../sync/log/restore';
import { randomCommand } from '../testing/random-commands';
import { add, box, depthsAt, fineScene, flood, imbalance, place, remove } from '../testing/scenes';
import { SimulatedRoom } from '../testing/simulated-room';
import { findSpans } from '../water/basins';
import { floorOf } from '../water/slots';
import { ONE } from '../water/units';
import { openImage, takeImage } from '../world/image';
import { hashOf, type World } from '../world/world';

/** A slope of 1 in 8 along x, which is 3.5 high at x = 4, under a lake whose level is 6. */
const lake = (...commands: Command[]) =>
  fineScene([40, 16, 16], (x) => 3 + x / 8, flood([0, 0, 0], [39, 5, 15]), ...commands);

const floorsAt = ({ grid, basins }: World, x: number, z: number): number[] =>
  basins.chain(grid.columnAt(x, z)).map((basin) => floorOf(basins.shape[basin]) / ONE);

describe('an edit', () => {
  test.each<[string, Command, number[], number[]]>([
    ['that fills the cell of the bed clears it', add([4, 3, 8]), [4], [2.5]],
    ['that digs the voxel under the bed clears it', remove([4, 2, 8]), [2], [2.5]],
    ['that digs only the fraction clears it', remove([4, 3, 8]), [3], [2.5]],
    ['that builds a bridge leaves the bed', add([4, 9, 8]), [10, 3.5], [0, 2.5]],
    ['that digs a tunnel leaves the bed', remove([4, 0, 8], [4, 1, 8]), [3.5, 0], [2.5, 0]],
    [
      'that paints leaves the bed',
      { tool: 'paint', shape: box([4, 0, 8], [4, 9, 8]), color: '#f00' },
      [3.5],
      [2.5],
    ],
  ])('%s, keeps the water, and is undone', (_, command, floors, depths) => {
    const world = lake(command);
    expect([floorsAt(world, 4, 8), depthsAt(world, 4, 8), imbalance(world)]).toEqual([floors, depths, 0]);
    applyCommand(world, { tool: 'undo' });
    expect(world.voxels.hashes.all()).toEqual(lake().voxels.hashes.all());
    expect([floorsAt(world, 4, 8), depthsAt(world, 4, 8)]).toEqual([[3.5], [2.5]]);
    applyCommand(world, { tool: 'redo' });
    expect(floorsAt(world, 4, 8)).toEqual(floors);
  });

  test('that puts a dug voxel back does not bring the bed back', () => {
    expect(floorsAt(lake(remove([4, 2, 8]), add([4, 2, 8])), 4, 8)).toEqual([3]);
  });
});

test('Flatten gives level ground, and Smooth leaves an even slope as it is', () => {
  const brush = { at: [4, 3, 8], radius: 7, amount: 4 } as const;
  const flattened = lake({ tool: 'flatten', ...brush });
  expect([1, 2, 4, 7, 8].flatMap((x) => floorsAt(flattened, x, 8))).toEqual([3, 3, 3, 3, 3]);
  const steep = () => fineScene([16, 32, 16], (x) => 0.3 + 1.7 * x);
  const smoothed = steep();
  applyCommand(smoothed, { tool: 'smooth', at: [8, 14, 8], radius: 5, amount: 4 });
  expect(hashOf(smoothed)).toBe(hashOf(steep()));
});

test('Lower takes ground that has no voxel', () => {
  const world = fineScene([16, 16, 16], () => 0.5, { tool: 'lower', at: [8, 0, 8], radius: 3, amount: 1 });
  expect([floorsAt(world, 8, 8), floorsAt(world, 0, 0)]).toEqual([[0], [0.5]]);
});

test('a gate shuts on the bed, and leaves it as it was when it opens', () => {
  const world = lake(
    place('gate', {
      kind: 'gate',
      box: [
        [4, 3, 0],
        [4, 8, 15],
      ],
    }),
  );
  expect(floorsAt(world, 4, 8)).toEqual([9]);
  applyCommand(world, { tool: 'adjust', id: 'gate', changes: { height: 0 } });
  expect([floorsAt(world, 4, 8), imbalance(world)]).toEqual([[3.5], 0]);
});

test('a fitted gate, too, leaves the bed as it was', () => {
  const world = lake({
    tool: 'addFixture',
    fixture: {
      kind: 'gate',
      box: [
        [4, 0, 0],
        [4, 8, 15],
      ],
      height: 9,
    },
  });
  expect(floorsAt(world, 4, 8)).toEqual([9]);
  applyCommand(world, { tool: 'setGate', id: [...world.fixtures.keys()][0], height: 0 });
  expect([floorsAt(world, 4, 8), imbalance(world)]).toEqual([[3.5], 0]);
});

test('a spring on a fine bed feeds the columns round it', () => {
  const world = fineScene(
    [16, 16, 16],
    () => 3.5,
    place('spring', { kind: 'spring', at: [8, 3, 8], rate: 30 }),
  );
  world.step(1);
  expect(depthsAt(world, 9, 9)[0]).toBeGreaterThan(0);
});

test('the bed is in the hash, a snapshot and a .spillway file', () => {
  const world = lake(remove([4, 3, 8]), add([33, 9, 0], [35, 9, 15]));
  world.step(5);
  expect(lake(remove([4, 3, 8])).landHashes()[0]).not.toBe(lake().landHashes()[0]);
  for (const copy of [openImage(takeImage(world)).world, readWorldFile(writeWorldFile(world))]) {
    expect([floorsAt(copy, 5, 8), floorsAt(copy, 4, 8), hashOf(copy)]).toEqual([[3.625], [3], hashOf(world)]);
  }
});

test('a replica follows edits and their undo, and has a wrong bed repaired', async () => {
  const room = new SimulatedRoom(lake());
  const ada = await room.join('ada');
  for (const command of [
    add([2, 3, 2], [9, 4, 9]),
    remove([20, 5, 0], [35, 6, 3]),
    { tool: 'undo' } as const,
  ])
    ada.edit(command);
  await room.drain();
  expect([room.strays(), ada.replica.stats.snapshots.repair]).toEqual([[], 0]);
  ada.world.voxels.replaceBed(0, null);
  await room.until(() => ada.replica.stats.snapshots.repair > 0);
  await room.drain();
  expect([room.strays(), floorsAt(ada.world, 20, 0)]).toEqual([[], [5.5]]);
});

test('a checkpoint brings the bed back, unless only its water is restored', async () => {
  const room = new SimulatedRoom(lake());
  const checkpoint = room.journal.load();
  (await room.join('ada')).edit(remove([4, 3, 8]));
  await room.drain();
  const restored = (what: 'all' | 'water') =>
    recover({ snapshot: restoreSnapshot(room.journal.load(), checkpoint, what), log: [] }).timeline.world;
  expect(floorsAt(restored('all'), 4, 8)).toEqual([3.5]);
  const world = restored('water');
  expect([floorsAt(world, 4, 8), floorsAt(world, 5, 8), imbalance(world)]).toEqual([[3], [3.625], 0]);
});

test.each([1, 2])('random edits keep the water, and the basins true to the land (seed %i)', (seed) => {
  const random = seededRandom(seed);
  const world = fineScene([40, 16, 20], () => 6 * random(), flood([0, 0, 0], [39, 4, 19]));
  for (let i = 0; i < 40; i++) {
    applyCommand(world, randomCommand(random, world));
    world.step(2);
    expect(imbalance(world)).toBe(0);
  }
  const { grid, basins, voxels, palette } = world;
  const columns = [0, 1].flatMap((tile) => grid.columnsOf(tile));
  expect(columns.map((column) => basins.chain(column).map((basin) => basins.shape[basin]))).toEqual(
    columns.map((column) => findSpans(voxels, column, palette)),
  );
});
