import { hashWords, mix } from '@spillway/shared/mix';
import { JAVASCRIPT_CODEC } from '@spillway/shared/packing';
import { expect, test } from 'vitest';
import { NATIVE_CODEC } from './native-codec';

test.each([
  ['a short run', new Uint8Array(800).fill(7)],
  ['a long run', new Uint8Array(300_000).fill(7)],
  ['noise', Uint8Array.from({ length: 100_000 }, (_, i) => mix(i) & 7)],
])('a server and a page read each other’s deflate of %s', (_, bytes) => {
  expect(hashWords(JAVASCRIPT_CODEC.inflate(NATIVE_CODEC.deflate(bytes)))).toBe(hashWords(bytes));
  expect(hashWords(NATIVE_CODEC.inflate(JAVASCRIPT_CODEC.deflate(bytes)))).toBe(hashWords(bytes));
});

test('deflated bytes keep no larger buffer alive, and inflated ones are a plain array', () => {
  const deflated = NATIVE_CODEC.deflate(new Uint8Array(800));
  expect(deflated.buffer.byteLength).toBe(deflated.length);
  expect(NATIVE_CODEC.inflate(deflated).constructor).toBe(Uint8Array);
});
