import { expect, test } from 'vitest';
import { forEachRun, type Shape } from '../edits/shapes';
import { seededRandom } from '../mix';
import { pack, unpack } from '../packing';
import { randomCommand } from '../testing/random-worlds';
import { scene } from '../testing/scenes';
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
      'shape' in each ? { ...each, shape: runsOf(each.shape) } : each,
    );
    expect(b).toEqual(a);
  }
});

test('a brush edit is laid out as tool and kind of shape, colour, and shape', () => {
  expect(packCommand({ tool: 'paint', color: '#c33', shape: { sphere: [1, 2, 3], radius: 2.5 } })).toEqual([
    2, 0xcc3333, 1, 2, 3, 6,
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
  ).toEqual([11, 1, 2, 3, 4, 5, 6]);
});
