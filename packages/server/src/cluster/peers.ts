import { randomUUID } from 'node:crypto';
import { matchMaker, requestFromIPC, subscribeIPC } from '@colyseus/core';
import { Refusal } from '@spillway/shared/refusal';
import type { ChallengeInfo } from '@spillway/shared/routes';
import type { Guest } from '@spillway/shared/sync/protocol/protocol';
import { Busy } from '../busy';
import { warn } from '../log';
import type { FloodQuery } from '../rooms/flood-maps';
import type { SeatReservation } from '../rooms/world-room';
import { RENEW_MS } from './lease';

/** The calls that other processes can make about a world that this process holds. */
export interface PeerCalls {
  /** Reserves a seat. Resolves to null if the world is not open in that process. */
  seat(worldId: string, guest: Guest): Promise<SeatReservation | null>;
  refresh(worldId: string): Promise<void>;
  flush(worldId: string): Promise<void>;
  storeVisitors(worldId: string): Promise<void>;
  /** Resolves to the answer of the floods' route in base64, or to null if the world is not open in that process. */
  floods(worldId: string, query: FloodQuery): Promise<string | null>;
  /** These two resolve to null if the world is not open in that process. The start is packed, in base64. */
  challenge(worldId: string): Promise<ChallengeInfo | null>;
  challengeStart(worldId: string): Promise<string | null>;
  /** Saves and closes the room. True tells the caller, and only that caller, to take over the lease. */
  vacate(worldId: string): Promise<boolean>;
}

type CallName = keyof PeerCalls;
type Result<Name extends CallName> = Awaited<ReturnType<PeerCalls[Name]>>;
type Reply = { result?: unknown; busy?: string; refusal?: string };

const TIMEOUT_MS: Record<CallName, number> = {
  seat: 1500,
  // A room that missed the call has renewed its lease by then, and so has read the new access anyway.
  refresh: RENEW_MS + 1000,
  flush: 5000,
  storeVisitors: 1500,
  floods: 5000,
  challenge: 1500,
  challengeStart: 5000,
  vacate: 10_000,
};

/** Makes and answers calls between processes, over Colyseus's presence. A lease's holder name says whom to call. */
export class Peers {
  private readonly id = randomUUID();
  private claims = 0;
  private listening?: Promise<void>;

  constructor(private readonly calls: PeerCalls) {}

  /** Returns a holder name for one claim. It is unique, so a lease left for another process also keeps this one out. */
  async newHolder(): Promise<string> {
    await (this.listening ??= subscribeIPC(matchMaker.presence, channelOf(this.id), (name, input) =>
      this.reply(name as CallName, input as [string, never]),
    ));
    return `${this.id}/${++this.claims}`;
  }

  /** Throws Busy if the holder does not answer. */
  async ask<Name extends CallName>(
    holder: string,
    name: Name,
    ...input: Parameters<PeerCalls[Name]>
  ): Promise<Result<Name>> {
    const channel = channelOf(holder.split('/')[0]);
    const reply = await requestFromIPC<Reply>(
      matchMaker.presence,
      channel,
      name,
      input,
      TIMEOUT_MS[name],
    ).catch((): Reply => ({
      busy: 'The server that holds this world does not answer. Try again in a few seconds.',
    }));
    if (reply.busy !== undefined) throw new Busy(reply.busy);
    if (reply.refusal !== undefined) throw new Refusal(reply.refusal);
    return reply.result as Result<Name>;
  }

  async close(): Promise<void> {
    if (this.listening) await matchMaker.presence.unsubscribe(channelOf(this.id));
  }

  private async reply(name: CallName, [worldId, argument]: [string, never]): Promise<Reply> {
    try {
      return { result: await this.calls[name](worldId, argument) };
    } catch (error) {
      if (error instanceof Busy) return { busy: error.message };
      if (error instanceof Refusal) return { refusal: error.message };
      warn('A call from another process failed', error);
      return { busy: 'The server that holds this world has a problem. Try again in a few seconds.' };
    }
  }
}

function channelOf(peer: string): string {
  return `spillway:${peer}`;
}
