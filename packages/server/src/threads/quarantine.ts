import { LRUCache } from 'lru-cache';

/** How long after its thread's last death a world shares the pool again, and how many such worlds are remembered. */
const MEMORY = { ttl: 60 * 60 * 1000, max: 10_000 };
const MAX_WAIT_MS = 60_000;

/** The group of the worlds that are under no suspicion. */
export const NO_GROUP = 0;

interface Suspect {
  group: number;
  /** How many threads have died with no world but this one. */
  deathsAlone: number;
  opensAtMs: number;
}

/**
 * Keeps a world that kills threads away from the others. The worlds of a dead thread are split into two groups, which
 * share no thread with each other or with anyone else. The first time, a world that was running at the death is one
 * group by itself. Otherwise they are halved, so a culprit among n worlds is alone after at most 1 + log₂ n deaths.
 */
export class Quarantine {
  private readonly suspects: LRUCache<string, Suspect>;
  private groups = NO_GROUP;

  constructor(private readonly nowMs: () => number = () => performance.now()) {
    this.suspects = new LRUCache({ ...MEMORY, ttlResolution: 0, perf: { now: nowMs } });
  }

  groupOf(id: string): number {
    return this.suspects.get(id)?.group ?? NO_GROUP;
  }

  /** How long until the world may open. One that keeps killing its own thread waits twice as long each time. */
  waitMs(id: string): number {
    return Math.max(0, (this.suspects.get(id)?.opensAtMs ?? 0) - this.nowMs());
  }

  noteDeath(ids: string[], running?: string): void {
    const isolatesRunning = running !== undefined && this.groupOf(running) === NO_GROUP;
    const groups = [++this.groups, ++this.groups];
    for (const [index, id] of ids.entries()) {
      const deathsAlone = ids.length > 1 ? 0 : (this.suspects.get(id)?.deathsAlone ?? 0) + 1;
      const waitMs = deathsAlone < 2 ? 0 : Math.min(MAX_WAIT_MS, 250 * 2 ** deathsAlone);
      const group = groups[isolatesRunning ? Number(id === running) : index % 2];
      this.suspects.set(id, { group, deathsAlone, opensAtMs: this.nowMs() + waitMs });
    }
  }
}
