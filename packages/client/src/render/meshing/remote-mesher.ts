import type { MeshStyle } from '@spillway/shared/meshing/greedy';
import { transfer } from 'comlink';
import { type Endpoint, serveOnPage, WorkerClient } from '../../workers/worker-client';
import type { BlockRevision, MeshRequest } from './block-mesher';
import { MesherApi } from './mesher-api';

const TIMEOUT_SECONDS = 30;

const HOSTS = {
  worker: () => new Worker(new URL('./mesher.worker.ts', import.meta.url), { type: 'module' }),
  page: () => serveOnPage(new MesherApi()),
} satisfies Record<string, () => Endpoint>;

/** A `BlockMesher` in a worker, or on the page's thread where a worker has failed. */
export class RemoteMesher {
  private readonly client: WorkerClient<MesherApi>;

  constructor(host: keyof typeof HOSTS) {
    this.client = new WorkerClient(HOSTS[host], TIMEOUT_SECONDS);
  }

  /** The requests' voxels are transferred to the worker, and cannot be read here again. */
  meshAll(
    requests: MeshRequest[],
    isGlass: Uint8Array,
    merging: MeshStyle['merging'],
  ): Promise<BlockRevision[]> {
    const buffers = requests.flatMap(({ chunks }) => chunks.flatMap(([, voxels]) => voxels?.buffer ?? []));
    return this.client.call((remote) => remote.meshAll(transfer(requests, buffers), isGlass, merging));
  }

  dispose(): void {
    this.client.dispose();
  }
}
