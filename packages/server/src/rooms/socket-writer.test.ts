import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket, WebSocketServer } from 'ws';
import { noteConnection, writeMessage } from './socket-writer';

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
