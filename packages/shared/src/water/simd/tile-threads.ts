import type { Task } from '../../task';
import type { Batches } from '../batches';
import type { Kernels } from './kernels';
import type { WaterMemory } from './memory';

/** Runs passes on the tiles of one world. */
export interface PassRunner {
  /** Ends when the pass has run on every tile. The parameters are in memory, and the world's own kernels have them. */
  run(pass: number, batches: Batches): Task<void>;
}

/** Threads that help to step a world. The host provides them, since `shared` starts none. */
export interface TileThreads {
  /** How many threads may work on a world with so many slots, its own included. A small one must want help. */
  countFor(slotCount: number, wantsHelp: boolean): number;
  /** `kernels` are those of the world's own thread. */
  attach(memory: WaterMemory, kernels: Kernels): PassRunner;
}

/** Runs every tile on the calling thread. */
export function runnerOn(kernels: Kernels): PassRunner {
  return {
    *run(pass, batches) {
      for (const batch of batches) {
        for (const tile of batch) kernels.runPass(pass, tile);
        yield;
      }
    },
  };
}
