import { createServer, type Server as HttpServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import { Server as Colyseus } from '@colyseus/core';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { getRequestListener } from '@hono/node-server';
import { LIMITS } from '@spillway/shared/limits';
import { Refusal } from '@spillway/shared/refusal';
import { createApp } from './http/app';
import { Workshop } from './jobs/workshop';
import { Directory, ROOM_TYPE } from './rooms/directory';
import { WorldRoom } from './rooms/world-room';
import { Store } from './storage/store';
import { describeSystemError } from './system-error';

export const DEFAULTS = { port: 2567, host: '127.0.0.1', data: 'spillway-data' };

export interface RunningServer {
  /** As this machine reaches it, such as `http://localhost:2567`. */
  origin: string;
  address: AddressInfo;
  store: Store;
  /** Saves every open world. */
  close(): Promise<void>;
}

/** Colyseus's matchmaker is one for each process. */
let running = false;

export async function serve({ port, host, data }: typeof DEFAULTS): Promise<RunningServer> {
  if (running)
    throw new Refusal('A process can run one Spillway server at a time. Close the other one first.');
  running = true;
  const store = await Store.open(data).catch((error: unknown) => {
    running = false;
    throw error;
  });
  const http = createServer();
  const colyseus = createColyseus(http);
  const directory = new Directory(store);
  const workshop = new Workshop();
  const app = createApp(store, directory, workshop, fileURLToPath(new URL('page', import.meta.url)));
  const listener = getRequestListener(app.fetch, { overrideGlobalObjects: false });
  // This takes away Colyseus's matchmaking routes, by which anyone could make a room.
  http.removeAllListeners('request').on('request', (request, response) => void listener(request, response));

  let closing: Promise<void> | undefined;
  const close = (): Promise<void> =>
    (closing ??= (async () => {
      http.close().closeAllConnections();
      await workshop.close();
      await directory.close();
      await colyseus.gracefullyShutdown(false);
      await store.close();
      running = false;
    })());

  try {
    await colyseus.listen(port, host);
  } catch (cause) {
    await close();
    const busy = (cause as NodeJS.ErrnoException).code === 'EADDRINUSE';
    const reason = busy
      ? 'another program is using that port. Stop it, or choose another port'
      : describeSystemError(cause);
    throw new Refusal(`Cannot listen on ${host} port ${port}: ${reason}.`, { cause });
  }
  const address = http.address() as AddressInfo;
  return { origin: originOf(address), address, store, close };
}

function createColyseus(server: HttpServer): Colyseus {
  const transport = new WebSocketTransport({
    server,
    // A message somewhat over the limit gets an answer that says so. One far over closes the socket unread.
    maxPayload: 4 * LIMITS.messageBytes,
    pingMaxRetries: 4,
  });
  // Otherwise the transport prints the stack of a failure to listen, which `serve` reports itself.
  (transport as unknown as { wss: NodeJS.EventEmitter }).wss
    .removeAllListeners('error')
    .on('error', () => undefined);
  const colyseus = new Colyseus({ transport, greet: false, gracefullyShutdown: false });
  colyseus.define(ROOM_TYPE, WorldRoom);
  return colyseus;
}

function originOf({ address, family, port }: AddressInfo): string {
  const local = ['127.0.0.1', '::1', '0.0.0.0', '::'].includes(address);
  return `http://${local ? 'localhost' : family === 'IPv6' ? `[${address}]` : address}:${port}`;
}
