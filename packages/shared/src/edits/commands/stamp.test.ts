import { deflateSync } from 'fflate';
import { expect, test } from 'vitest';
import { LIMITS } from '../../limits';
import { seededRandom } from '../../mix';
import { pack } from '../../packing';
import { allCells, entryAt } from '../../testing/cells';
import { randomModel } from '../../testing/random-edits';
import { add, scene } from '../../testing/scenes';
import { cellIndex } from '../../voxels/model';
import { Grid } from '../../world/grid';
import { hashOf } from '../../world/world';
import { applyCommand } from '../apply';
import { parseCommand } from '../command-schema';
import { countStampPieces, stampCommands } from './stamp';

test('a model that hangs over the edges lands cell for cell, and its air leaves the world alone', () => {
  const world = scene([40, 40, 16], add([0, 0, 0], [39, 9, 15]));
  const model = randomModel(seededRandom(1), [90, 36, 12]);
  const pieces = [...stampCommands(model, [-45, 2, 8], world.grid)];
  expect([pieces.length, countStampPieces(model, [-45, 2, 8], world.grid)]).toEqual([4, 4]);
  for (const piece of pieces) applyCommand(world, parseCommand(piece));
  const wrong = allCells(world.grid.size).filter(([x, y, z]) => {
    const cell = y >= 2 && y < 38 && z >= 8 ? model.cells[cellIndex(model.size, x + 45, y - 2, z - 8)] : 0;
    return entryAt(world, [x, y, z]) !== (cell ? model.palette[cell - 1] : y <= 9 ? 0x8a8f98 : null);
  });
  expect(wrong).toEqual([]);
  expect([...stampCommands(model, [40, 0, 0], world.grid)]).toEqual([]);
});

test('empty pieces and unused colours are left out', () => {
  const cells = new Uint8Array(96 * 96);
  [cells[0], cells[96 * 96 - 1]] = [3, 1];
  const pieces = stampCommands(
    { size: [96, 1, 96], cells, palette: [7, 8, 9] },
    [0, 0, 0],
    new Grid([96, 16, 96]),
  );
  expect([...pieces]).toMatchObject([
    { at: [0, 0, 0], palette: [9] },
    { at: [64, 0, 64], palette: [7] },
  ]);
});

test('a piece of pure noise in 255 colours takes under two thirds of a message', () => {
  const model = randomModel(seededRandom(2), [32, 32, 32], 255);
  const [piece] = stampCommands(model, [0, 0, 0], new Grid([32, 32, 32]));
  expect(pack(piece).length).toBeLessThan((2 / 3) * LIMITS.messageBytes);
});

const ones = (count: number) => deflateSync(new Uint8Array(count).fill(1));

test.each([
  ['no cells', new Uint8Array(0), /fewer than the 8 cells/],
  ['too few cells', ones(7), /fewer than the 8 cells/],
  ['one cell too many', ones(9), /more than the 8 cells/],
  // Inflated to its end, this would be found cut short.
  ['megabytes of cells', ones(4 << 20).subarray(0, -9), /more than the 8 cells/],
  ['cells cut short', ones(8).subarray(0, 2), /damaged or cut short/],
  ['bytes that are no deflate', Uint8Array.of(255, 255, 255), /damaged or cut short/],
  [
    'a colour past its palette',
    deflateSync(new Uint8Array(8).fill(2)),
    /colour 2, and its palette ends at 1/,
  ],
])('a stamp with %s is refused, and changes nothing', (_, cells, reason) => {
  const world = scene([16, 16, 16]);
  const before = hashOf(world);
  expect(() =>
    applyCommand(world, { tool: 'stamp', at: [0, 0, 0], size: [2, 2, 2], palette: [5], cells }),
  ).toThrow(reason);
  expect(hashOf(world)).toBe(before);
});
