import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { serveOnPage, WorkerClient, WorkerFailure } from './worker-client';

const api = {
  double: (value) => 2 * value,
  refuse: () => Promise.reject(new RangeError('Too large.')),
  hang: () => new Promise(() => undefined),
};
let endpoint, client;

beforeEach(() => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  client = new WorkerClient(() => (endpoint = serveOnPage(api)), 30);
});
afterEach(() => {
  client.dispose();
  vi.useRealTimers();
});

const double = (value) => client.call((remote) => remote.double(value));

test('an error that one call throws leaves the worker in use', async () => {
  await expect(client.call((remote) => remote.refuse())).rejects.toThrow('Too large.');
  expect(await double(4)).toBe(8);
});

test.each(['error', 'messageerror'])('after "%s", waiting calls and later ones reject', async (type) => {
  const waiting = client.call((remote) => remote.hang());
  endpoint.dispatchEvent(new Event(type));
  await expect(waiting).rejects.toThrow(WorkerFailure);
  await expect(double(4)).rejects.toThrow(WorkerFailure);
});

test('a worker fails after 30 seconds with calls waiting and no answer, and not while it is idle or answers', async () => {
  vi.advanceTimersByTime(100_000);
  const waiting = client.call((remote) => remote.hang());
  for (let i = 0; i < 3; i++) {
    vi.advanceTimersByTime(29_000);
    expect(await double(i)).toBe(2 * i);
    await new Promise(setImmediate);
  }
  vi.advanceTimersByTime(30_000);
  await expect(waiting).rejects.toThrow('no answer in 30 seconds');
});

test('a worker that cannot be created fails its calls', async () => {
  const missing = new WorkerClient(() => {
    throw new Error('Workers are turned off.');
  }, 30);
  await expect(missing.call(async () => 1)).rejects.toThrow('Workers are turned off.');
  missing.dispose();
});
