import { applyCommand } from '@spillway/shared/edits/apply';
import { generateWorld } from '@spillway/shared/terrain/generators/terrains';
import { oceanScene } from '@spillway/shared/testing/scenes';
import { expect, test } from 'vitest';
import { burstsFor, steadyBursts } from './emitters';

const FOCUS = { centre: [16, 0, 16], radius: 20 };
const emptyWorld = () => generateWorld({ terrain: 'empty', size: [32, 32, 32] });

test('debris has the colours of what is dug, and air throws none', () => {
  const world = emptyWorld();
  applyCommand(world, {
    tool: 'add',
    shape: {
      box: [
        [0, 0, 0],
        [31, 3, 31],
      ],
    },
    color: '#c33',
  });
  applyCommand(world, {
    tool: 'add',
    shape: {
      box: [
        [0, 4, 0],
        [31, 7, 31],
      ],
    },
    color: '#3c3',
  });
  const colorsAt = (y) =>
    new Set(
      burstsFor(world, { tool: 'remove', shape: { sphere: [16, y, 16], radius: 4 } }, 4096).map(
        ({ traits }) => traits & 0xffffff,
      ),
    );
  expect(colorsAt(4)).toEqual(new Set([0xcc3333, 0x33cc33]));
  expect(colorsAt(20)).toEqual(new Set());
});

test('three fountains fill a million particles within their life, each with its own mode and bounce', () => {
  const world = emptyWorld();
  for (const mode of ['stop', 'slide', 'follow']) {
    applyCommand(world, {
      tool: 'place',
      id: mode,
      fixture: { kind: 'fountain', at: [1, 1, 1], mode, bounce: 0.5, speed: 10, lean: 90, heading: 90 },
    });
  }
  const bursts = steadyBursts(world, { ticks: 1, flowing: 0 }, 2 ** 20, FOCUS);
  expect(bursts.reduce((sum, { count, seconds }) => sum + count * 30 * seconds, 0) / 2 ** 20).toBeCloseTo(
    1,
    2,
  );
  expect(bursts.map(({ traits }) => [(traits >> 28) & 3, (traits >> 24) & 15])).toEqual([
    [0, 8],
    [1, 8],
    [2, 8],
  ]);
  expect(bursts[0].velocity[0]).toBeCloseTo(10);
});

test('rain falls as drops only while the water runs', () => {
  const world = emptyWorld();
  const drops = (flowing) =>
    steadyBursts(world, { ticks: 1, flowing }, 4096, FOCUS).reduce((sum, { count }) => sum + count, 0);
  expect(drops(1)).toBe(0);
  applyCommand(world, { tool: 'storm', rain: 40, ticks: 30 });
  expect(drops(1)).toBeGreaterThan(0);
  expect(drops(0)).toBe(0);
});

test("rain at the corner of a planet's face falls on the three faces that meet there, and near it", () => {
  const world = oceanScene(4);
  const { grid } = world;
  const bursts = burstsFor(world, { tool: 'rain', at: [30, 4, 30], radius: 8 }, 65_536);
  expect(bursts.map(({ position: [x, , z] }) => grid.faceAt(x, z)).sort()).toEqual([0, 1, 2]);
  for (const { position, positionSpread } of bursts) {
    for (const sign of [-0.99, 0.99]) {
      const [x, z] = [0, 2].map((axis) => Math.floor(position[axis] + sign * positionSpread[axis]));
      expect(grid.globe?.distance(grid.columnAt(x, z), grid.columnAt(30, 30))).toBeLessThan(13);
    }
  }
});
