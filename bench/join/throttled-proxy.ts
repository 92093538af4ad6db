import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

/** The share of the wire that carries data. A packet of 1,500 bytes takes 1,538, and holds 1,448 after IP and TCP. */
const PAYLOAD_SHARE = 1448 / 1538;
/** Connections share the bandwidth in slices of this size. */
const SLICE_BYTES = 8192;

/** A proxy on loopback whose clients share one download bandwidth. It counts the bytes that they receive. */
export class ThrottledProxy {
  /** The bytes sent to the clients. `http` includes the headers. */
  readonly bytes = { http: 0, socket: 0 };
  private readonly sockets = new Set<Socket>();
  private readonly server = createServer({ noDelay: true }, (client) => this.forward(client));
  private freeAtMs = 0;

  private constructor(
    private readonly target: URL,
    private readonly bitsPerSecond: number,
  ) {}

  static async open(target: URL, bitsPerSecond: number): Promise<ThrottledProxy> {
    const proxy = new ThrottledProxy(target, bitsPerSecond);
    await once(proxy.server.listen(0, '127.0.0.1'), 'listening');
    return proxy;
  }

  /** The target's URL through this proxy. */
  get link(): URL {
    const { port } = this.server.address() as AddressInfo;
    return Object.assign(new URL(this.target), { hostname: '127.0.0.1', port });
  }

  close(): void {
    this.server.close();
    for (const socket of this.sockets) socket.destroy();
  }

  private forward(client: Socket): void {
    const upstream = connect({ host: this.target.hostname, port: Number(this.target.port), noDelay: true });
    let kind: keyof ThrottledProxy['bytes'] = 'http';
    client.on('data', (bytes) => {
      const request = kind === 'http' ? bytes.toString('latin1') : '';
      if (/^upgrade: websocket/im.test(request)) kind = 'socket';
      upstream.write(bytes);
    });
    const disconnect = (): void => {
      upstream.destroy();
      client.end();
    };
    client.on('error', disconnect).on('close', disconnect);
    this.sockets.add(client).add(upstream);
    const deliver = async (): Promise<void> => {
      for await (const bytes of upstream as AsyncIterable<Buffer>) {
        for (let at = 0; at < bytes.length; at += SLICE_BYTES) {
          const slice = bytes.subarray(at, at + SLICE_BYTES);
          await this.waitForBandwidth(slice.length);
          this.bytes[kind] += slice.length;
          client.write(slice);
        }
      }
    };
    deliver().then(disconnect, disconnect);
  }

  private async waitForBandwidth(bytes: number): Promise<void> {
    const nowMs = performance.now();
    this.freeAtMs = Math.max(this.freeAtMs, nowMs) + (8000 * bytes) / PAYLOAD_SHARE / this.bitsPerSecond;
    if (this.freeAtMs - nowMs > 1) await sleep(this.freeAtMs - nowMs);
  }
}
