import type { Style } from '@spillway/shared/meshing/greedy';
import { transfer, wrap } from 'comlink';
import type { BlockRevision, Order } from './block-mesher';
import type { MesherWorker } from './mesher.worker';

/** A `BlockMesher` in a worker, for one call at a time. */
export class RemoteMesher {
  private readonly worker = new Worker(new URL('./mesher.worker.ts', import.meta.url), { type: 'module' });
  private readonly remote = wrap<MesherWorker>(this.worker);
  private failure: Error | null = null;
  private abandon?: (failure: Error) => void;

  constructor() {
    // A worker that did not load would never answer.
    this.worker.onerror = () => {
      this.failure = new Error('The worker that meshes the ground has failed. Reload the page.');
      this.abandon?.(this.failure);
    };
  }

  /** The orders' voxels go to the worker, and cannot be read here again. */
  meshAll(orders: Order[], isGlass: Uint8Array, merging: Style['merging']): Promise<BlockRevision[]> {
    if (this.failure) return Promise.reject(this.failure);
    const buffers = orders.flatMap(({ chunks }) => chunks.flatMap(([, voxels]) => voxels?.buffer ?? []));
    return new Promise((resolve, reject) => {
      this.abandon = reject;
      this.remote(transfer(orders, buffers), isGlass, merging).then(resolve, reject);
    });
  }

  dispose(): void {
    this.worker.terminate();
  }
}
