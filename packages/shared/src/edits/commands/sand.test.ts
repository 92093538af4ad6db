import { describe, expect, test } from 'vitest';
import { pack, unpack } from '../../packing';
import { sandDepthOf } from '../../sand/layer';
import { bindingAt, sandAt, sandImbalance, evenSandScene } from '../../testing/sand-scenes';
import { add, configure, depthsAt, flood, oceanScene, scene } from '../../testing/scenes';
import type { Vec3 } from '../../vector';
import { ONE } from '../../water/units';
import type { Simulation } from '../../world/world';
import { applyCommand } from '../apply';
import { type Command, slice } from '../command';
import { parseCommand } from '../command-schema';
import { History, SOLE_AUTHOR, type StoredHistory } from '../history/history';

const MIDDLE: Vec3 = [16, 4, 16];
const heap = (amount: number, radius = 5): Command => ({ tool: 'sand', at: MIDDLE, radius, amount });
const row = (world: Simulation): number[] => Array.from({ length: 32 }, (_, x) => sandAt(world, x, 16)[0]);

describe('the sand command', () => {
  test('pours a round heap, as deep as its amount in the middle and smoothly less toward the rim', () => {
    const world = evenSandScene(0, heap(1.5));
    for (const [dx, dz] of [
      [0, 0],
      [3, 0],
      [0, -5],
      [3, 4],
    ])
      expect(sandAt(world, 16 + dx, 16 + dz)[0]).toBeCloseTo(1.5 * (1 - (dx * dx + dz * dz) / 36) ** 2, 4);
    expect(sandAt(world, 22, 16)).toEqual([0]);
    expect([world.sandLedger.added, sandImbalance(world)]).toEqual([world.water.sandVolume(), 0]);
  });

  test('scoops no deeper than the firm ground, and the ledger counts only what it took', () => {
    const world = evenSandScene(1, heap(-4));
    expect([sandAt(world, 16, 16), sandAt(world, 30, 16)]).toEqual([[0], [1]]);
    expect([world.sandLedger.added, sandImbalance(world)]).toEqual([0, 0]);
  });

  test('with no amount binds the sand that is there, and later sand keeps that binding', () => {
    const world = evenSandScene(1, { ...heap(0), binding: 'grass' } as Command);
    expect([bindingAt(world, 16, 16), bindingAt(world, 30, 16)]).toEqual(['grass', 'loose']);
    expect(world.water.sandVolume()).toBe(32 * 32 * ONE);
    applyCommand(world, heap(1));
    expect(bindingAt(world, 16, 16)).toBe('grass');
  });

  test('under a bridge fills up to the deck, and puts none on top of it or of its pier', () => {
    const world = evenSandScene(0, add([0, 5, 0], [31, 5, 31]), add([17, 2, 16], [17, 4, 16]), heap(9));
    expect([sandAt(world, 16, 16), sandAt(world, 17, 16)]).toEqual([[0, 3], [0]]);
  });

  test("stops at the world's top, and lifts the water over it", () => {
    const world = evenSandScene(0, flood([0, 0, 0], [31, 3, 31]), heap(64));
    expect([sandAt(world, 16, 16), depthsAt(world, 16, 16)]).toEqual([[14], [2]]);
  });

  test("makes as large a heap across a planet's seam as in the middle of a face", () => {
    const volumeAt = (x: number) =>
      oceanScene(0, { tool: 'sand', at: [x, 0, 16], radius: 6, amount: 2 }).water.sandVolume();
    expect(volumeAt(31) / volumeAt(16)).toBeGreaterThan(0.8);
    const { water, grid } = oceanScene(0, { tool: 'sand', at: [31, 0, 16], radius: 6, amount: 2 });
    expect(sandDepthOf(water.sand[grid.beside(grid.columnAt(31, 16), 0)])).toBeGreaterThan(1.5 * ONE);
  });

  test('names the field that is wrong', () => {
    expect(() => parseCommand(heap(65))).toThrow(/amount/);
    expect(() => parseCommand({ ...heap(1), binding: 'glue' })).toThrow(/binding/);
  });
});

