import { createServer, type IncomingMessage, type Server } from 'node:http';
import { createServer as createSecureServer, type Server as SecureServer } from 'node:https';
import type { Socket } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { LIMITS } from '@spillway/shared/limits';
import type { Hono } from 'hono';
import type { Certificate } from '../certificate';
import { within } from '../deadline';
import { log } from '../log';
import type { Options } from '../server-options';
import { isOwnOrigin, withoutPrefix } from './middleware/proxy';

const TIMEOUTS = {
  headersTimeout: LIMITS.headerSeconds * 1000,
  requestTimeout: LIMITS.requestSeconds * 1000,
  // This is longer than the minute for which proxies keep a connection, so they never reuse one that is closing.
  keepAliveTimeout: 65_000,
  connectionsCheckingInterval: 5000,
};
const TLS_HANDSHAKE = 0x16;

/** The HTTP server. It tracks connections, sets their time limits, and routes requests and WebSocket upgrades. */
export class Listener {
  readonly server: Server | SecureServer;
  private readonly connections = new Set<Socket>();
  private readonly responses = new Set<Promise<void>>();

  constructor(certificate?: Certificate) {
    this.server = certificate
      ? redirectPlain(
          createSecureServer({ ...TIMEOUTS, ...certificate, handshakeTimeout: TIMEOUTS.headersTimeout }),
        )
      : createServer(TIMEOUTS);
    // This timeout drops a client that stops reading its response. WebSockets have pings instead.
    this.server.timeout = TIMEOUTS.requestTimeout;
    this.server.on('connection', (socket: Socket) => {
      this.connections.add(socket.once('close', () => this.connections.delete(socket)));
    });
  }

  /** Call this after Colyseus has attached. It removes the matchmaking routes, through which anyone could make a room. */
  route(site: Hono, options: Options): void {
    const prefix = options.publicUrl ? new URL(options.publicUrl).pathname.replace(/\/$/, '') : '';
    const handle = getRequestListener(site.fetch, { overrideGlobalObjects: false });
    this.server.removeAllListeners('request').on('request', (request: IncomingMessage, response) => {
      request.url = withoutPrefix(request.url ?? '/', prefix);
      const answered = new Promise<void>((resolve) => response.once('close', resolve));
      this.responses.add(answered);
      void answered.then(() => this.responses.delete(answered));
      void handle(request, response);
    });

    let warned = false;
    const upgrade = takeListeners(this.server, 'upgrade');
    this.server.on('upgrade', (request: IncomingMessage, socket: Socket, head: Buffer) => {
      if (isOwnOrigin(request, options)) return upgrade(request, socket, head);
      log[warned ? 'debug' : 'warn'](
        'Refused a socket from a page of another origin. Behind a proxy, pass the Host header or set --public-url',
      );
      warned = true;
      socket.on('error', () => undefined);
      socket.end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n', () => socket.destroy());
    });
  }

  /** Waits a short time for the responses that are in progress. */
  async drain(): Promise<void> {
    await within(LIMITS.drainSeconds, Promise.all(this.responses));
  }

  close(): void {
    this.server.close();
    for (const socket of this.connections) socket.destroy();
  }
}

/**
 * Redirects plain http on the TLS port. People who type an address leave out https://, and would get an empty
 * response.
 */
function redirectPlain(secure: SecureServer): SecureServer {
  const plain = createServer((request, response) => {
    const target = `https://${request.headers.host}${request.url}`;
    if (URL.canParse(target))
      response.writeHead(307, { Location: new URL(target).href, Connection: 'close' });
    else response.writeHead(400, { Connection: 'close' });
    response.end();
  });
  const handshake = takeListeners(secure, 'connection');
  return secure.on('connection', (socket: Socket) => {
    const timer = setTimeout(() => socket.destroy(), TIMEOUTS.headersTimeout);
    socket.on('error', () => undefined).once('close', () => clearTimeout(timer));
    socket.once('readable', () => {
      const start = socket.read() as Buffer | null;
      if (!start) return void socket.destroy();
      socket.unshift(start);
      if (start[0] !== TLS_HANDSHAKE) return void plain.emit('connection', socket);
      clearTimeout(timer);
      handshake(socket);
    });
  });
}

/** Removes an event's listeners, and returns a function that calls them. */
function takeListeners(emitter: NodeJS.EventEmitter, event: string): (...args: unknown[]) => void {
  const listeners = emitter.listeners(event);
  emitter.removeAllListeners(event);
  return (...args) => listeners.forEach((listener) => void listener.apply(emitter, args));
}
