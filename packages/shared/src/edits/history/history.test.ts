import { describe, expect, test } from 'vitest';
import { LIMITS } from '../../limits';
import { seededRandom } from '../../mix';
import { pack, unpack } from '../../packing';
import { allCells, cellsIn, entryAt } from '../../testing/cells';
import { anyOf, randomCell, randomInteger, randomShape } from '../../testing/random-edits';
import { add, box, flood, imbalance, place, remove, scene } from '../../testing/scenes';
import type { Vec3 } from '../../vector';
import { cellIndex } from '../../voxels/model';
import { entryOf, GATE_ENTRY, hexFromRgb } from '../../voxels/palette';
import { voxelAt } from '../../voxels/voxels';
import { ONE } from '../../water/units';
import type { Simulation } from '../../world/world';
import { applyCommand } from '../apply';
import type { Command } from '../command';
import { stampCommands } from '../commands/stamp';
import { History, type StoredHistory } from './history';

const [UNDO, REDO] = [{ tool: 'undo' }, { tool: 'redo' }] as const;
const [STONE, RED, BLUE] = [0x8a8f98, 0xff0000, 0x0000ff];

const brush = (tool: 'add' | 'paint', rgb: number, from: number, to: number): Command => ({
  tool,
  shape: box([from, 0, 0], [to, 0, 0]),
  color: hexFromRgb(rgb),
});

function studio(...start: Command[]) {
  const world = scene([16, 16, 16], ...start);
  const as = (player: string) => (command: Command, stroke?: string) =>
    applyCommand(world, command, { player, stroke });
  const row = () => [0, 1, 2, 3].map((x) => entryAt(world, [x, 0, 0]));
  return { world, ada: as('ada'), bob: as('bob'), row };
}

/** A world's history is made with it, so one with other limits, or from storage, is swapped in. */
function useHistory(world: Simulation, history: History) {
  Object.assign(world, { history });
}

describe('when one player works over another', () => {
  test('the first one’s undo leaves it, and the second one’s brings back neither', () => {
    const { ada, bob, row } = studio(add([3, 0, 0]));
    ada(brush('add', RED, 0, 3));
    bob(brush('paint', BLUE, 2, 3));
    ada(UNDO);
    expect(row()).toEqual([null, null, BLUE, BLUE]);
    bob(UNDO);
    expect(row()).toEqual([null, null, null, STONE]);
  });

  test('the same colour, and the removal of air, are work too', () => {
    const { ada, bob, row } = studio(add([2, 0, 0], [3, 0, 0]));
    ada(brush('add', RED, 0, 1), 'one');
    ada(remove([2, 0, 0], [3, 0, 0]), 'one');
    bob(brush('add', RED, 1, 1));
    bob(remove([2, 0, 0]));
    ada(UNDO);
    expect(row()).toEqual([null, RED, null, STONE]);
  });

  test('a redo goes under what was done meanwhile', () => {
    const { ada, bob, row } = studio();
    ada(brush('add', RED, 0, 2));
    ada(UNDO);
    bob(brush('add', BLUE, 2, 3));
    ada(REDO);
    expect(row()).toEqual([RED, RED, BLUE, BLUE]);
    bob(UNDO);
    expect(row()).toEqual([RED, RED, RED, null]);
  });

  test('a palette entry keeps the later colour', () => {
    const { ada, bob, row } = studio(add([0, 0, 0]));
    ada({ tool: 'recolor', voxel: 1, color: '#f00', material: 'glow' });
    bob({ tool: 'recolor', voxel: 1, color: '#00f' });
    const seen = [ada, bob].map((player) => (player(UNDO), row()[0]));
    ada(REDO);
    expect([...seen, row()[0]]).toEqual([BLUE, STONE, entryOf(RED, 'glow')]);
    expect(() => ada({ tool: 'recolor', voxel: 2, color: '#fff' })).toThrow('no entry 2; it ends at 1');
  });

  test('what is built after a colour was replaced keeps its own colour through the undo and the redo', () => {
    const { ada, bob, row } = studio(brush('add', RED, 0, 0));
    ada({ tool: 'replaceColor', from: RED, color: '#00f' });
    bob(brush('add', BLUE, 1, 1));
    ada(UNDO);
    expect(row()).toEqual([RED, BLUE, null, null]);
    bob(brush('add', RED, 2, 2));
    ada(REDO);
    expect(row()).toEqual([BLUE, BLUE, RED, null]);
  });

  test.each<Command>([
    { tool: 'fill', at: [0, 0, 0], color: hexFromRgb(STONE) },
    { tool: 'replaceColor', from: BLUE, color: hexFromRgb(STONE) },
  ])('$tool takes a replaced colour and the same one built since as one', (command) => {
    const { ada, row } = studio(brush('add', RED, 0, 0));
    ada({ tool: 'replaceColor', from: RED, color: '#00f' });
    ada(brush('add', BLUE, 1, 1));
    ada(command);
    expect(row()).toEqual([STONE, STONE, null, null]);
  });
});

