import { LIMITS } from '../../limits';
import { pack } from '../../packing';
import type { Drop } from '../../particles/drop';
import { type Player, type ServerMessage, ToClient } from '../protocol/protocol';
import type { Crews } from './crews';

/** How often the roster and the crews, and the drops, are sent, in ticks. */
const LISTS_EVERY = 3;
const DROPS_EVERY = 6;

/** What this file needs of a seat. */
interface Listener {
  readonly number: number;
  readonly player: Player;
  readonly drops: Drop[];
  sendPresence(bytes: Uint8Array): void;
}

/** Sends what all players are told alike outside the stream of frames: the roster, the crews, drops, pings and the like. */
export class Broadcaster {
  private ticks = 0;
  private rosterIsStale = false;
  /** The crews as they were last sent, in JSON, or null if some player lacks them. */
  private sentCrews: string | null = null;

  constructor(
    private readonly seats: ReadonlyMap<string, Listener>,
    private readonly crews: Crews,
  ) {}

  /** Sends a message to every seat that keeps up. */
  send(message: ServerMessage): void {
    const bytes = pack(message);
    for (const seat of this.seats.values()) seat.sendPresence(bytes);
  }

  rosterChanged(): void {
    this.rosterIsStale = true;
  }

  /** Sends the roster and the crews again, for a player who lacks them. */
  resendLists(): void {
    this.sentCrews = null;
    this.rosterChanged();
  }

  tick(): void {
    if (++this.ticks % LISTS_EVERY === 0) this.sendLists();
    if (this.ticks % DROPS_EVERY === 0) this.sendDrops();
  }

  private sendLists(): void {
    if (this.rosterIsStale)
      this.send([ToClient.Players, [...this.seats.values()].map((seat) => seat.player)]);
    this.rosterIsStale = false;
    const crews = this.crews.list();
    const text = JSON.stringify(crews);
    if (text !== this.sentCrews) this.send([ToClient.Crews, crews]);
    this.sentCrews = text;
  }

  /** Sends all drops in one message. If they are too many, the players who dropped least go first. */
  private sendDrops(): void {
    const spotsOf = ({ drops }: Listener): number => drops.reduce((sum, drop) => sum + drop[3].length, 0);
    const seats = [...this.seats.values()].filter(({ drops }) => drops.length > 0);
    const batch: [number, Drop][] = [];
    let room = LIMITS.drop.spotsPerBatch;
    for (const seat of seats.sort((a, b) => spotsOf(a) - spotsOf(b))) {
      for (const drop of seat.drops.splice(0))
        if ((room -= drop[3].length) >= 0) batch.push([seat.number, drop]);
    }
    if (batch.length > 0) this.send([ToClient.Dropped, batch]);
  }
}
