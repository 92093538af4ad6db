import { Authority } from '@spillway/shared/sync/authority/authority';
import { runToEnd } from '@spillway/shared/task';
import { TEST_ACCESS } from '@spillway/shared/testing/simulated-room';
import { TICKS_PER_SECOND } from '@spillway/shared/water/units';
import { takeImage } from '@spillway/shared/world/image';
import type { Simulation } from '@spillway/shared/world/world';

/** Colyseus puts two bytes before a message. WebSocket adds its header, and from a client a mask. */
export function framedSize(message: Uint8Array, masked: boolean): number {
  const payload = message.length + 2;
  return payload + (payload < 126 ? 2 : payload < 65536 ? 4 : 10) + (masked ? 4 : 0);
}

/** Opens a room that stores nothing. It starts as after a day of flowing water, when sequence numbers take five bytes. */
export function createAuthority(world: Simulation, nowMs: () => number): Authority {
  const journal = {
    append: () => Promise.resolve(),
    save: () => Promise.resolve(),
    keepBeforeFlood: () => Promise.resolve(),
  };
  const snapshot = { seq: 86_400 * TICKS_PER_SECOND, image: takeImage(world), counters: [] };
  return new Authority({ epoch: 1, snapshot, log: [], journal }, TEST_ACCESS, {
    run: (task) => Promise.resolve(runToEnd(task)),
    onFellBehind: () => undefined,
    nowMs,
    warn: console.error,
  });
}
