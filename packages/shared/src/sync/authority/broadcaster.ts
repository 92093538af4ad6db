import { LIMITS } from '../../limits';
import { pack } from '../../packing';
import type { Drop } from '../../particles/drop';
import { type ServerMessage, ToClient } from '../protocol/protocol';
import type { Crews } from './crews';
import { Roster } from './roster';

/** How often the roster and the crews, and the drops, are sent, in ticks. */
const LISTS_EVERY = 3;
const DROPS_EVERY = 6;

/** What this file needs of a seat. */
interface Listener {
  readonly number: number;
  readonly drops: Drop[];
  readonly updates: { queueEvent(bytes: Uint8Array): void };
}

/** Packs, once for everybody, what all players are told alike outside the frames: the roster, crews, drops and pings. */
export class Broadcaster {
  readonly roster = new Roster();
  /** The crews' message. It is replaced whenever they change. */
  crewsMessage = pack([ToClient.Crews, []] satisfies ServerMessage);
  private crewsJson = '[]';
  private ticks = 0;

  constructor(
    private readonly seats: ReadonlyMap<string, Listener>,
    private readonly crews: Crews,
  ) {}

  /** Queues an event for every seat that keeps up. */
  send(message: ServerMessage): void {
    const bytes = pack(message);
    for (const { updates } of this.seats.values()) updates.queueEvent(bytes);
  }

  tick(): void {
    if (++this.ticks % LISTS_EVERY === 0) this.publishLists();
    if (this.ticks % DROPS_EVERY === 0) this.sendDrops();
  }

  private publishLists(): void {
    this.roster.publish();
    const crews = this.crews.list();
    const json = JSON.stringify(crews);
    if (json !== this.crewsJson) this.crewsMessage = pack([ToClient.Crews, crews] satisfies ServerMessage);
    this.crewsJson = json;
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
