import type { MeshStyle } from '@spillway/shared/meshing/greedy';
import { transfer } from 'comlink';
import { BLOCK_LAYERS, BlockMesher, type BlockRevision, type MeshRequest } from './block-mesher';

/** The worker's side of the call that `RemoteMesher` makes. */
export class MesherApi {
  private readonly mesher = new BlockMesher();

  meshAll(requests: MeshRequest[], isGlass: Uint8Array, merging: MeshStyle['merging']): BlockRevision[] {
    const revisions = requests.map((request) => this.mesher.mesh(request, isGlass, merging));
    const writes = revisions.flatMap((revision) => BLOCK_LAYERS.flatMap((layer) => revision[layer].writes));
    return transfer(
      revisions,
      writes.map(([, { points }]) => points.buffer),
    );
  }
}
