/**
 * The least that can take a Colyseus seat: a WebSocket client (RFC 6455) that reads into one shared buffer, and copies
 * only what is split between two reads. A library's client would cost more than the server that it is to load.
 */
import { randomBytes } from 'node:crypto';
import { connect, type Socket } from 'node:net';
import { Protocol } from '@colyseus/core';
import { CHANNEL } from '@spillway/shared/sync/protocol/protocol';

const Opcode = { Binary: 2, Close: 8, Ping: 9, Pong: 10 } as const;
/** The high bit of a frame's first byte marks its last fragment, and that of its second byte a mask. */
const HIGH_BIT = 0x80;
const [LENGTH_16, LENGTH_64] = [126, 127];
const MASK = randomBytes(4);
const END_OF_HEADERS = '\r\n\r\n';
const READ_BUFFER = Buffer.alloc(256 * 1024);

export interface Reservation {
  room: { processId: string; roomId: string };
  sessionId: string;
}

export interface SocketListener {
  joined(): void;
  /** The bytes are valid only during the call. */
  received(message: Buffer): void;
  closed(reason: string): void;
}

export class LightSocket {
  private readonly stream: Socket;
  private isUpgraded = false;
  private unparsed: Buffer | null = null;

  constructor(
    origin: string,
    { room, sessionId }: Reservation,
    private readonly listener: SocketListener,
  ) {
    const { host, hostname, port } = new URL(origin);
    const onread = { buffer: READ_BUFFER, callback: (length: number) => (this.read(length), true) };
    this.stream = connect({ host: hostname, port: Number(port), noDelay: true, onread })
      .on('error', ({ message }) => listener.closed(message))
      .on('close', () => listener.closed('the connection ended'));
    const request = [
      `GET /${room.processId}/${room.roomId}?sessionId=${sessionId} HTTP/1.1`,
      `Host: ${host}`,
      'Connection: Upgrade',
      'Upgrade: websocket',
      'Sec-WebSocket-Version: 13',
      `Sec-WebSocket-Key: ${randomBytes(16).toString('base64')}`,
    ];
    this.stream.write(request.join('\r\n') + END_OF_HEADERS);
  }

  get bytesRead(): number {
    return this.stream.bytesRead;
  }

  send(message: Uint8Array): void {
    this.write(Opcode.Binary, [Protocol.ROOM_DATA_BYTES, CHANNEL, ...message]);
  }

  private write(opcode: number, payload: number[]): void {
    if (payload.length >= LENGTH_16) throw new Error('A light socket sends only short messages.');
    const frame = Buffer.allocUnsafe(6 + payload.length);
    frame[0] = HIGH_BIT | opcode;
    frame[1] = HIGH_BIT | payload.length;
    frame.set(MASK, 2);
    payload.forEach((byte, i) => (frame[6 + i] = byte ^ MASK[i % 4]));
    this.stream.write(frame);
  }

  private read(length: number): void {
    const fresh = READ_BUFFER.subarray(0, length);
    const bytes = this.unparsed ? Buffer.concat([this.unparsed, fresh]) : fresh;
    const start = this.isUpgraded ? 0 : this.readResponse(bytes);
    const end = this.isUpgraded ? this.readFrames(bytes, start) : 0;
    this.unparsed = end < bytes.length ? Buffer.from(bytes.subarray(end)) : null;
  }

  /** Returns where the answer to the upgrade ends. */
  private readResponse(bytes: Buffer): number {
    const end = bytes.indexOf(END_OF_HEADERS);
    if (end < 0) return 0;
    const response = bytes.toString('latin1', 0, end);
    this.isUpgraded = response.startsWith('HTTP/1.1 101');
    if (!this.isUpgraded) this.listener.closed(response);
    return end + END_OF_HEADERS.length;
  }

  /** Returns where the last whole frame ends. */
  private readFrames(bytes: Buffer, at: number): number {
    while (at + 2 <= bytes.length) {
      const short = bytes[at + 1];
      const start = at + (short === LENGTH_64 ? 10 : short === LENGTH_16 ? 4 : 2);
      if (start > bytes.length) break;
      const end =
        start +
        (short < LENGTH_16
          ? short
          : short === LENGTH_16
            ? bytes.readUInt16BE(at + 2)
            : bytes.readUInt32BE(at + 6));
      if (end > bytes.length) break;
      const [opcode, code]: [number, Protocol] = [bytes[at] & ~HIGH_BIT, bytes[start]];
      if (opcode === Opcode.Ping) this.write(Opcode.Pong, [...bytes.subarray(start, end)]);
      else if (opcode === Opcode.Close) this.listener.closed('the server closed it');
      else if (code === Protocol.ROOM_DATA_BYTES) this.listener.received(bytes.subarray(start + 2, end));
      else if (code === Protocol.ERROR)
        this.listener.closed(bytes.toString('latin1', start, end).replace(/[^ -~]/g, ''));
      else if (code === Protocol.JOIN_ROOM) {
        this.write(Opcode.Binary, [Protocol.JOIN_ROOM]);
        this.listener.joined();
      }
      at = end;
    }
    return at;
  }
}