test('a cancel undoes its own stroke for good, and not a later one from another tab', () => {
  const { world, ada, row } = studio();
  ada(brush('add', RED, 0, 1), 'first tab');
  ada(brush('add', BLUE, 1, 2), 'second tab');
  for (const stroke of ['first tab', 'first tab', 'wrote nothing']) ada({ tool: 'cancel' }, stroke);
  expect([row(), world.history.depthOf('ada')]).toEqual([[null, BLUE, BLUE, null], { undo: 1, redo: 0 }]);
  ada(UNDO);
  expect(row()).toEqual([null, null, null, null]);
});

test('a gate’s voxels are nobody’s to undo, shut or open', () => {
  const { ada, row } = studio();
  ada(brush('add', RED, 0, 3));
  ada(
    place('gate', {
      kind: 'gate',
      box: [
        [1, 0, 0],
        [2, 3, 0],
      ],
    }),
  );
  ada(UNDO);
  expect(row()).toEqual([null, GATE_ENTRY, GATE_ENTRY, null]);
  expect(() => ada(UNDO)).toThrow('You have nothing to undo.');
  ada({ tool: 'adjust', id: 'gate', changes: { height: 0 } });
  ada(REDO);
  expect(row()).toEqual([RED, null, null, RED]);
});

test('a new stroke ends what could be redone, and an edit that writes nothing is no stroke', () => {
  const { world, ada } = studio();
  ada(brush('add', RED, 0, 0));
  ada(UNDO);
  for (const idle of [brush('paint', RED, 0, 3), flood([0, 0, 0])]) ada(idle);
  expect(world.history.depthOf('ada')).toEqual({ undo: 0, redo: 1 });
  ada(brush('add', BLUE, 0, 0));
  expect(() => ada(REDO)).toThrow('You have nothing to redo.');
});

test('undo and redo in a lake keep every drop', () => {
  const { world, ada } = studio(add([0, 0, 0], [15, 5, 15]), flood([0, 6, 0], [15, 9, 15]));
  const edits = [remove([2, 1, 2], [9, 5, 9]), add([4, 7, 4], [12, 8, 12])];
  for (const command of [...edits, UNDO, UNDO, REDO, REDO, UNDO, UNDO]) {
    ada(command);
    world.step(20);
    expect([world.water.volume() / ONE, imbalance(world)]).toEqual([16 * 16 * 4, 0]);
  }
});

