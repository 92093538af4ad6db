import { Client, type Room } from 'colyseus.js';
import { Refusal } from '../../refusal';
import { RULES_VERSION } from '../../water/units';
import {
  CHANNEL,
  CLOSED_FOR_RESTORE,
  type Identity,
  type JoinRequest,
  PROTOCOL_VERSION,
  ToServer,
} from '../protocol/protocol';
import type { Replica } from './replica';

/** The network and the timers, which a page and Node each provide. */
export interface Platform {
  fetch(
    url: string,
    init: { method: string; headers: Record<string, string>; body: string },
  ): Promise<{ status: number; json(): Promise<unknown> }>;
  /** Starts a timer, and returns a function that cancels it. */
  later(callback: () => void, ms: number): () => void;
}

/** A phase's timer is cancelled when the phase ends. It checks for silence, or starts the next attempt. */
type Phase =
  | { kind: 'connecting' }
  | { kind: 'connected'; room: Room; cancelTimer(): void }
  | { kind: 'reconnecting'; cancelTimer(): void }
  | { kind: 'closed' };

export type ConnectionState = Phase['kind'];

type Reservation = Parameters<Client['consumeSeatReservation']>[0];

const RETRY_MS = [200, 500, 1000, 1000, 1000, 1000, 1000, 1000, 1000, 1000, 2000];
/** A first attempt may have to wait for a large world to open. A later one gives up sooner, to try another server. */
const TIMEOUT_MS = { connecting: 60_000, reconnecting: 5000 };
/** How many seconds can pass with no message before a heartbeat is sent, and before the connection counts as lost. */
const SILENT_SECONDS = { heartbeat: 2, lost: 6 };

const RESTORING = 'The owner is restoring a checkpoint.';

/** The server answered, but cannot take the player yet. */
class TryLater extends Error {}

/** No Spillway server answered in time. */
class NoAnswer extends Error {}

