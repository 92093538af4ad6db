import type { ChunkMesh, Merging } from '@spillway/shared/meshing/greedy';
import { meshLayers } from '@spillway/shared/meshing/layers';
import { expose, transfer } from 'comlink';

export type ChunkLayers = Record<'solid' | 'glass', ChunkMesh>;

function meshAll(neighbourhoods: Uint8Array[], isGlass: Uint8Array, merging: Merging): ChunkLayers[] {
  const chunks = neighbourhoods.map((voxels) => meshLayers(voxels, isGlass, undefined, merging));
  const arrays = chunks
    .flatMap(({ solid, glass }) => [solid, glass])
    .flatMap(({ positions, surfaces, indices }) => [positions, surfaces, indices]);
  return transfer(
    chunks,
    arrays.filter((array) => array.length > 0).map(({ buffer }) => buffer),
  );
}

export type MesherWorker = typeof meshAll;

expose(meshAll);
