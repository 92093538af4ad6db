/** The greedy mesher against a naive one, on every chunk of the first world that has a face to show. */
import { generateWorld } from '@spillway/shared/terrain/terrains';
import { demand } from '../e2e/kernels/check';
import { type ChunkMesh, meshChunk } from '@spillway/shared/meshing/greedy';
import { gatherNeighbourhood } from '@spillway/shared/meshing/neighbourhood';
import { meshFaceByFace } from './naive-mesher';
import { figure, printTable } from './report';
import { medianMs } from './timing';

/** In voxel faces. A quad's first and third vertices are opposite corners. */
function areaOf({ positions }: ChunkMesh): number {
  let area = 0;
  for (let at = 0; at < positions.length; at += 12) {
    const [x, y, z] = [0, 1, 2].map((axis) => Math.abs(positions[at + 6 + axis] - positions[at + axis]));
    area += x * y + y * z + z * x;
  }
  return area;
}

export async function benchMeshing(): Promise<void> {
  const { grid, voxels } = generateWorld();
  const chunks = Array.from({ length: grid.tileCount * grid.layers }, (_, i) =>
    gatherNeighbourhood(voxels, i),
  ).filter((chunk) => meshFaceByFace(chunk).indices.length > 0);
  demand(
    chunks.every((chunk) => areaOf(meshChunk(chunk)) === areaOf(meshFaceByFace(chunk))),
    'The two meshers cover different areas.',
  );

  const measure = async (mesh: typeof meshChunk): Promise<{ ms: number; triangles: number }> => ({
    ms: await medianMs({ run: () => chunks.map((chunk) => mesh(chunk)) }),
    triangles: chunks.reduce((sum, chunk) => sum + mesh(chunk).indices.length / 3, 0),
  });
  const results = { 'Face by face': await measure(meshFaceByFace), Greedy: await measure(meshChunk) };
  const peer = results['Face by face'];
  printTable(`Meshing: ${chunks.length} chunks of the first world`, [
    ['Mesher', 'ms/chunk', 'Speed-up', 'Triangles', 'Share'],
    ...Object.entries(results).map(([name, { ms, triangles }]) => [
      name,
      figure(ms / chunks.length),
      `${figure(peer.ms / ms)}×`,
      figure(triangles),
      `${figure((100 * triangles) / peer.triangles)}%`,
    ]),
  ]);
}
