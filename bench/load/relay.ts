/**
 * The peer: a bare Colyseus room that checks, stores and computes nothing. It echoes an edit to its sender at
 * once, and broadcasts all that it received 30 times a second. A broadcast for each message would overload it.
 */
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { matchMaker, Room, Server } from '@colyseus/core';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { pack } from '@spillway/shared/packing';
import { CHANNEL, ToServer } from '@spillway/shared/sync/protocol/protocol';
import { TICKS_PER_SECOND } from '@spillway/shared/water/units';

class Relay extends Room {
  override autoDispose = false;

  override onCreate(): void {
    const received: Uint8Array[] = [];
    this.onMessage(CHANNEL, (client, bytes: Uint8Array) => {
      received.push(bytes);
      if (bytes[1] === ToServer.Edit) client.sendBytes(CHANNEL, bytes);
    });
    this.setSimulationInterval(() => {
      if (received.length > 0)
        this.broadcastBytes(CHANNEL, pack([null, Buffer.concat(received.splice(0))]), {});
    }, 1000 / TICKS_PER_SECOND);
  }
}

const server = createServer();
const colyseus = new Server({ transport: new WebSocketTransport({ server }), greet: false });
colyseus.define('relay', Relay);
await colyseus.listen(0, '127.0.0.1');
await matchMaker.createRoom('relay', {});
console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
