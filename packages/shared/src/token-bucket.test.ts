import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TokenBucket } from './token-bucket';

const tenInTenSeconds = () => new TokenBucket({ burst: 10, refill: 10, periodMs: 10_000 });

test('a bucket allows its burst, refills steadily, and saves up no more than its burst', () => {
  const bucket = tenInTenSeconds();
  expect([bucket.trySpend(11, 0), bucket.trySpend(10, 0), bucket.trySpend(1, 0)]).toEqual([
    false,
    true,
    false,
  ]);
  expect([bucket.waitMs(3, 500), bucket.waitMs(3, 3500)]).toEqual([2500, 0]);
  expect(bucket.available(1e9)).toBe(10);
});

test('an overdrawn bucket pays off its debt first, and a refund never lifts it above its burst', () => {
  const bucket = tenInTenSeconds();
  bucket.available(0);
  bucket.spend(25);
  expect([bucket.available(5000), bucket.waitMs(1, 5000)]).toEqual([-10, 11_000]);
  bucket.refund(25);
  expect(bucket.available(5000)).toBe(10);
});

test('a sender who keeps to ten in any ten seconds is never refused', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(1500), { minLength: 100, maxLength: 200 }), (gapsMs) => {
      const bucket = tenInTenSeconds();
      const sentMs: number[] = [];
      return gapsMs.every((gapMs) => {
        const nowMs = Math.max((sentMs.at(-1) ?? 0) + gapMs, (sentMs.at(-10) ?? -Infinity) + 10_000);
        sentMs.push(nowMs);
        return bucket.trySpend(1, nowMs);
      });
    }),
    { seed: 1 },
  );
});
