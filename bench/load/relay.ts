/**
 * The peer: a bare Colyseus room that checks, stores and computes nothing. It echoes an edit to its sender at once, and
 * 30 times a second broadcasts, as one message, all the edits, cursors and poses that it received. A broadcast for each
 * would overload it. It prints its counters at each line of input.
 */
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createInterface } from 'node:readline';
import { matchMaker, Room, Server } from '@colyseus/core';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { pack } from '@spillway/shared/packing';
import { CHANNEL, ToServer } from '@spillway/shared/sync/protocol/protocol';
import { TICKS_PER_SECOND } from '@spillway/shared/water/units';
import { cpuMs } from '../timing';

let ticks = 0;

class Relay extends Room {
  override autoDispose = false;

  override onCreate(): void {
    const received: Uint8Array[] = [];
    this.onMessage(CHANNEL, (client, bytes: Uint8Array) => {
      received.push(bytes);
      if (bytes[1] === ToServer.Edit) client.sendBytes(CHANNEL, bytes);
    });
    this.setSimulationInterval(() => {
      ticks++;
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
createInterface(process.stdin).on('line', () =>
  console.log(JSON.stringify({ ticks, cpuSeconds: cpuMs() / 1000 })),
);
