import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { Writable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket, WebSocketServer } from 'ws';
import { noteConnection, writeMessage, WRITES_AT_ONCE } from './socket-writer';

async function connected() {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  onTestFinished(() => server.close());
  await once(server, 'listening');
  const client = new WebSocket(`ws://127.0.0.1:${(server.address() as AddressInfo).port}`);
  const received: Buffer[] = [];
  client.on('message', (data: Buffer) => received.push(data));
  const [socket, request] = (await once(server, 'connection')) as [WebSocket, IncomingMessage];
  noteConnection(socket, request);
  const close = async () => {
    socket.close();
    await once(client, 'close');
  };
  return { socket, stream: request.socket as Required<Socket>, received, close };
}

test('messages on both sides of each change of header arrive whole, in order, by one write', async () => {
  const { socket, stream, received, close } = await connected();
  const messages = [0, 123, 124, 65_533, 65_534].map((length, i) => Buffer.alloc(length, i));
  const writes = [vi.spyOn(stream, '_write'), vi.spyOn(stream, '_writev')];
  for (const message of messages) writeMessage(socket, message);
  await Promise.resolve();
  expect(writes.map(({ mock }) => mock.calls.length)).toEqual([0, 1]);
  await close();
  // 17 is the Colyseus code for bytes, and 0 their type.
  expect(received.map((data) => data.toString('hex'))).toEqual(
    messages.map((message) => `1100${message.toString('hex')}`),
  );
});

test('a message goes ahead of a close that follows it, and none is written after', async () => {
  const { socket, stream, received, close } = await connected();
  writeMessage(socket, Uint8Array.of(1));
  const closed = close();
  const queued = stream.writableLength;
  writeMessage(socket, Uint8Array.of(2));
  expect(stream.writableLength).toBe(queued);
  await closed;
  expect(received).toEqual([Buffer.of(17, 0, 1)]);
});

test("a crowd's writes leave in order, a few at a time, and what comes meanwhile shares them", async () => {
  const writes: [socket: number, messages: number][] = [];
  const sockets = Array.from({ length: WRITES_AT_ONCE + 1 }, (_, i) => {
    const socket = { readyState: 1 };
    const stream = new Writable({ writev: (chunks, done) => (writes.push([i, chunks.length]), done()) });
    noteConnection(socket, { socket: stream as Socket });
    writeMessage(socket, Uint8Array.of(1));
    return socket;
  });
  await Promise.resolve();
  expect(writes).toEqual(sockets.slice(1).map((_, i) => [i, 1]));
  writeMessage(sockets[WRITES_AT_ONCE], Uint8Array.of(2));
  await setImmediate();
  expect(writes.slice(WRITES_AT_ONCE)).toEqual([[WRITES_AT_ONCE, 2]]);
});
