/**
 * Writes messages to WebSockets at a lower cost than `client.sendBytes`, which frames and copies a message for each
 * receiver, and makes a system call for each. Here a message is framed once, and a socket's messages share one call.
 */
import type { IncomingMessage } from 'node:http';
import type { Writable } from 'node:stream';
import { Protocol } from '@colyseus/core';
import { CHANNEL } from '@spillway/shared/sync/protocol/protocol';

/** The first byte of an unfragmented binary frame, and the second if a length of 16 or 64 bits follows (RFC 6455, 5.2). */
const FINAL_BINARY = 0x82;
const [LENGTH_16, LENGTH_64] = [126, 127];
/** The `readyState` of a WebSocket that has not begun to close. */
const OPEN = 1;
/**
 * How many sockets are written to before other work gets a turn, which is about a millisecond's worth. A crowd's writes
 * would otherwise hold up the storing of its next edits.
 */
export const WRITES_AT_ONCE = 48;

interface WebSocket {
  readonly readyState: number;
}

const streams = new WeakMap<WebSocket, Writable>();
/** The frames that the running code has made. */
const frames = new Map<Uint8Array, Buffer>();
/** The streams whose messages wait, in the order of their first. */
const corked = new Set<Writable>();

/** Notes the stream under a new WebSocket. With no compression, `ws` queues nothing, so its writes and ours stay in order. */
export function noteConnection(socket: WebSocket, request: Pick<IncomingMessage, 'socket'>): void {
  streams.set(socket, request.socket);
}

/** Sends Colyseus raw bytes. They start to leave once the code that is running has returned. */
export function writeMessage(socket: WebSocket, message: Uint8Array): void {
  const stream = streams.get(socket);
  if (!stream || socket.readyState !== OPEN) return;
  if (corked.size === 0) queueMicrotask(flush);
  if (frames.size === 0) queueMicrotask(() => frames.clear());
  if (!corked.has(stream)) {
    corked.add(stream);
    stream.cork();
  }
  let frame = frames.get(message);
  if (!frame) frames.set(message, (frame = frameOf(message)));
  stream.write(frame);
}

function flush(): void {
  let writes = 0;
  for (const stream of corked) {
    if (writes++ === WRITES_AT_ONCE) return void setImmediate(flush);
    corked.delete(stream);
    stream.uncork();
  }
}

function frameOf(message: Uint8Array): Buffer {
  const length = 2 + message.length;
  const start = length < LENGTH_16 ? 2 : length <= 0xffff ? 4 : 10;
  const frame = Buffer.allocUnsafe(start + length);
  frame[0] = FINAL_BINARY;
  frame[1] = start === 2 ? length : start === 4 ? LENGTH_16 : LENGTH_64;
  if (start === 4) frame.writeUInt16BE(length, 2);
  if (start === 10) frame.writeBigUInt64BE(BigInt(length), 2);
  frame[start] = Protocol.ROOM_DATA_BYTES;
  frame[start + 1] = CHANNEL;
  frame.set(message, start + 2);
  return frame;
}
