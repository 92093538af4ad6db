import { MessageChannel } from 'node:worker_threads';
import { LIMITS } from '@spillway/shared/limits';
import { Busy } from '../busy';
import { warn } from '../log';
import { TileHelpers } from '../tile-threads/tile-helpers';
import { NO_GROUP, Quarantine } from './quarantine';
import { RemoteWorld, type WorldOwner } from './remote-world';
import { WorldRunner } from './world-runner';
import { WorldThread } from './world-thread';

/**
 * A world is taken to need at least this share of a core, as a valley in rain does. A class opens its worlds while they
 * are quiet, and a world cannot move once the rain begins.
 */
const MIN_DEMAND = 0.2;
/** A thread whose worlds take this share of its time is chosen last, however few they are. */
const FULL_LOAD = 0.8;

export interface PoolOptions {
  /** How many threads the worlds share. With 0 they run on this one. */
  size: number;
  /** How long a thread with no world is kept for the next one. */
  idleSeconds?: number;
  /** The module that the threads run, if not the usual one. */
  entry?: URL;
  /** The module that the helpers of large worlds run, if not the usual one. */
  helperEntry?: URL;
}

interface Member {
  thread: WorldThread;
  /** The thread's worlds, by their numbers. */
  worlds: Map<number, RemoteWorld>;
  /** The group of the quarantine that this thread is kept for. */
  group: number;
  idleTimer?: NodeJS.Timeout;
}

/** Starts threads as worlds need them, gives each world the least loaded one, and ends those that are left idle. */
export class ThreadPool {
  /** How many threads have died since the pool was made. */
  deaths = 0;
  readonly helpers: TileHelpers;
  private readonly members = new Set<Member>();
  private readonly quarantine = new Quarantine();
  private readonly mainThread = new WorldRunner();
  private worldCount = 0;

  constructor(private readonly options: PoolOptions) {
    this.helpers = new TileHelpers(Math.max(1, options.size), warn, { entry: options.helperEntry });
  }

  get threadCount(): number {
    return this.members.size;
  }

  /** Throws Busy if the world has to wait before it gets another thread. */
  checkAvailable(id: string): void {
    if (this.quarantine.waitMs(id) > 0)
      throw new Busy('This world keeps failing, and will be tried again within a minute. Tell its host.');
  }

  /** Gives a world a place on a thread, until it is closed. */
  place(id: string, owner: WorldOwner): RemoteWorld {
    const member = this.options.size > 0 ? this.choose(this.quarantine.groupOf(id)) : undefined;
    const number = ++this.worldCount;
    const { port1, port2 } = new MessageChannel();
    const world = new RemoteWorld(id, port1, owner, () => member && this.remove(member, number));
    member?.worlds.set(number, world);
    clearTimeout(member?.idleTimer);
    (member?.thread ?? this.mainThread).add({ id, number, port: port2 });
    return world;
  }

  /** Ends every thread. Close the worlds first, or they lose their unsaved water. */
  async close(): Promise<void> {
    await Promise.all([...this.members].map((member) => this.end(member)));
    await this.helpers.close();
  }

  private choose(group: number): Member {
    const members = [...this.members].filter((member) => member.group === group);
    const best = members
      .sort((a, b) => Number(isFull(a)) - Number(isFull(b)) || demandOf(a) - demandOf(b))
      .at(0);
    const mayGrow = members.length < (group === NO_GROUP ? this.options.size : 1);
    return best && (best.worlds.size === 0 || !mayGrow) ? best : this.start(group);
  }

  private start(group: number): Member {
    const onDeath = (cause: Error): void => this.onDeath(member, cause);
    const thread = new WorldThread(this.helpers.team, onDeath, this.options.entry);
    const member: Member = { thread, worlds: new Map(), group };
    this.members.add(member);
    return member;
  }

  private remove(member: Member, number: number): void {
    member.worlds.delete(number);
    if (member.worlds.size > 0 || !this.members.has(member)) return;
    const { idleSeconds = LIMITS.threads.idleSeconds } = this.options;
    member.idleTimer = setTimeout(() => void this.end(member), 1000 * idleSeconds);
  }

  private end(member: Member): Promise<void> {
    clearTimeout(member.idleTimer);
    this.members.delete(member);
    for (const world of member.worlds.values()) world.disconnect();
    return member.thread.end();
  }

  /** The worlds close unsaved. Their pages reconnect, which opens them again from what is stored. */
  private onDeath(member: Member, cause: Error): void {
    const worlds = [...member.worlds.values()].map(({ id }) => id);
    const world = member.worlds.get(member.thread.runningWorld)?.id;
    this.deaths++;
    warn('A thread died', cause, { world, worlds });
    this.quarantine.noteDeath(worlds, world);
    void this.end(member);
  }
}

function isFull({ worlds }: Member): boolean {
  return [...worlds.values()].reduce((sum, { load }) => sum + load, 0) >= FULL_LOAD;
}

function demandOf({ worlds }: Member): number {
  return [...worlds.values()].reduce((sum, { load }) => sum + Math.max(MIN_DEMAND, load), 0);
}
