import { LIMITS } from '@spillway/shared/limits';
import { expect, test } from 'vitest';
import { groupLayout } from './group-layout';

test('a screen gets at most two rows with QR codes, or six without', () => {
  for (let groups = 1; groups <= LIMITS.copiesAtOnce; groups++) {
    const { columns, hasQrCodes } = groupLayout(groups);
    expect(hasQrCodes).toBe(groups <= 12);
    expect(Math.ceil(groups / columns)).toBeLessThanOrEqual(hasQrCodes ? 2 : 6);
  }
});
