import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../mix';
import { allCells, entryAt } from '../../testing/cells';
import { randomInteger } from '../../testing/random-edits';
import { sandAt, sandImbalance } from '../../testing/sand-scenes';
import { add, depthsAt, imbalance, oceanScene, place, pour, scene, STONE } from '../../testing/scenes';
import type { Vec3 } from '../../vector';
import { AIR } from '../../voxels/chunk';
import { Draft, fineBedIn, voxelAt } from '../../voxels/voxels';
import { FLOOR_STEPS } from '../../water/units';
import { hashOf, type Simulation } from '../../world/world';
import { applyCommand } from '../apply';
import { mirrored } from '../command';
import { parseCommand } from '../command-schema';
import { PATH_FORMS, type PathEdit } from './path';

const SIZE: Vec3 = [32, 24, 32];

/** `points` holds x, y and z of each point in turn. */
function pathOf(form: PathEdit['form'], points: number[], rest: Partial<PathEdit> = {}): PathEdit {
  const cells = points.flatMap((x, i): Vec3[] => (i % 3 ? [] : [[x, points[i + 1], points[i + 2]]]));
  return { tool: 'path', form, points: cells, width: 3, height: 3, color: STONE, ...rest };
}

const isSolid = (world: Simulation, ...cell: Vec3): boolean => voxelAt(world.voxels, ...cell) !== AIR;
const waterAt = (world: Simulation, x: number, z: number): number =>
  depthsAt(world, x, z).reduce((sum, depth) => sum + depth, 0);

describe.each(['channel', 'pipe', 'aqueduct'] as const)('a capped %s', (form) => {
  test.each([1, 2, 3, 4])('%i wide carries water round random bends, and spills none', (width) => {
    const random = seededRandom(width);
    const anywhere = (): number => randomInteger(random, 5, 26);
    const points = [5, 13, 5, anywhere(), 12, anywhere(), anywhere(), 10, anywhere(), 26, 8, 26];
    const world = scene(SIZE, pathOf(form, points, { width, capped: 'both' }));
    applyCommand(world, place('spring', { kind: 'spring', at: [5, 13, 5], rate: width / 2 }));
    for (let ticks = 0; waterAt(world, 26, 26) < 0.05; ticks += 30) {
      expect(ticks).toBeLessThan(3000);
      world.step(30);
    }
    // Anything that leaked lies on the bare floor.
    const { basins, grid, water } = world;
    const onFloor = allCells([32, 1, 32]).filter(
      ([x, , z]) =>
        !isSolid(world, x, 0, z) && water.state[basins.chain(grid.columnAt(x, z)).at(-1) as number] > 0,
    );
    expect([onFloor, imbalance(world)]).toEqual([[], 0]);
  });
});

test('an open end lets the water out, and a pipe under pressure lifts it', () => {
  const siphon = pathOf('pipe', [4, 16, 4, 4, 2, 4, 20, 2, 13, 20, 8, 13], { width: 1, height: 1 });
  const world = scene(SIZE, siphon, place('spring', { kind: 'spring', at: [4, 2, 4], rate: 3 }));
  world.step(150);
  expect(waterAt(world, 24, 13)).toBe(0);
  world.step(1200);
  expect(waterAt(world, 24, 13)).toBeGreaterThan(0);

  const trough = scene(SIZE, pathOf('aqueduct', [4, 9, 4, 16, 9, 16]), pour([10, 9, 10], [10, 11, 10]));
  trough.step(300);
  expect(Math.min(waterAt(trough, 3, 3), waterAt(trough, 17, 17))).toBeGreaterThan(0);
});

test('a trough 1 wide is open at both ends on a diagonal', () => {
  const narrow = pathOf('aqueduct', [4, 9, 4, 16, 9, 16], { width: 1 });
  const trough = scene(SIZE, narrow, pour([10, 9, 10], [10, 11, 10]));
  trough.step(300);
  expect(Math.min(waterAt(trough, 2, 2), waterAt(trough, 18, 18))).toBeGreaterThan(0);
});

test('a ring of wall, one thick, stands on uneven ground and holds a pond', () => {
  const ring = pathOf('wall', [16, 3, 4, 27, 3, 13, 20, 3, 27, 5, 3, 18, 16, 3, 4], { width: 1, height: 2 });
  const crown = {
    tool: 'add',
    shape: { sphere: [21, 3, 8], radius: 2 },
    color: '#4a4',
    kind: 'leaves',
  } as const;
  const world = scene(
    SIZE,
    add([0, 0, 0], [12, 1, 31]),
    crown,
    ring,
    place('spring', { kind: 'spring', at: [16, 0, 16], rate: 30 }),
  );
  world.step(900);
  expect(waterAt(world, 24, 14)).toBeGreaterThan(3);
  expect([waterAt(world, 31, 0), waterAt(world, 31, 31), waterAt(world, 0, 0)]).toEqual([0, 0, 0]);
});

