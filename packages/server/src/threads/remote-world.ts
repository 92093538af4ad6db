import type { MessagePort } from 'node:worker_threads';
import { LIMITS } from '@spillway/shared/limits';
import type { Socket } from '@spillway/shared/sync/authority/seat';
import type { WorldCopy } from '@spillway/shared/sync/log/journal';
import type { WorldAccess } from '@spillway/shared/sync/protocol/access';
import type { Guest } from '@spillway/shared/sync/protocol/protocol';
import { warn } from '../log';
import { Batch, readBatch } from './batch';
import type { FromWorld, ToWorld, Update, WorldReport } from './calls';
import { Channel, reviveError } from './channel';

/** A world's load is measured over this long. */
const LOAD_WINDOW_MS = 3000;
/** What a waiting message takes beside its bytes, so that empty ones count too. */
const MESSAGE_OVERHEAD_BYTES = 64;

/** What the main thread does for a world. */
export interface WorldOwner extends Omit<FromWorld, 'update' | 'warn'> {
  onTick(seconds: number): void;
}

/** A socket whose reading can be held up. */
export interface PausableSocket extends Socket {
  pause(): void;
  resume(): void;
}

/** A player's seat in a world on another thread. */
export interface RemoteSeat {
  receive(bytes: Uint8Array): void;
  leave(): void;
}

/** The main thread's end of a running world. It carries the messages of the world's sockets, in batches. */
export class RemoteWorld {
  /** The world's latest figures. */
  report!: WorldReport;
  /** The share of a core that the world has lately taken. */
  load = 0;
  private readonly channel: Channel<ToWorld>;
  private readonly sockets = new Map<number, Socket>();
  private readonly incoming = new Batch();
  private socketCount = 0;
  private loadWindow?: { startMs: number; cpuSeconds: number };

  constructor(
    readonly id: string,
    port: MessagePort,
    private readonly owner: WorldOwner,
    private readonly onClose: () => void,
  ) {
    const calls: FromWorld = {
      ...owner,
      update: (batch, update) => this.update(batch, update),
      warn: (message, cause) => warn(message, cause && reviveError(cause), { world: id }),
    };
    this.channel = new Channel(port, calls);
  }

  async open(stored: WorldCopy & { epoch: number }, access: WorldAccess): Promise<void> {
    this.report = await this.call('open', stored, access);
  }

  /** A call comes after every message that has been received. It rejects with `ChannelClosed` if the thread dies. */
  readonly call: Channel<ToWorld>['call'] = (name, ...input) => {
    this.flush();
    return this.channel.call(name, ...input);
  };

  readonly notify: Channel<ToWorld>['notify'] = (name, ...input) => {
    this.flush();
    this.channel.notify(name, ...input);
  };

  /** Resolves once the world has handled all that it has been sent, or is gone. */
  sync(): Promise<void> {
    return this.call('sync').catch(() => undefined);
  }

  /**
   * Seats a player. After every so many bytes the socket is not read until the world has caught up, so what a client
   * sends to a busy thread waits in the network, and not in memory.
   */
  join(guest: Guest, socket: PausableSocket): RemoteSeat {
    const number = this.socketCount++;
    let unreadBytes = 0;
    this.sockets.set(number, socket);
    this.notify('join', number, guest);
    return {
      receive: (bytes) => {
        if (this.incoming.isEmpty) setImmediate(() => this.flush());
        this.incoming.add(number, bytes);
        const wasPaused = unreadBytes >= LIMITS.threads.unreadBytes;
        unreadBytes += bytes.length + MESSAGE_OVERHEAD_BYTES;
        if (wasPaused || unreadBytes < LIMITS.threads.unreadBytes) return;
        socket.pause();
        void this.sync().then(() => {
          unreadBytes = 0;
          socket.resume();
        });
      },
      leave: () => {
        this.sockets.delete(number);
        this.notify('leave', number);
      },
    };
  }

  /** Rejects all calls, now and later. The port of a thread that dies closes sooner, but the pool must know first. */
  disconnect(): void {
    this.channel.close();
  }

  /** Takes the world off its thread. */
  close(): void {
    this.disconnect();
    this.onClose();
  }

  private flush(): void {
    if (!this.incoming.isEmpty) this.channel.notify('receive', this.incoming.take());
  }

  private update(batch: Uint8Array, { report, tickSeconds, closed }: Update): void {
    const { sockets } = this;
    readBatch(batch, (socket, bytes) => sockets.get(socket)?.send(bytes));
    for (const socket of closed) sockets.get(socket)?.close();
    for (const seconds of tickSeconds) this.owner.onTick(seconds);
    this.report = report;
    this.measureLoad(report.cpuSeconds);
  }

  private measureLoad(cpuSeconds: number): void {
    const nowMs = performance.now();
    const window = (this.loadWindow ??= { startMs: nowMs, cpuSeconds });
    if (nowMs - window.startMs < LOAD_WINDOW_MS) return;
    this.load = (1000 * (cpuSeconds - window.cpuSeconds)) / (nowMs - window.startMs);
    this.loadWindow = { startMs: nowMs, cpuSeconds };
  }
}
