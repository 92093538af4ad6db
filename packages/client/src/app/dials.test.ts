import { DEFAULT_SETTINGS } from '@spillway/shared/water/settings';
import { expect, test } from 'vitest';
import { Dials } from './dials';

function wired() {
  const sent = [];
  const dials = new Dials((command) => new Promise((answer) => sent.push({ command, answer })));
  return { dials, sent };
}

test('a dragged slider shows its latest value, and sends only the first and the last', async () => {
  const { dials, sent } = wired();
  for (const rain of [1, 2, 3]) dials.configure({ rain });
  dials.follow({ settings: { ...DEFAULT_SETTINGS, rain: 1 }, fixtures: new Map() });
  expect(dials.settings.value.rain).toBe(3);

  sent[0].answer();
  await expect.poll(() => sent.map(({ command }) => command.settings.rain)).toEqual([1, 3]);
});

test('a wish that the server does not grant falls back to the world', async () => {
  const { dials, sent } = wired();
  dials.follow({
    settings: DEFAULT_SETTINGS,
    fixtures: new Map([['Well', { kind: 'spring', at: [0, 0, 0], rate: 5 }]]),
  });
  dials.adjust('Well', { rate: 9 });
  dials.adjust('Gone', { rate: 9 });
  expect([...dials.fixtures.value.values()].map(({ rate }) => rate)).toEqual([9]);

  sent[0].answer();
  await expect.poll(() => dials.fixtures.value.get('Well').rate).toBe(5);
});

test('Play goes back to the speed before the pause: the world’s, or this player’s if it is still unanswered', () => {
  const { dials, sent } = wired();
  dials.follow({ settings: { ...DEFAULT_SETTINGS, speed: 0 }, fixtures: new Map(), playSpeed: 8 });
  dials.togglePause();
  expect(sent[0].command).toEqual({ tool: 'configure', settings: { speed: 8 } });

  dials.configure({ speed: 2 });
  dials.togglePause();
  expect(dials.settings.value.speed).toBe(0);
  dials.togglePause();
  expect(dials.settings.value.speed).toBe(2);
});
