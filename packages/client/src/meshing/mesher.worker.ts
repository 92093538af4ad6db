import type { Style } from '@spillway/shared/meshing/greedy';
import { expose, transfer } from 'comlink';
import { type BlockMesh, BlockMesher, type Order } from './block-mesher';

const mesher = new BlockMesher();

function meshAll(orders: Order[], isGlass: Uint8Array, merging: Style['merging']): BlockMesh[] {
  const meshes = orders.map((order) => mesher.mesh(order, isGlass, merging));
  return transfer(
    meshes,
    meshes.flatMap(({ solid, glass }) => [solid.points.buffer, glass.points.buffer]),
  );
}

export type MesherWorker = typeof meshAll;

expose(meshAll);
