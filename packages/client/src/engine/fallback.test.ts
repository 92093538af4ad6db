import { expect, test } from 'vitest';
import { Fallback } from './fallback';

const MINUTE = 60_000;
const fail = (fallback, part, nowMs = 0) =>
  fallback.after({ part, cause: new Error('It broke.') }, fallback.best, nowMs);

test.each([
  ['water', [{ water: 'worker' }, { water: 'server' }], 'fails to show the water. It broke.'],
  ['drawing', [{ water: 'worker', plain: false }, { plain: true }], 'fails to draw the world. It broke.'],
  ['mesher', [{ water: 'gpu', mesher: 'page' }], 'fails to prepare the ground. It broke.'],
])('%s that keeps failing goes through each fallback once, and then gives the cause', (part, modes, end) => {
  const fallback = new Fallback();
  for (const mode of modes) {
    expect(fail(fallback, part)).toContain('failed');
    expect(fallback.best).toMatchObject(mode);
  }
  expect(() => fail(fallback, part)).toThrow(end);
});

test('without WebGPU, a failed worker leads straight to the server', () => {
  const fallback = new Fallback();
  fallback.after({ part: 'water', cause: '' }, { ...fallback.best, water: 'worker' }, 0);
  expect(fallback.best.water).toBe('server');
});

test('each mode gets three more tries after a lost device, and then the page gives up', () => {
  const fallback = new Fallback();
  const notices = Array.from({ length: 11 }, () => fail(fallback, 'device'));
  expect(notices.flatMap((notice, i) => (notice ? [i] : []))).toEqual([3, 7]);
  expect(() => fail(fallback, 'device')).toThrow('fails to draw');
});

test('a device that is lost only now and then is always tried again', () => {
  const fallback = new Fallback();
  for (let i = 0; i < 20; i++) expect(fail(fallback, 'device', 4 * i * MINUTE)).toBeNull();
});