/** The server refused this player. `status` is the HTTP status of its answer. */
export class JoinRefused extends Refusal {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

/** Lists the likely causes, because a browser does not tell a page why a WebSocket failed. */
export function explainMissingSocket(base: string): string {
  const causes = base.startsWith('https:')
    ? 'This browser may not trust its certificate, as Safari does not if it is self-signed, or a proxy'
    : 'A proxy';
  return `The server at ${base} answers, but its WebSocket does not. ${causes} may be in the way.`;
}

function retryDelayMs(attempt: number): number {
  return RETRY_MS[Math.min(attempt, RETRY_MS.length - 1)];
}

/** The secret is the fragment, which a browser sends to no server and no proxy. */
export function formatLink(origin: string, secret: string): string {
  return `${origin}/#${secret}`;
}

/** Whatever follows an `&` after the secret, such as a viewpoint, is only for the page. */
export function parseLink(link: string): { base: string; secret: string } {
  const match = /^(https?:\/\/[^?#]+?)(?:\/index\.html)?\/?(?:\?[^#]*)?#([^&]+)(?:&.*)?$/.exec(link.trim());
  if (!match)
    throw new Refusal('That is not the link to a world. One looks like http://localhost:2567/#secret.');
  return { base: match[1], secret: match[2] };
}

/** Connects a replica to a world's room, and reconnects whenever the connection drops. */
export class Connection {
  /** The error says why an attempt failed, or why the connection closed unexpectedly. */
  onState?: (state: ConnectionState, error?: Error) => void;
  private phase: Phase = { kind: 'connecting' };

  constructor(
    private readonly link: string,
    readonly identity: Identity,
    private readonly replica: Replica,
    private readonly platform: Platform,
  ) {}

  get state(): ConnectionState {
    return this.phase.kind;
  }

  /**
   * Rejects if the server refuses. Without `keepTrying`, also rejects if no server answers or it stays busy
   * for ten seconds.
   */
  async open({ keepTrying = false } = {}): Promise<void> {
    for (let attempt = 0; ; attempt++) {
      try {
        return await this.join();
      } catch (error) {
        const isTemporary = error instanceof TryLater || (keepTrying && error instanceof NoAnswer);
        if (!isTemporary || this.state === 'closed' || (!keepTrying && attempt === RETRY_MS.length))
          throw error;
        this.onState?.(this.state, error);
        await new Promise<void>((resolve) => this.platform.later(resolve, retryDelayMs(attempt)));
      }
    }
  }

  async close(error?: Error): Promise<void> {
    const { phase } = this;
    if (phase.kind === 'closed') return;
    this.setPhase({ kind: 'closed' }, error);
    this.replica.detach();
    this.replica.outbox.abandon(error ?? new Error('The connection was closed before the edit was stored.'));
    if (phase.kind !== 'connected') return;
    const { room } = phase;
    // A server that is gone would never answer.
    await this.withTimeout(TIMEOUT_MS.reconnecting, room.leave()).catch(() => room.connection.close());
  }

  private async join(): Promise<void> {
    const { base } = parseLink(this.link);
    const timeoutMs = TIMEOUT_MS[this.state === 'connecting' ? 'connecting' : 'reconnecting'];
    const reservation = await this.withTimeout(timeoutMs, this.reserve());
    const joining = new Client(base).consumeSeatReservation(reservation);
    const room = await this.withTimeout(timeoutMs, joining).catch((cause: unknown) => {
      joining.then(
        (late) => late.connection.close(),
        () => undefined,
      );
      throw new TryLater(explainMissingSocket(base), { cause });
    });
    if (this.state === 'closed') room.connection.close();
    else this.attach(room);
  }

  /** Passes messages between the room and the replica, until the room closes or falls silent. */
  private attach(room: Room): void {
    const phase: Phase = { kind: 'connected', room, cancelTimer: () => undefined };
    const drop = (closeCode?: number): void => {
      if (this.phase !== phase) return;
      this.replica.detach();
      this.retry(0, closeCode === CLOSED_FOR_RESTORE ? new TryLater(RESTORING) : undefined);
      room.connection.close();
    };
    // Timers are counted and no clock is read, so a page that was itself busy or asleep does not blame the server.
    let silentSeconds = 0;
    const checkSilence = (): void => {
      if (++silentSeconds > SILENT_SECONDS.lost) return drop();
      if (silentSeconds > SILENT_SECONDS.heartbeat) this.replica.send([ToServer.Heartbeat]);
      phase.cancelTimer = this.platform.later(checkSilence, 1000);
    };
    const send = (bytes: Uint8Array): void => {
      // A socket is closing for a moment before it says so. It would discard the bytes, and the browser would log an error.
      if (room.connection.isOpen) room.sendBytes(CHANNEL, bytes);
    };
    this.replica.attach({ send, close: () => drop() });
    room.onMessage(CHANNEL, (bytes: Uint8Array) => {
      silentSeconds = 0;
      if (this.phase === phase) this.replica.receive(bytes);
    });
    room.onLeave(drop);
    checkSilence();
    this.setPhase(phase);
  }

  private async reserve(): Promise<Reservation> {
    const { base, secret } = parseLink(this.link);
    const request: JoinRequest = { ...this.identity, protocol: PROTOCOL_VERSION, rules: RULES_VERSION };
    const headers = { Authorization: `Bearer ${encodeURIComponent(secret)}` };
    const response = await this.platform
      .fetch(`${base}/api/join`, { method: 'POST', headers, body: JSON.stringify(request) })
      .catch((cause: unknown) =>
        Promise.reject(new NoAnswer(`No Spillway server answers at ${base}.`, { cause })),
      );
    const body = (await response.json().catch(() => ({}))) as Reservation & { error?: string };
    const { status } = response;
    if (status === 200) return body;
    if (!body.error) throw new NoAnswer(`The server at ${base} answered with status ${status}.`);
    if (status === 429 || status === 503) throw new TryLater(body.error);
    throw status < 500 ? new JoinRefused(body.error, status) : new Error(body.error);
  }

  private withTimeout<Value>(ms: number, work: Promise<Value>): Promise<Value> {
    return new Promise((resolve, reject) => {
      const cancel = this.platform.later(
        () => reject(new NoAnswer('The server takes too long to answer.')),
        ms,
      );
      work.then(resolve, reject).finally(cancel);
    });
  }

  private retry(attempt: number, error?: Error): void {
    if (this.state === 'closed') return;
    const again = (error: Error): unknown =>
      error instanceof Refusal ? this.close(error) : this.retry(attempt + 1, error);
    const cancelTimer = this.platform.later(() => void this.join().catch(again), retryDelayMs(attempt));
    this.setPhase({ kind: 'reconnecting', cancelTimer }, error);
  }

  private setPhase(next: Phase, error?: Error): void {
    const previous = this.phase;
    if ('cancelTimer' in previous) previous.cancelTimer();
    this.phase = next;
    if (next.kind !== previous.kind || error) this.onState?.(next.kind, error);
  }
}
