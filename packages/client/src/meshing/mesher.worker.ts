import { expose, transfer } from 'comlink';
import { type ChunkMesh, meshChunk } from '@spillway/shared/meshing/greedy';

function meshAll(neighbourhoods: Uint8Array[]): ChunkMesh[] {
  const meshes = neighbourhoods.map(meshChunk);
  return transfer(
    meshes,
    meshes.flatMap(({ positions, surfaces, indices }) => [positions.buffer, surfaces.buffer, indices.buffer]),
  );
}

export type MesherWorker = typeof meshAll;

expose(meshAll);
