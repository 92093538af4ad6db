import { type Helm, type HelmChange, IDLE_HELM, isSameHelm } from '../../fixtures/helm';
import { LIMITS } from '../../limits';
import { Refusal } from '../../refusal';
import type { World } from '../../world/world';
import { type Permissions, whyNoHelm } from '../protocol/access';
import type { Crew } from '../protocol/protocol';

/** What this file needs of a seat. */
export interface Sailor {
  readonly number: number;
  readonly permissions: Permissions;
  readonly hasLeft: boolean;
}

interface Berth {
  boat: string;
  /** The player's latest order. It is null until they steer, so a boat keeps its course when somebody only boards. */
  order: { helm: Helm; atMs: number; fixture: unknown } | null;
}

/**
 * Who is aboard which boat, and who steers. None of that is stored. Each boat's helm is brought into line with it
 * through the log, so a boat that was under way when its crew or its server went is released by the same rule.
 */
export class Crews {
  /** In the order of boarding. The first aboard who may steer has the helm. */
  private readonly berths = new Map<Sailor, Berth>();
  private nextChangeMs = 0;

  constructor(private readonly world: Pick<World, 'fixtures' | 'states' | 'challenge'>) {}

  /** Takes a player aboard, or with null off their boat. Boarding the same boat again passes its helm on. */
  board(sailor: Sailor, boat: string | null): void {
    if (boat !== null && !this.world.states.of('boat').has(boat))
      throw new Refusal(`There is no boat called "${boat}" in this world. It may have been removed.`);
    if (this.aboard(boat).filter((other) => other !== sailor).length >= LIMITS.crew.size)
      throw new Refusal(`That boat is full. It takes ${LIMITS.crew.size} players.`);
    this.berths.delete(sailor);
    if (boat !== null) this.berths.set(sailor, { boat, order: null });
  }

  /** An order from a player who lacks the helm is dropped in silence, as it may have crossed the news of that. */
  steer(sailor: Sailor, helm: Helm, nowMs: number): void {
    const berth = this.berths.get(sailor);
    if (berth && this.helmsmanOf(berth.boat) === sailor)
      berth.order = { helm, atMs: nowMs, fixture: this.world.fixtures.get(berth.boat) };
  }

  list(): Crew[] {
    const boats = new Set([...this.berths.values()].map(({ boat }) => boat));
    return [...boats].map((boat) => [
      boat,
      this.helmsmanOf(boat)?.number ?? -1,
      this.aboard(boat).map(({ number }) => number),
    ]);
  }

  /** Gives the helms that differ from their crews' orders. Call it once a tick, and apply all that it returns. */
  takeHelmChanges(nowMs: number): HelmChange[] {
    this.dropStale();
    if (nowMs < this.nextChangeMs) return [];
    const changes = [...this.world.states.of('boat')].flatMap(([boat, { drive }]): HelmChange[] => {
      const helm = this.orderedHelm(boat, nowMs);
      return isSameHelm(helm, drive?.helm ?? null) ? [] : [[boat, helm]];
    });
    if (changes.length > 0) this.nextChangeMs = nowMs + 1000 / LIMITS.crew.changesPerSecond;
    return changes;
  }

  private dropStale(): void {
    const { fixtures } = this.world;
    for (const [sailor, berth] of this.berths) {
      const fixture = fixtures.get(berth.boat);
      if (sailor.hasLeft || fixture?.kind !== 'boat') this.berths.delete(sailor);
      // Any adjustment, such as a new course, takes over until the next order.
      else if (berth.order && (berth.order.fixture !== fixture || this.helmsmanOf(berth.boat) !== sailor))
        berth.order = null;
    }
  }

  /** A page repeats its order while a key is held, so an old one means that the connection has gone silent. */
  private orderedHelm(boat: string, nowMs: number): Helm | null {
    const helmsman = this.helmsmanOf(boat);
    const order = helmsman && this.berths.get(helmsman)?.order;
    if (!order) return null;
    return nowMs - order.atMs < 1000 * LIMITS.crew.orderSeconds ? order.helm : IDLE_HELM;
  }

  private aboard(boat: string | null): Sailor[] {
    return [...this.berths].flatMap(([sailor, berth]) => (berth.boat === boat ? [sailor] : []));
  }

  private helmsmanOf(boat: string): Sailor | undefined {
    const isChallenge = this.world.challenge !== null;
    return this.aboard(boat).find(
      ({ permissions, hasLeft }) => !hasLeft && !whyNoHelm(permissions, isChallenge),
    );
  }
}
