import { buffer } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { Downloads } from './downloads';

const FILE = Buffer.alloc(1_000_000, 'a file of odd length');

const isWhole = async (stream: ReadableStream<Uint8Array>) => FILE.equals(await buffer(stream));

test('when memory is short the oldest unread export is cut off, and the others come whole', async () => {
  const downloads = new Downloads(2 * FILE.length);
  const [oldest, ...others] = [1, 2, 3].map(() => downloads.send(FILE));
  await expect(isWhole(oldest)).rejects.toThrow(/cut off/);
  expect(await Promise.all(others.map(isWhole))).toEqual([true, true]);
});

test('an export that was read or given up holds no memory', async () => {
  const downloads = new Downloads(2 * FILE.length);
  const slow = downloads.send(FILE);
  await isWhole(downloads.send(FILE));
  await downloads.send(FILE).cancel();
  expect([await isWhole(downloads.send(FILE)), await isWhole(slow)]).toEqual([true, true]);
});