describe('history is bounded', () => {
  test('a held brush takes no more room than its first dab', () => {
    const { world, ada } = studio();
    const sizes = Array.from(
      { length: 20 },
      () => (ada(add([1, 1, 1], [6, 6, 6]), 'held'), world.history.bytes),
    );
    expect(new Set(sizes).size).toBe(1);
  });

  test('the oldest strokes go first, and a stroke that outgrows the limit is not undone by halves', () => {
    const world = scene([256, 16, 16]);
    useHistory(world, new History({ ...LIMITS.undo, bytes: 2000, pastBytes: 0 }));
    const dab = (chunk: number, player: string) =>
      applyCommand(world, add([32 * chunk, 0, 0]), { player, stroke: player });
    const depths = () => ['ada', 'bob'].map((player) => world.history.depthOf(player).undo).join();
    dab(0, 'ada');
    const seen = [1, 2, 3, 4, 5, 6].map((chunk) => {
      dab(chunk, 'bob');
      expect(world.history.bytes).toBeLessThanOrEqual(2000);
      return depths();
    });
    expect(seen).toEqual(['1,1', '1,1', '0,1', '0,0', '0,0', '0,0']);
    expect(world.history.stored().piles).toEqual([]);
  });

  test('dabs that are too old to undo join an intricate chunk several at a time, and still cover it', () => {
    const [random, size] = [seededRandom(1), [32, 32, 32] as const];
    const world = scene(size);
    const cells = new Uint8Array(32 ** 3).map(() => randomInteger(random, 1, 4));
    for (const piece of stampCommands({ size, cells, palette: [1, 2, 3, 4] }, [0, 0, 0], world.grid))
      applyCommand(world, piece);
    useHistory(world, new History({ ...LIMITS.undo, strokes: 1, pastBytes: 0 }));
    const dabs = Array.from({ length: 100 }, (_, i): Vec3 => [i % 32, 31, i >> 5]);
    const sizes = dabs.map((cell) => (applyCommand(world, remove(cell)), world.history.bytes));
    const merges = sizes.filter((bytes, i) => bytes < sizes[i - 1]).length;
    expect(merges).toBeGreaterThan(0);
    expect(merges).toBeLessThan(10);
    expect(Math.max(...sizes)).toBeLessThan(1.3 * sizes[0]);

    const reloaded = new History();
    reloaded.load(world.history.stored());
    expect(reloaded.bytes).toBe(world.history.bytes);
    applyCommand(world, UNDO);
    expect(dabs.filter((cell) => voxelAt(world.voxels, ...cell) !== 0)).toEqual(dabs.slice(-1));
  });

  test('a stamp of noise takes little more than a byte a voxel, so that a 256-cube fits', () => {
    const [random, size] = [seededRandom(1), [64, 64, 64] as const];
    const world = scene(size);
    const cells = new Uint8Array(64 ** 3).map(() => randomInteger(random, 1, 4));
    for (const piece of stampCommands({ size, cells, palette: [1, 2, 3, 4] }, [0, 0, 0], world.grid))
      applyCommand(world, piece, { player: 'ada', stroke: 'paste' });
    expect(world.history.bytes * 4 ** 3).toBeLessThan(LIMITS.undo.bytes);
    applyCommand(world, UNDO, { player: 'ada' });
    expect(world.landHashes().subarray(0, 4)).toEqual(scene(size).landHashes().subarray(0, 4));
  });
});

/** Keeps every write for ever, and finds a cell's value by playing those that are not undone. */
class NaiveHistory {
  strokes: { player: string; name: string; isUndone: boolean }[] = [];
  private readonly writes: { stroke: { isUndone: boolean }; cells: number[]; value: number }[] = [];

  constructor(
    private readonly size: Vec3,
    private readonly limits: { strokesPerPlayer: number; strokes: number },
  ) {}

  get cells() {
    const values = new Uint8Array(this.size[0] * this.size[1] * this.size[2]);
    for (const { stroke, cells, value } of this.writes)
      if (!stroke.isUndone) for (const cell of cells) values[cell] = value;
    return values;
  }

  of(player: string, isUndone: boolean) {
    return this.strokes.filter((stroke) => stroke.player === player && stroke.isUndone === isUndone);
  }

