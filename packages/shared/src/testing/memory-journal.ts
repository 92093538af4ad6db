import { pack, unpack } from '../packing';
import type { Journal, LogEntry, StoredSnapshot, StoredWorld } from '../sync/log/journal';
import { takeImage } from '../world/image';
import type { Simulation } from '../world/world';

/** One world's storage, in memory. It keeps bytes, as a disk would, so nothing is shared with a live world. */
export class MemoryJournal implements Journal {
  /** While this is set, every write fails. */
  failing = false;
  /** Every entry that was ever appended, including those that a snapshot has replaced. */
  readonly history: LogEntry[] = [];
  readonly checkpoints: StoredSnapshot[] = [];
  private snapshot: Uint8Array;
  private log: Uint8Array[] = [];
  private epoch = 0;

  constructor(world: Simulation) {
    this.snapshot = pack({ seq: 0, image: takeImage(world), counters: [] } satisfies StoredSnapshot);
  }

  load(): StoredWorld {
    const log = this.log.map((bytes) => unpack(bytes) as LogEntry);
    return { epoch: ++this.epoch, snapshot: unpack(this.snapshot) as StoredSnapshot, log, journal: this };
  }

  append(entry: LogEntry): Promise<void> {
    return this.write(() => {
      this.log.push(pack(entry));
      this.history.push(entry);
    });
  }

  save(snapshot: StoredSnapshot): Promise<void> {
    return this.write(() => {
      this.snapshot = pack(snapshot);
      this.log = this.log.filter((bytes) => (unpack(bytes) as LogEntry).seq > snapshot.seq);
    });
  }

  keepBeforeFlood(snapshot: StoredSnapshot): Promise<void> {
    return this.write(() => void this.checkpoints.push(unpack(pack(snapshot)) as StoredSnapshot));
  }

  private write(work: () => void): Promise<void> {
    return this.failing ? Promise.reject(new Error('the disk is full')) : Promise.resolve(work());
  }
}
