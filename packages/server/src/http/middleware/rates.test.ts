import { LIMITS } from '@spillway/shared/limits';
import { expect, test } from 'vitest';
import { networkOf } from './network';
import { Rates } from './rates';

test('a rate allows its burst, says how long to wait, and saves up no more than its burst', () => {
  let nowMs = 0.1;
  const rates = new Rates(() => nowMs);
  const { burst, perMinute } = LIMITS.rates.worldsByAddress;
  const take = (count: number) => () => rates.take([['worldsByAddress', 'a']], count);
  for (let i = 0; i < burst; i++) take(1)();
  expect(take(2)).toThrow(`Try again in ${120 / perMinute} seconds.`);
  nowMs += 60_000;
  expect(take(perMinute + 1)).toThrow(/Too many worlds/);
  take(perMinute)();
  nowMs += 1e9;
  expect(take(burst + 1)).toThrow(/Too many worlds/);
  take(burst)();
});

test('a request that one meter refuses costs nothing on another', () => {
  const rates = new Rates(() => 0);
  rates.take([['seatsByLink', 'link']], LIMITS.rates.seatsByLink.burst);
  expect(() =>
    rates.take([
      ['seatsByPlayer', 'ada'],
      ['seatsByLink', 'link'],
    ]),
  ).toThrow(/by this link/);
  expect(() => rates.take([['seatsByPlayer', 'ada']], LIMITS.rates.seatsByPlayer.burst)).not.toThrow();
});

test.each(['wrongCodes', 'wrongHostKeys'] as const)('%s from 80 addresses never shut out another', (rate) => {
  let nowMs = 0;
  const rates = new Rates(() => nowMs);
  for (; nowMs < 20 * 60_000; nowMs += 30_000) {
    for (let address = 0; address < 80; address++) {
      expect(() => {
        for (;;) rates.takeGuess(rate, `${address}`);
      }).toThrow(/from this network/);
    }
    rates.takeGuess(rate, 'honest')();
  }
});

test('a rate remembers only so many keys, and forgets the oldest first', () => {
  const rates = new Rates(() => 0);
  const exhaust = (key: number) => () =>
    rates.take([['seatsByPlayer', `${key}`]], LIMITS.rates.seatsByPlayer.burst);
  for (let key = 0; key <= LIMITS.rateKeys; key++) exhaust(key)();
  expect(exhaust(1)).toThrow(/too often/);
  expect(exhaust(0)).not.toThrow();
});

test.each([
  ['192.0.2.7', '192.0.2.7'],
  ['::ffff:192.0.2.7', '192.0.2.7'],
  ['0:0:0:0:0:FFFF:c000:0207', '192.0.2.7'],
  ['2001:db8:1:2:3:4:5:6', '2001:db8:1:2::/64'],
  ['2001:0DB8:0001:0002::9', '2001:db8:1:2::/64'],
  ['2001:db8::2:3:4:5:6', '2001:db8:0:2::/64'],
  ['fe80::1%eth0', 'fe80:0:0:0::/64'],
  ['::', '0:0:0:0::/64'],
  ['x'.repeat(1000), 'x'.repeat(64)],
])('address %# counts as its network', (address, network) => {
  expect(networkOf(address)).toBe(network);
});