describe('shaping sand', () => {
  const shape = (how: string, amount: number, level = 0): Command =>
    parseCommand({ tool: 'shapeSand', at: MIDDLE, radius: 8, how, amount, level });

  test('raises and lowers it by fractions of a voxel, and leaves bare ground and voxels alone', () => {
    const world = evenSandScene(0, heap(2, 3));
    const land = world.landHashes();
    applyCommand(world, shape('raise', 0.25));
    expect([sandAt(world, 16, 16), sandAt(world, 21, 16)]).toEqual([[2.25], [0]]);
    applyCommand(world, shape('lower', 0.75));
    expect([sandAt(world, 16, 16), world.landHashes()]).toEqual([[1.5], land]);
  });

  test('flattens it to a level between two layers', () => {
    const world = evenSandScene(1, heap(2), shape('flatten', 4, 3.375));
    expect(row(world).slice(13, 20)).toEqual(new Array(7).fill(1.375));
  });

  test('smooths a cliff, and brings and takes none', () => {
    const world = evenSandScene(1, { tool: 'sandTower', at: MIDDLE, radius: 2, level: 7 });
    const steepest = () =>
      Math.max(...row(world).map((depth, x, all) => Math.abs(depth - (all[x + 1] ?? depth))));
    expect([steepest(), bindingAt(world, 16, 16)]).toEqual([4, 'packed']);
    const ledger = { ...world.sandLedger };
    applyCommand(world, shape('smooth', 8));
    expect(steepest()).toBeLessThan(1.5);
    expect([world.sandLedger, sandImbalance(world)]).toEqual([ledger, 0]);
  });
});

describe('undo', () => {
  const [ada, ben] = [{ player: 'ada' }, { player: 'ben' }];

  test('takes back a stroke of many dabs exactly while no sand has moved, and redo brings it back', () => {
    const world = evenSandScene(1);
    const words = () => world.water.sand.join();
    const before = words();
    for (const command of [heap(2), heap(-5, 2), { ...heap(1, 7), binding: 'packed' } as Command])
      applyCommand(world, command, { ...ada, stroke: 'one' });
    const after = words();
    applyCommand(world, { tool: 'undo' }, ada);
    expect([words() === before, sandImbalance(world)]).toEqual([true, 0]);
    applyCommand(world, { tool: 'redo' }, ada);
    expect([words() === after, sandImbalance(world)]).toEqual([true, 0]);
  });

  test('leaves the sand that has slid away, and digs no pit where it was', () => {
    const world = evenSandScene(2, configure({ erosion: 1 }), heap(8, 2));
    world.step(200);
    const slumped = row(world);
    expect(slumped[20]).toBeGreaterThan(2);
    applyCommand(world, { tool: 'undo' });
    expect([row(world)[16], row(world)[20], sandImbalance(world)]).toEqual([2, slumped[20], 0]);
  });

  test("keeps another player's sand, in either order", () => {
    for (const [first, second, left] of [
      [ada, ben, 2],
      [ben, ada, 3],
    ] as const) {
      const world = evenSandScene(1);
      applyCommand(world, heap(2), ada);
      applyCommand(world, heap(1), ben);
      applyCommand(world, { tool: 'undo' }, first);
      expect(sandAt(world, 16, 16)).toEqual([left]);
      applyCommand(world, { tool: 'undo' }, second);
      expect(row(world)).toEqual(new Array(32).fill(1));
    }
  });

  test('of a wide stroke is done in slices', () => {
    const world = scene([128, 16, 128], { tool: 'sand', at: [64, 0, 64], radius: 64, amount: 2 });
    const slices = slice(world, { tool: 'undo' }, SOLE_AUTHOR);
    const left = slices.map((each) => (applyCommand(world, each), world.water.sandVolume()));
    expect([left.length, left[0] > 0, left[1], sandImbalance(world)]).toEqual([2, true, 0, 0]);
  });

  test('by the owner takes back all of a player, after the history was stored and its strokes grew old', () => {
    const world = evenSandScene(1);
    const limits = { strokesPerPlayer: 2, strokes: 99, bytes: 1e6, pastBytes: 1e6 };
    Object.assign(world, { history: new History(limits) });
    for (const amount of [1, -3, 2, 0.5, 1]) applyCommand(world, heap(amount), ada);
    const history = new History(limits);
    history.load(unpack(pack(world.history.stored())) as StoredHistory);
    Object.assign(world, { history });
    applyCommand(world, { tool: 'takeBack', player: 'ada' }, ben);
    expect([row(world), sandImbalance(world)]).toEqual([new Array(32).fill(1), 0]);
  });
});
