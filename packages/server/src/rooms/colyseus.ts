import type { Server as HttpServer } from 'node:http';
import { Server as Colyseus } from '@colyseus/core';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { LIMITS } from '@spillway/shared/limits';
import { Refusal } from '@spillway/shared/refusal';
import { log } from '../log';
import { noteConnection } from './socket-writer';
import { ROOM_TYPE, WorldRoom } from './world-room';

export interface ColyseusOptions {
  redis?: string;
  /** Where a browser reaches this one process: host, port and path, with no scheme. */
  publicAddress?: string;
}

/**
 * Colyseus logs a stack for every socket that has no seat, which anybody can cause. So all its output is at debug
 * level.
 */
const note = (text: unknown): void => log.debug({ colyseus: String(text) }, 'Colyseus reported something');
const logger = { debug: note, trace: note, info: note, warn: note, error: note };

export async function createColyseus(server: HttpServer, options: ColyseusOptions): Promise<Colyseus> {
  const publicAddress = publicAddressOf(options);
  const shared =
    options.redis === undefined ? {} : await (await import('../cluster/redis')).connectRedis(options.redis);
  const transport = new WebSocketTransport({
    server,
    // A message somewhat over the limit gets an answer that says so. One far over closes the socket unread.
    maxPayload: 4 * LIMITS.messageBytes,
    pingMaxRetries: 4,
  });
  // Otherwise the transport prints the stack of a failure to listen, which `serve` reports itself.
  (transport as unknown as { wss: NodeJS.EventEmitter }).wss
    .removeAllListeners('error')
    .on('error', () => undefined)
    .prependListener('connection', noteConnection);
  const colyseus = new Colyseus({
    transport,
    ...shared,
    publicAddress,
    logger,
    greet: false,
    gracefullyShutdown: false,
  });
  colyseus.define(ROOM_TYPE, WorldRoom);
  return colyseus;
}

function publicAddressOf({ redis, publicAddress }: ColyseusOptions): string | undefined {
  if (publicAddress === undefined) {
    if (redis === undefined) return undefined;
    throw new Refusal(
      'With Redis, each process needs a public address at which players reach it alone, such as example.com/node/1.',
    );
  }
  const address = publicAddress.replace(/^(https?|wss?):\/\//, '').replace(/\/+$/, '');
  if (!/^[\w.:[\]-]+(\/[\w.~-]+)*$/.test(address) || !URL.canParse(`ws://${address}`))
    throw new Refusal(
      'A public address is a host with an optional port and path, such as example.com/node/1.',
    );
  return address;
}
