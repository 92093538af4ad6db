import { Client, type Room } from 'colyseus.js';
import { Refusal } from '../refusal';
import { RULES_VERSION } from '../water/units';
import { CHANNEL, type Identity, type JoinRequest, PROTOCOL_VERSION } from './protocol';
import type { Replica } from './replica';

/** What a page and Node each bring. */
export interface Platform {
  fetch(
    url: string,
    init: { method: string; body: string },
  ): Promise<{ status: number; json(): Promise<unknown> }>;
  /** Returns a function that cancels it. */
  later(callback: () => void, ms: number): () => void;
}

export type ConnectionState = 'connecting' | 'connected' | 'reconnecting' | 'closed';

type Reservation = Parameters<Client['consumeSeatReservation']>[0];

const RETRY_MS = [200, 500, 1000, 2000];

/** The secret is the fragment, which a browser sends to no server and no proxy. */
export function formatLink(origin: string, secret: string): string {
  return `${origin}/#${secret}`;
}

export function parseLink(link: string): { base: string; secret: string } {
  const match = /^(https?:\/\/[^?#]+?)(?:\/index\.html)?\/?(?:\?[^#]*)?#(.+)$/.exec(link.trim());
  if (!match)
    throw new Refusal('That is not the link to a world. One looks like http://localhost:2567/#secret.');
  return { base: match[1], secret: match[2] };
}

/** Ties a replica to a world's room, and ties it again whenever the line drops. */
export class Connection {
  state: ConnectionState = 'connecting';
  /** The error says why a connection closed that was not asked to. */
  onState?: (state: ConnectionState, error?: Error) => void;
  private room: Room | null = null;
  private cancelRetry?: () => void;

  constructor(
    private readonly link: string,
    readonly identity: Identity,
    private readonly replica: Replica,
    private readonly platform: Platform,
  ) {}

  /** Rejects if the first attempt fails. */
  async open(): Promise<void> {
    const { base, secret } = parseLink(this.link);
    const request: JoinRequest = {
      ...this.identity,
      secret,
      protocol: PROTOCOL_VERSION,
      rules: RULES_VERSION,
    };
    const response = await this.platform
      .fetch(`${base}/api/join`, { method: 'POST', body: JSON.stringify(request) })
      .catch((cause: unknown) =>
        Promise.reject(new Error(`No Spillway server answers at ${base}.`, { cause })),
      );
    const body = (await response.json().catch(() => ({}))) as Reservation & { error?: string };
    if (response.status !== 200) {
      const message = body.error ?? `The server at ${base} answered with status ${response.status}.`;
      throw response.status < 500 && body.error ? new Refusal(message) : new Error(message);
    }
    const room = await new Client(base).consumeSeatReservation(body);
    if (this.state === 'closed') return room.connection.close();

    this.room = room;
    this.replica.attach({
      send: (bytes) => room.sendBytes(CHANNEL, bytes),
      close: () => room.connection.close(),
    });
    room.onMessage(CHANNEL, (bytes: Uint8Array) => this.replica.receive(bytes));
    room.onLeave(() => {
      this.room = null;
      this.replica.detach();
      this.retry(0);
    });
    this.setState('connected');
  }

  async close(error?: Error): Promise<void> {
    if (this.state === 'closed') return;
    const { room } = this;
    this.cancelRetry?.();
    this.setState('closed', error);
    this.replica.detach();
    this.replica.outbox.abandon(error ?? new Error('The connection was closed before the edit was stored.'));
    await room?.leave();
  }

  private retry(attempt: number): void {
    if (this.state === 'closed') return;
    this.setState('reconnecting');
    const again = (error: unknown): unknown =>
      error instanceof Refusal ? this.close(error) : this.retry(attempt + 1);
    this.cancelRetry = this.platform.later(
      () => void this.open().catch(again),
      RETRY_MS[Math.min(attempt, RETRY_MS.length - 1)],
    );
  }

  private setState(state: ConnectionState, error?: Error): void {
    if (state === this.state) return;
    this.state = state;
    this.onState?.(state, error);
  }
}
