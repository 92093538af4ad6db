import { expect, onTestFinished, test, vi } from 'vitest';
import { storageKey } from '../storage/local-storage';

test.each([
  ['Ада 👩\u200D🔬', /^Ада 👩\u200D🔬$/],
  ['\u202BAda\u202C', /^Ada$/],
  ['\u200B', /^\w+ \w+$/],
])('a browser that remembers the name %j joins under one that the server accepts', async (stored, name) => {
  const getItem = (key) => (key === storageKey('name') ? JSON.stringify(stored) : null);
  vi.stubGlobal('localStorage', { getItem, setItem: () => undefined });
  vi.resetModules();
  onTestFinished(() => void vi.unstubAllGlobals());
  const { createIdentity } = await import('./identity');
  expect(createIdentity().name).toMatch(name);
});
