import type { MessagePort } from 'node:worker_threads';
import { statusOf } from '@spillway/shared/challenges/status';
import { pack } from '@spillway/shared/packing';
import type { ChallengeInfo } from '@spillway/shared/routes';
import { Authority, type Environment } from '@spillway/shared/sync/authority/authority';
import type { Seat } from '@spillway/shared/sync/authority/seat';
import type { Journal, WorldCopy } from '@spillway/shared/sync/log/journal';
import type { WorldAccess } from '@spillway/shared/sync/protocol/access';
import type { Guest } from '@spillway/shared/sync/protocol/protocol';
import { TICKS_PER_SECOND } from '@spillway/shared/water/units';
import { FloodMaps, type FloodQuery } from '../rooms/flood-maps';
import { estimateLiveBytes } from '../rooms/memory-estimate';
import { runTicks } from '../rooms/ticker';
import type { Account } from '../scheduling/fair-scheduler';
import { explainSlowness } from '../scheduling/slowness';
import { savesThrough } from '../storage/snapshot-records';
import { Batch, readBatch } from './batch';
import type { FromWorld, ToWorld, WorldReport } from './calls';
import { Channel, cloneError } from './channel';

/** A world on its thread: its authority and its ticks. Storage and sockets are at the other end of the port. */
export class RunningWorld implements ToWorld {
  private authority!: Authority;
  private maps!: FloodMaps;
  private readonly main: Channel<FromWorld>;
  private readonly seats = new Map<number, Seat>();
  private readonly stopping = new AbortController();
  private readonly outgoing = new Batch();
  private readonly closedSockets: number[] = [];
  private readonly tickSeconds: number[] = [];
  private isUpdateDue = false;
  private memoryBytes = 0;

  constructor(
    port: MessagePort,
    private readonly account: Account,
    private readonly savePhase: number,
  ) {
    this.main = new Channel(port, this);
    port.once('close', () => {
      this.main.close();
      this.stop();
      account.close();
    });
  }

  async open(stored: WorldCopy & { epoch: number }, access: WorldAccess): Promise<WorldReport> {
    const { main, account } = this;
    const journal: Journal = {
      append: (entry) => main.call('append', entry),
      ...savesThrough({
        saveRecord: (seq, record) => main.call('saveRecord', seq, record),
        keepRecord: (name, record) => main.call('keepRecord', name, record),
      }),
    };
    const environment: Environment = {
      nowMs: () => account.nowMs(),
      run: (task, weight) => account.run(task, weight),
      warn: (message, cause) => this.warn(message, cause),
      savePhase: this.savePhase,
      onFellBehind: (percent) => this.warn(explainSlowness(account, percent)),
    };
    this.authority = await Authority.open({ ...stored, journal }, access, environment);
    this.maps = new FloodMaps(this.authority, environment);
    this.estimateMemory();
    return this.report();
  }

  run(): Promise<void> {
    return runTicks(() => this.tick(), this.stopping.signal).finally(() => this.sync());
  }

  stop(): void {
    this.stopping.abort();
  }

  join(socket: number, guest: Guest): void {
    this.closingOnError(socket, () => {
      const seat = this.authority.join(guest, {
        send: (bytes) => this.send(socket, bytes),
        close: () => this.close(socket),
      });
      if (seat.hasLeft) return;
      this.seats.set(socket, seat);
      this.main.notify('noteVisitor', guest.player, guest.name);
    });
  }

  receive(batch: Uint8Array): void {
    this.account.charge(() =>
      readBatch(batch, (socket, bytes) =>
        this.closingOnError(socket, () => this.seats.get(socket)?.receive(bytes)),
      ),
    );
  }

  leave(socket: number): void {
    const seat = this.seats.get(socket);
    if (!seat) return;
    this.seats.delete(socket);
    this.authority.leave(seat);
    this.main.notify('noteVisitor', seat.guest.player, seat.player.name);
  }

  setAccess(access: WorldAccess): void {
    this.authority.setAccess(access);
  }

  sync(): void {
    if (!this.isUpdateDue) return;
    this.isUpdateDue = false;
    this.main.notify('update', this.outgoing.take(), {
      report: this.report(),
      tickSeconds: this.tickSeconds.splice(0),
      closed: this.closedSockets.splice(0),
    });
  }

  save(): Promise<void> {
    return this.authority.save();
  }

  floodMaps(query: FloodQuery): Promise<Uint8Array> {
    return this.maps.answer(query);
  }

  challenge(): Promise<ChallengeInfo> {
    const { authority } = this;
    return authority.turns.read(() => ({
      isOpen: true,
      players: authority.playerCount,
      challenge: statusOf(authority.world),
    }));
  }

  challengeStart(): Promise<Uint8Array> {
    const { turns, world } = this.authority;
    return turns.read(() => pack(world.scenes?.start ?? null));
  }

  private async tick(): Promise<void> {
    const startMs = performance.now();
    await this.authority.tick();
    this.tickSeconds.push((performance.now() - startMs) / 1000);
    if (this.authority.stats.ticks % TICKS_PER_SECOND === 0) this.estimateMemory();
    this.updateSoon();
  }

  private estimateMemory(): void {
    this.memoryBytes = estimateLiveBytes(this.authority);
  }

  private report(): WorldReport {
    const { memoryBytes, authority } = this;
    const cpuSeconds = this.account.usedMs / 1000;
    return { ...authority.stats, players: authority.playerCount, cpuSeconds, memoryBytes };
  }

  private send(socket: number, bytes: Uint8Array): void {
    this.outgoing.add(socket, bytes);
    this.updateSoon();
  }

  private close(socket: number): void {
    this.closedSockets.push(socket);
    this.updateSoon();
  }

  /** The update leaves when this turn of the event loop ends, so that it holds a whole tick and waits for no other. */
  private updateSoon(): void {
    if (!this.isUpdateDue) process.nextTick(() => this.sync());
    this.isUpdateDue = true;
  }

  /** A fault in one player's message must not end the thread, which other worlds share. */
  private closingOnError(socket: number, work: () => void): void {
    try {
      work();
    } catch (error) {
      this.warn('A message could not be handled', error);
      this.leave(socket);
      this.close(socket);
    }
  }

  private warn(message: string, cause?: unknown): void {
    this.main.notify('warn', message, cause === undefined ? undefined : cloneError(cause));
  }
}
