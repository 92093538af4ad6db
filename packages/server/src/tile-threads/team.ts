/** What the helper threads of a process share with the threads that step worlds. */
import { randomUUID } from 'node:crypto';
import { BroadcastChannel } from 'node:worker_threads';
import type { WaterMemory } from '@spillway/shared/water/simd/memory';

/** It can be sent to another thread. */
export interface Team {
  /** The start of the names of its channels. */
  name: string;
  helperCount: number;
  /** How long a world may post no pass before the helpers let go of its memory. */
  idleMs: number;
  words: Int32Array;
}

/** This word changes whenever a world posts a pass. Helpers with no work wait on it. */
export const DOORBELL = 0;
/** This word counts the helpers that have ever started. When it changes, worlds introduce themselves again. */
export const STARTS = 1;

/** The messages of each channel. Helpers listen to `worlds`, and the thread that starts them to `requests`. */
export interface Messages {
  worlds: { id: string; memory: WaterMemory; queue: Int32Array };
  /** Asks for helpers to be started, and for those that hang to be ended. */
  requests: { hung: number[] };
}

/** Waking a thread takes tens of microseconds, and the next pass usually comes sooner than this. */
const SPIN_MS = 0.25;

export function createTeam(helperCount: number, idleMs: number): Team {
  return { name: randomUUID(), helperCount, idleMs, words: new Int32Array(new SharedArrayBuffer(8)) };
}

export function openChannel({ name }: Team, channel: keyof Messages): BroadcastChannel {
  return new BroadcastChannel(`${name} ${channel}`);
}

/** The channel is closed at once, or it would queue the messages of other senders, and with them their memories. */
export function broadcast<Channel extends keyof Messages>(
  team: Team,
  to: Channel,
  message: Messages[Channel],
): void {
  const channel = openChannel(team, to);
  channel.postMessage(message);
  channel.close();
}

/** Polls a condition for a moment, and returns whether it came true. */
export function spinUntil(condition: () => boolean): boolean {
  for (const endMs = performance.now() + SPIN_MS; !condition();) if (performance.now() > endMs) return false;
  return true;
}