test('an aqueduct stands on piers with round arches between, and a channel on a bank', () => {
  const points = [4, 12, 8, 26, 12, 8];
  const [aqueduct, channel] = [
    scene(SIZE, pathOf('aqueduct', points)),
    scene(SIZE, pathOf('channel', points)),
  ];
  const headroom = (world: Simulation): number[] =>
    Array.from({ length: 12 }, (_, i) =>
      allCells([1, 24, 1]).findIndex(([, y]) => isSolid(world, 15 + i, y, 8)),
    );
  expect(headroom(aqueduct)).toEqual([0, 0, 8, 9, 10, 10, 10, 10, 9, 8, 0, 0]);
  expect(headroom(channel)).toEqual(new Array(12).fill(0));
});

test('a channel cuts a hill open and leaves a bridge, and a pipe bores through', () => {
  const land = [add([8, 0, 0], [12, 15, 31]), add([20, 9, 0], [22, 9, 31])];
  const [channel, pipe] = (['channel', 'pipe'] as const).map((form) =>
    scene(SIZE, ...land, pathOf(form, [2, 2, 8, 29, 2, 8])),
  );
  const layers = (world: Simulation, x: number): boolean[] => [1, 3, 9].map((y) => isSolid(world, x, y, 8));
  expect([layers(channel, 10), layers(channel, 21), layers(pipe, 10)]).toEqual([
    [true, false, false],
    [true, false, true],
    [true, false, true],
  ]);
});

test('a channel clears a fine bed and sand from its bore, and one undo brings them back', () => {
  const world = scene(SIZE, add([0, 0, 0], [31, 2, 31]));
  const draft = new Draft(world.voxels);
  const columns = allCells([32, 1, 32]).map(([x, , z]) => world.grid.columnAt(x, z));
  for (const column of columns) draft.setBed(column, 3.5 * FLOOR_STEPS);
  world.voxels.commit(draft);
  world.reshape(columns);
  applyCommand(
    world,
    { tool: 'sandTower', at: [16, 3, 16], radius: 6, level: 6 },
    { player: 'a', stroke: '1' },
  );
  const allSand = (): number =>
    allCells([32, 1, 32])
      .flatMap(([x, , z]) => sandAt(world, x, z))
      .reduce((a, b) => a + b);
  const [land, sand] = [world.voxels.hashes.get(0), allSand()];
  applyCommand(world, pathOf('channel', [3, 3, 3, 28, 3, 28], { capped: 'both' }), {
    player: 'a',
    stroke: '2',
  });
  expect([fineBedIn(world.voxels, world.grid.columnAt(6, 6)), sandAt(world, 16, 16)]).toEqual([0, [0]]);
  expect(sandImbalance(world)).toBe(0);
  applyCommand(world, { tool: 'undo' }, { player: 'a', stroke: '3' });
  expect([world.voxels.hashes.get(0), allSand(), sandImbalance(world)]).toEqual([land, sand, 0]);
});

test.each(PATH_FORMS)('a mirrored %s is the mirror image, at an even width too', (form) => {
  const edit = pathOf(form, [-3, 9, 3, 12, 7, 11, 9, 7, 40], { width: 2 });
  const [world, image] = [scene(SIZE, edit), scene(SIZE, mirrored(edit, 0, SIZE) ?? edit)];
  const wrong = allCells(SIZE).filter(
    ([x, y, z]) => entryAt(world, [x, y, z]) !== entryAt(image, [31 - x, y, z]),
  );
  expect(wrong).toEqual([]);
});

test('a path that is too long, too short or on a planet is refused, and changes nothing', () => {
  const world = scene(SIZE);
  const before = hashOf(world);
  expect(() => applyCommand(world, pathOf('wall', [0, 1, 0, 600, 1, 0]))).toThrow(
    '600 columns long; the limit is 512',
  );
  expect(hashOf(world)).toEqual(before);
  expect(() => parseCommand(pathOf('wall', [0, 1, 0]))).toThrow('at least two points');
  expect(() => applyCommand(oceanScene(0), pathOf('pipe', [1, 1, 1, 9, 1, 9]))).toThrow('needs a flat world');
});
