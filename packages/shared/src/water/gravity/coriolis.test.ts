import { expect, test } from 'vitest';
import { ONE } from '../units';
import { packTurn } from './coriolis';

test('a packed turn has the sine of its angle, and never lengthens a velocity', () => {
  for (let radians = -0.25; radians <= 0.25; radians += 0.0007) {
    const turn = packTurn(radians);
    const [sine, cosine] = [(turn >> 16) / ONE, 1 - (turn & 0xffff) / ONE];
    expect(Math.abs(sine - Math.sin(radians))).toBeLessThan(1 / ONE);
    expect(Math.hypot(sine, cosine)).toBeLessThanOrEqual(1);
    expect(Math.hypot(sine, cosine)).toBeGreaterThan(1 - 2 / ONE);
  }
});
