import type { Style } from '@spillway/shared/meshing/greedy';
import { expose, transfer } from 'comlink';
import { type BlockRevision, BlockMesher, type Order } from './block-mesher';

const mesher = new BlockMesher();

function meshAll(orders: Order[], isGlass: Uint8Array, merging: Style['merging']): BlockRevision[] {
  const revisions = orders.map((order) => mesher.mesh(order, isGlass, merging));
  const writes = revisions.flatMap(({ solid, glass }) => [...solid.writes, ...glass.writes]);
  return transfer(
    revisions,
    writes.map(([, { points }]) => points.buffer),
  );
}

export type MesherWorker = typeof meshAll;

expose(meshAll);
