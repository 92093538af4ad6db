import { expect, test } from 'vitest';
import { createWorld } from '../index';
import { testPlayer, testServer, until } from '../testing/fixtures';
import type { Cell, Challenge, Edit, World } from './types';

/** A wall through some columns, which stands about `height` over the ground. */
function wall(game: World, height: number, ...corners: [x: number, z: number][]): Edit[] {
  const bed = game.field('bed');
  return corners.slice(1).flatMap(([toX, toZ], i) => {
    const [fromX, fromZ] = corners[i];
    const steps = Math.max(Math.abs(toX - fromX), Math.abs(toZ - fromZ));
    return Array.from({ length: steps + 1 }, (_, step): Edit => {
      const x = Math.round(fromX + ((toX - fromX) * step) / steps);
      const z = Math.round(fromZ + ((toZ - fromZ) * step) / steps);
      const ground = bed[z * game.size[0] + x];
      const box: [Cell, Cell] = [
        [x, Math.floor(ground), z],
        [x, Math.round(ground + height) - 1, z],
      ];
      return { tool: 'add', shape: { box }, color: '#888' };
    });
  });
}

function play(game: World, edits: Edit[]): Challenge {
  for (const edit of edits) game.edit(edit);
  game.release();
  game.step(10_000);
  return game.challenge!;
}

const CUT: Edit = {
  tool: 'remove',
  shape: {
    box: [
      [19, 7, 28],
      [23, 20, 43],
    ],
  },
};

test('the village floods if nothing is done, and a levee then saves it for three stars', () => {
  const game = createWorld({ challenge: 'village' });
  expect(game.challenge).toMatchObject({
    phase: 'building',
    spent: 0,
    goals: [{ text: '6 of 6 houses dry' }],
  });
  expect(play(game, []).verdict).toMatch(
    /^The inn flooded after \d+ s, .* deep\. [0-2] of 6 houses stayed dry\.$/,
  );
  game.retry();
  expect(play(game, wall(game, 2, [50, 33], [46, 46], [45, 54]))).toMatchObject({ phase: 'won', stars: 3 });
});

test('a cut through the saddle saves the village too', () => {
  expect(play(createWorld({ challenge: 'village' }), [CUT])).toMatchObject({ phase: 'won', stars: 3 });
});

test('the flood cannot be stopped at its source, and the lowest walls round every house cost too much for three stars', () => {
  const game = createWorld({ challenge: 'village' });
  expect(() => game.edit(wall(game, 6, [24, 18], [24, 19])[0])).toThrow(/protected/);
  expect(() => game.adjust('Meltwater', { rate: 1 })).toThrow(/part of the challenge/);
  expect(() => game.place({ kind: 'sink', at: [30, 9, 34], rate: 500 })).toThrow(/does not allow/);
  const rings = game.challenge!.goals[0].places.flatMap(({ box: [low, high] }) => {
    const [west, north, east, south] = [low[0] - 1, low[2] - 1, high[0] + 1, high[2] + 1];
    return wall(game, 1, [west, north], [east, north], [east, south], [west, south], [west, north]);
  });
  let refused = 0;
  for (const edit of rings) {
    try {
      game.edit(edit);
    } catch {
      // Where two houses are close, the wall of one would stand on the other's ground.
      refused++;
    }
  }
  expect(refused).toBeLessThan(rings.length / 10);
  expect(game.challenge!.spent).toBeGreaterThan(150);
});

test('two connected players share a budget, a run and a retry', async () => {
  const link = await (await testServer()).createWorld({ challenge: 'village' });
  const [ada, bob] = [await testPlayer(link), await testPlayer(link)];
  await ada.configure({ speed: 0 });
  await ada.edit(CUT);
  await expect(bob.dry()).rejects.toThrow(/does not allow/);
  await bob.step(5);
  await bob.release();
  expect(bob.world.challenge).toMatchObject({
    phase: 'running',
    spent: ada.world.challenge!.spent,
    elapsed: 0,
  });
  await bob.step(30);
  await until(() => ada.world.challenge?.elapsed === 1);
  expect(ada.world.hash()).toBe(bob.world.hash());
  await ada.retry();
  await ada.undo();
  expect(ada.world.challenge).toMatchObject({ phase: 'building', spent: 0, tries: 1 });
  await ada.edit({ tool: 'endChallenge' });
  expect(ada.world.challenge).toBeNull();
});
