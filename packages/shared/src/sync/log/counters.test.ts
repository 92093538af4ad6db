import { expect, test } from 'vitest';
import { Counters } from './counters';

test('senders are stored in the order of their last edits, whoever was looked up since', () => {
  const counters = new Counters(Object.entries({ ada: 1, bob: 2, cy: 3 }));
  counters.record('bob', 2);
  expect([counters.of('ada'), counters.of('nobody')]).toEqual([1, 0]);
  expect(counters.entries()).toEqual(Object.entries({ ada: 1, cy: 3, bob: 2 }));
});

test('the sender who edited longest ago is forgotten first', () => {
  const counters = new Counters([]);
  for (let i = 0; i <= 4096; i++) counters.record(`sender-${i}`, 1);
  expect([counters.of('sender-0'), counters.of('sender-1')]).toEqual([0, 1]);
});
