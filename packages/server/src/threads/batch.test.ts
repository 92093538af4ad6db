import { expect, test } from 'vitest';
import { Batch, readBatch } from './batch';

function read(packed: Uint8Array): [number, Uint8Array][] {
  const messages: [number, Uint8Array][] = [];
  readBatch(structuredClone(packed), (socket, bytes) => messages.push([socket, bytes]));
  return messages;
}

test('messages come out in order, and a view brings only its own bytes', () => {
  const view = new Uint8Array(8192).fill(7).subarray(100, 103);
  const messages: [number, Uint8Array][] = [
    [5, Uint8Array.of(1)],
    [70_000, view],
    [5, new Uint8Array()],
    [0, Uint8Array.of(2, 3)],
  ];
  const batch = new Batch();
  for (const message of messages) batch.add(...message);
  const packed = batch.take();
  expect(read(packed)).toEqual(messages);
  expect(packed.buffer.byteLength).toBeLessThan(100);
  expect(read(batch.take())).toEqual([]);
});

test('a frame for a thousand sockets crosses once, and comes out as one array', () => {
  const frame = new Uint8Array(10_000).fill(9);
  const batch = new Batch();
  for (let socket = 0; socket < 1000; socket++) batch.add(socket, frame);
  const packed = batch.take();
  expect(packed.length).toBeLessThan(2 * frame.length);
  const arrays = read(packed).map(([, bytes]) => bytes);
  expect([arrays.length, ...new Set(arrays)]).toEqual([1000, frame]);
});
