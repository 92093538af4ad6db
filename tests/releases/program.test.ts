/** These run the package in `dist`, which `npm test` builds first. */
import { describe, expect, test } from 'vitest';
import { checkTypes, partsOf, runPart } from './program';
import { Release } from './release';

describe.each(Release.all())('the program that was written for release $commit', (release) => {
  test('compiles against the types', async () => {
    await expect(checkTypes(release)).resolves.toBeUndefined();
  });

  const parts = partsOf(release).filter((part) => part !== 'cluster');
  test.each(parts)('passes its part "%s"', { timeout: 300_000 }, async (part) => {
    expect(await runPart(release, part)).toMatch(/^# pass [1-9]/m);
  });
});
