/** What a helper thread does. */
import { type MessagePort, receiveMessageOnPort } from 'node:worker_threads';
import type { Kernels } from '@spillway/shared/water/simd/kernels';
import { kernelsFor } from '@spillway/shared/water/simd/memory';
import { BatchQueue } from './batch-queue';
import { DOORBELL, type Messages, openChannel, spinUntil, STARTS, type Team } from './team';

export interface HelperData {
  team: Team;
  /** The helper's place in each world's memory, from 1. */
  thread: number;
}

interface HelpedWorld {
  queue: BatchQueue;
  kernels: Kernels;
  /** The latest pass that was seen, and when. */
  serial: number;
  seenMs: number;
}

/**
 * Runs a batch of each world in turn. It returns once any of its worlds has gone quiet, as one does that sleeps, has
 * closed or has moved to a larger memory. A helper makes no garbage, so only the end of its thread frees that memory.
 * The worlds that are still busy then ask for a new helper.
 */
export function help({ team, thread }: HelperData): void {
  const { words, idleMs } = team;
  const worlds = new Map<string, HelpedWorld>();
  const channel = openChannel(team, 'worlds');
  const startMs = performance.now();
  Atomics.add(words, STARTS, 1);
  for (;;) {
    const rung = Atomics.load(words, DOORBELL);
    const nowMs = performance.now();
    let hasWorked = false;
    let quietSinceMs = worlds.size > 0 ? nowMs : startMs;
    for (const world of worlds.values()) {
      const { serial } = world.queue;
      if (serial !== world.serial) [world.serial, world.seenMs] = [serial, nowMs];
      quietSinceMs = Math.min(quietSinceMs, world.seenMs);
      hasWorked = world.queue.runNext(world.kernels, thread) || hasWorked;
    }
    if (nowMs - quietSinceMs > idleMs) return channel.close();
    if (hasWorked) continue;

    const mail = receiveMessageOnPort(channel as unknown as MessagePort);
    if (mail) {
      const { id, memory, queue } = mail.message as Messages['worlds'];
      if (!worlds.has(id))
        worlds.set(id, {
          queue: new BatchQueue(queue),
          kernels: kernelsFor(memory, thread),
          serial: 0,
          seenMs: nowMs,
        });
    } else if (!spinUntil(() => Atomics.load(words, DOORBELL) !== rung)) {
      Atomics.wait(words, DOORBELL, rung, idleMs / 10);
    }
  }
}
