import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

/** Of a packet of 1,500 bytes, and 38 more on the wire, this much is left after the headers of IP and TCP. */
const PAYLOAD_SHARE = 1448 / 1538;
const TURN_BYTES = 8192;

/** A proxy on loopback that stands for one line to a server. What comes down it takes turns, and is counted. */
export class Line {
  /** Toward the clients. The first has the headers of HTTP in it. */
  readonly bytes = { http: 0, socket: 0 };
  /** The paths that were fetched. */
  readonly files = new Set<string>();
  private readonly sockets = new Set<Socket>();
  private readonly server = createServer({ noDelay: true }, (near) => this.carry(near));
  private freeAtMs = 0;

  private constructor(
    private readonly target: URL,
    private readonly bitsPerSecond: number,
  ) {}

  static async open(target: URL, bitsPerSecond = Infinity): Promise<Line> {
    const line = new Line(target, bitsPerSecond);
    await once(line.server.listen(0, '127.0.0.1'), 'listening');
    return line;
  }

  /** The target, by way of this line. */
  get link(): URL {
    const { port } = this.server.address() as AddressInfo;
    return Object.assign(new URL(this.target), { hostname: '127.0.0.1', port });
  }

  close(): void {
    this.server.close();
    for (const socket of this.sockets) socket.destroy();
  }

  private carry(near: Socket): void {
    const far = connect({ host: this.target.hostname, port: Number(this.target.port), noDelay: true });
    let kind: keyof Line['bytes'] = 'http';
    near.on('data', (bytes) => {
      const request = kind === 'http' ? bytes.toString('latin1') : '';
      const path = /^GET (\S+)/.exec(request)?.[1];
      if (/^upgrade: websocket/im.test(request)) kind = 'socket';
      else if (path) this.files.add(path);
      far.write(bytes);
    });
    const hangUp = (): void => {
      far.destroy();
      near.end();
    };
    near.on('error', hangUp).on('close', hangUp);
    this.sockets.add(near).add(far);
    const deliver = async (): Promise<void> => {
      for await (const bytes of far as AsyncIterable<Buffer>) {
        for (let at = 0; at < bytes.length; at += TURN_BYTES) {
          const turn = bytes.subarray(at, at + TURN_BYTES);
          await this.occupy(turn.length);
          this.bytes[kind] += turn.length;
          near.write(turn);
        }
      }
    };
    deliver().then(hangUp, hangUp);
  }

  private async occupy(bytes: number): Promise<void> {
    const nowMs = performance.now();
    this.freeAtMs = Math.max(this.freeAtMs, nowMs) + (8000 * bytes) / PAYLOAD_SHARE / this.bitsPerSecond;
    if (this.freeAtMs - nowMs > 1) await sleep(this.freeAtMs - nowMs);
  }
}
