import { expect, test } from 'vitest';
import { discOf } from '../../edits/commands/ground';
import { forEachRun } from '../../edits/shapes/footprint';
import type { Shape } from '../../edits/shapes/shapes';
import { seededRandom } from '../../mix';
import { pack, unpack } from '../../packing';
import { randomCommand } from '../../testing/random-commands';
import { scene } from '../../testing/scenes';
import { parsePackedCommand } from './message-schema';
import { packCommand } from './packed';

test('a command that has travelled has the same tool, colour and cells', () => {
  const [random, world] = [seededRandom(1), scene([16, 16, 16])];
  const runsOf = (shape: Shape) => {
    const runs: number[] = [];
    forEachRun(world.grid, shape, (...run) => runs.push(...run));
    return runs.join();
  };
  for (let i = 0; i < 300; i++) {
    const sent = randomCommand(random, world);
    const received = parsePackedCommand(unpack(pack(packCommand(sent))));
    const [a, b] = [sent, received].map((each) =>
      'shape' in each
        ? { ...each, shape: runsOf(each.shape) }
        : 'amount' in each || 'level' in each
          ? { ...each, radius: runsOf(discOf(each)) }
          : each.tool === 'stamp'
            ? { ...each, cells: [...each.cells] }
            : each,
    );
    expect(b).toEqual(a);
  }
});

test('a brush edit is laid out as tool and kind of shape, colour, and shape', () => {
  expect(packCommand({ tool: 'paint', color: '#c33', shape: { sphere: [1, 2, 3], radius: 2.5 } })).toEqual([
    4, 0xcc3333, 1, 2, 3, 6,
  ]);
  expect(
    packCommand({
      tool: 'flood',
      shape: {
        box: [
          [1, 2, 3],
          [4, 5, 6],
        ],
      },
    }),
  ).toEqual([21, 1, 2, 3, 4, 5, 6]);
  const shape = { cylinder: [1, 2, 3], radius: 2, height: 7 } as const;
  expect(packCommand({ tool: 'add', color: '#c33', material: 'metal', shape })).toEqual([
    2, 0x02cc3333, 1, 2, 3, 4, 7,
  ]);
  expect(packCommand({ tool: 'lower', at: [1, 2, 3], radius: 3, amount: 2 })).toEqual([25, 1, 2, 3, 9, 2]);
});
