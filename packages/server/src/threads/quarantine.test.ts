import { expect, test } from 'vitest';
import { NO_GROUP, Quarantine } from './quarantine';

test.each([0, 13, 31])(
  'culprit %i of 32 is alone after five deaths, and no other world has to wait',
  (index) => {
    const quarantine = new Quarantine(() => 1);
    const ids = Array.from({ length: 32 }, (_, i) => `world ${i}`);
    const onItsThread = () => ids.filter((id) => quarantine.groupOf(id) === quarantine.groupOf(ids[index]));
    for (let death = 0; death < 5; death++) quarantine.noteDeath(onItsThread());
    expect(onItsThread()).toEqual([ids[index]]);
    for (let death = 0; death < 5; death++) quarantine.noteDeath(onItsThread());
    expect(ids.filter((id) => quarantine.waitMs(id) > 0)).toEqual([ids[index]]);
  },
);

test('the world that was running is alone at once, and if that did not help, the rest are halved', () => {
  const quarantine = new Quarantine(() => 1);
  const ids = ['a', 'b', 'c', 'd', 'e'];
  const sharingWith = (one: string) => ids.filter((id) => quarantine.groupOf(id) === quarantine.groupOf(one));
  quarantine.noteDeath(ids, 'c');
  expect([sharingWith('c'), sharingWith('a')]).toEqual([['c'], ['a', 'b', 'd', 'e']]);
  quarantine.noteDeath(sharingWith('a'), 'a');
  expect(sharingWith('a')).toEqual(['a', 'd']);
});

test('a world that dies alone waits longer each time, up to a minute, and is forgotten after an hour', () => {
  let nowMs = 1;
  const quarantine = new Quarantine(() => nowMs);
  const waits = Array.from({ length: 9 }, () => {
    quarantine.noteDeath(['a']);
    const waitMs = quarantine.waitMs('a');
    nowMs += waitMs;
    return waitMs / 1000;
  });
  expect(waits).toEqual([0, 1, 2, 4, 8, 16, 32, 60, 60]);
  expect(quarantine.waitMs('a')).toBe(0);
  expect(quarantine.groupOf('a')).not.toBe(NO_GROUP);
  nowMs += 3_600_000;
  expect(quarantine.groupOf('a')).toBe(NO_GROUP);
});