  write(player: string, name: string, cells: number[], value: number) {
    if (cells.length === 0) return;
    this.strokes = this.strokes.filter((stroke) => stroke.player !== player || !stroke.isUndone);
    const stroke = this.of(player, false).find((each) => each.name === name) ?? {
      player,
      name,
      isUndone: false,
    };
    if (!this.strokes.includes(stroke)) this.strokes.push(stroke);
    this.writes.push({ stroke, cells, value });
    const kept = this.of(player, false).slice(-this.limits.strokesPerPlayer);
    this.strokes = this.strokes
      .filter((each) => each.player !== player || kept.includes(each))
      .slice(-this.limits.strokes);
  }
}

test('players who sculpt side by side get a layer for each stroke, and one more where they cross', () => {
  const { world, ada, bob, row } = studio();
  const layers = () => world.history.stored().piles[0][1].length - 1;
  for (const x of [0, 1]) {
    ada(brush('add', RED, x, x), 'left');
    bob(brush('add', BLUE, x + 2, x + 2), 'right');
  }
  expect(layers()).toBe(2);
  ada(brush('add', RED, 2, 2), 'left');
  expect(layers()).toBe(3);
  bob(UNDO);
  bob(REDO);
  expect(row()).toEqual([RED, RED, RED, BLUE]);
  const reloaded = new History();
  reloaded.load(world.history.stored());
  expect(world.history.bytes).toBe(reloaded.bytes);
});

test.each([1, 2, 3, 4])('three players’ strokes, undone and redone, match a naive model: seed %i', (seed) => {
  const [random, size] = [seededRandom(seed), [36, 36, 16] as const];
  const limits = seed % 2 ? LIMITS.undo : { ...LIMITS.undo, strokesPerPlayer: 4, strokes: 9 };
  const [world, naive, everyCell] = [scene(size), new NaiveHistory(size, limits), allCells(size)];
  world.palette.entries.push(1, 2);
  useHistory(world, new History(limits));
  let moved = 0;
  for (let turn = 0; turn < 150; turn++) {
    const player = anyOf(random, ['ada', 'bob', 'cy']);
    const tool = anyOf(random, ['add', 'add', 'paint', 'remove', 'undo', 'undo', 'redo', 'redo'] as const);
    if (tool === 'undo' || tool === 'redo') {
      const stroke = tool === 'undo' ? naive.of(player, false).at(-1) : naive.of(player, true).at(0);
      const move = () => applyCommand(world, { tool }, { player });
      if (!stroke) {
        expect(move).toThrow(`You have nothing to ${tool}.`);
        continue;
      }
      stroke.isUndone = tool === 'undo';
      moved += move().changes!.deltas.length;
    } else {
      // Most shapes crowd the corner where four chunks meet.
      const near: Vec3 = [size[0] - 1 - randomCell(random, [8, 8, 8])[0], 32 - (turn % 3), 8];
      const shape =
        random() < 0.7
          ? { line: [near, randomCell(random, size)] as const, radius: 5 * random() }
          : randomShape(random, size);
      const [value, name, before] = [randomInteger(random, 1, 2), `${(turn >> 3) % 7}`, naive.cells];
      const cells = cellsIn(world.grid, shape).map((cell) => cellIndex(size, ...cell));
      naive.write(
        player,
        name,
        cells.filter((cell) => tool !== 'paint' || before[cell] > 0),
        tool === 'remove' ? 0 : value,
      );
      applyCommand(world, { tool, shape, color: hexFromRgb(value) }, { player, stroke: name });
    }
    const expected = naive.cells;
    const wrong = everyCell.find(([x, y, z], i) => voxelAt(world.voxels, x, y, z) !== expected[i]);
    expect(wrong, `turn ${turn}`).toBeUndefined();
    expect(world.history.depthOf(player)).toEqual({
      undo: naive.of(player, false).length,
      redo: naive.of(player, true).length,
    });
    if (turn % 25 > 0) continue;
    const reloaded = new History(limits);
    reloaded.load(unpack(pack(world.history.stored())) as StoredHistory);
    expect(reloaded.bytes).toBe(world.history.bytes);
    useHistory(world, reloaded);
  }
  expect(moved).toBeGreaterThan(40);
});
