import { DEFAULT_SETTINGS } from '@spillway/shared/water/settings';
import { expect, test } from 'vitest';
import { OptimisticSettings } from './optimistic-settings';

function wired() {
  const sent = [];
  const optimistic = new OptimisticSettings(
    (command) => new Promise((answer) => sent.push({ command, answer })),
  );
  return { optimistic, sent };
}

test('a dragged slider shows its latest value, and sends only the first and the last', async () => {
  const { optimistic, sent } = wired();
  for (const rain of [1, 2, 3]) optimistic.configure({ rain });
  optimistic.follow({ settings: { ...DEFAULT_SETTINGS, rain: 1 }, fixtures: new Map() });
  expect(optimistic.settings.value.rain).toBe(3);

  sent[0].answer();
  await expect.poll(() => sent.map(({ command }) => command.settings.rain)).toEqual([1, 3]);
});

test('a change that the server refuses falls back to the world’s value', async () => {
  const { optimistic, sent } = wired();
  optimistic.follow({
    settings: DEFAULT_SETTINGS,
    fixtures: new Map([['Well', { kind: 'spring', at: [0, 0, 0], rate: 5 }]]),
  });
  optimistic.adjust('Well', { rate: 9 });
  optimistic.adjust('Gone', { rate: 9 });
  expect([...optimistic.fixtures.value.values()].map(({ rate }) => rate)).toEqual([9]);

  sent[0].answer();
  await expect.poll(() => optimistic.fixtures.value.get('Well').rate).toBe(5);
});

test('Play goes back to the speed before the pause: the world’s, or this player’s if it is still unanswered', () => {
  const { optimistic, sent } = wired();
  optimistic.follow({ settings: { ...DEFAULT_SETTINGS, speed: 0 }, fixtures: new Map(), playSpeed: 8 });
  optimistic.togglePause();
  expect(sent[0].command).toEqual({ tool: 'configure', settings: { speed: 8 } });

  optimistic.configure({ speed: 2 });
  optimistic.togglePause();
  expect(optimistic.settings.value.speed).toBe(0);
  optimistic.togglePause();
  expect(optimistic.settings.value.speed).toBe(2);
});
