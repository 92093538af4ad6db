import { applyCommand } from '@spillway/shared/edits/apply';
import type { Command } from '@spillway/shared/edits/command';
import { generateWorld } from '@spillway/shared/terrain/generators/terrains';
import { expect, test } from 'vitest';
import { openStart, priceOf, quote } from './quote';

function setUp(challenge: string) {
  const world = generateWorld({ challenge });
  const start = openStart(world.scenes!.start);
  return { world, quoteFor: (command: Command) => quote(world.challenge!.rules, start, world, [command]) };
}

test.each<[string, Command[]]>([
  [
    'village',
    [
      { tool: 'add', shape: { cylinder: [46, 5, 46], radius: 2.45, height: 5 }, color: '#888888' },
      // This takes back some of the wall, which is a refund.
      {
        tool: 'remove',
        shape: {
          box: [
            [44, 8, 44],
            [48, 9, 48],
          ],
        },
      },
      { tool: 'remove', shape: { sphere: [30, 8, 33], radius: 2.45 } },
    ],
  ],
  ['sandcastle', [{ tool: 'sand', at: [10, 6, 30], radius: 3.45, amount: 0.5 }]],
])('a quote in the %s is what the referee then charges', (challenge, commands) => {
  const { world, quoteFor } = setUp(challenge);
  for (const command of commands) {
    const [quoted, before] = [quoteFor(command), world.challenge!.spent];
    applyCommand(world, command);
    const charged = world.challenge!.spent - before;
    expect(Math.abs(charged)).toBeGreaterThan(3);
    expect([charged - 1, charged, charged + 1].map((cost) => ({ cost }))).toContainEqual(quoted);
  }
});

test('a price says why an edit would be refused', () => {
  const inTheDam = setUp('village').quoteFor({ tool: 'remove', shape: { sphere: [18, 12, 16], radius: 2 } });
  expect(priceOf(inTheDam, 600)).toMatchObject({
    text: expect.stringMatching(/protected/) as string,
    isRefused: true,
  });
  expect(priceOf({ cost: 80 }, 30)).toEqual({
    cost: 80,
    text: 'Costs 80, and only 30 is left',
    isRefused: true,
  });
});
