/** Times our mesher against npm's `ao-mesher`, from the same voxels to vertices, on every chunk that has a face to show. */
import { existsSync, readFileSync } from 'node:fs';
import { readVox } from '@spillway/shared/formats/vox/read';
import { meshChunk } from '@spillway/shared/meshing/greedy';
import { gatherNeighbourhood, PADDED } from '@spillway/shared/meshing/neighbourhood';
import { listQuads, type Vertices, verticesOf } from '@spillway/shared/meshing/quads';
import { generateWorld } from '@spillway/shared/terrain/generators/terrains';
import { worldFromModel } from '@spillway/shared/terrain/import/from-model';
import { randomCaveWorld } from '@spillway/shared/testing/random-worlds';
import type { VoxelSource } from '@spillway/shared/voxels/voxels';
import { TILE } from '@spillway/shared/world/grid';
import aoMesher from 'ao-mesher';
import ndarray, { type NdArray } from 'ndarray';
import { demand } from '../tests/kernels/check';
import { addRow, figure, printTable } from './report';
import { cpuMsInTurns } from './timing';

const STUDY = '../shared/samples/vox/study-large.vox';
const AIM = 10;

const SCENES = {
  'Terrain: the first world': () => generateWorld().voxels,
  'Terrain, ten times the area': () => generateWorld({ terrain: 'valley', size: [810, 128, 810] }).voxels,
  Caves: () => generateWorld({ terrain: 'caves' }).voxels,
  'Random caves': () => randomCaveWorld(1, [256, 64, 256]).voxels,
  'study-large.vox': () =>
    existsSync(STUDY) ? worldFromModel(readVox(readFileSync(STUDY)), 'Study').voxels : null,
} satisfies Record<string, () => VoxelSource | null>;

interface Rectangle {
  voxel: number;
  face: number;
  /** Two opposite corners. */
  ends: (readonly number[])[];
}

const mesh = (chunk: Uint8Array): Vertices => verticesOf([[0, meshChunk(chunk)]]);

/** Converts a chunk for the peer, which is fastest with its indices in the order z, x, y. Bit 15 makes a voxel opaque. */
function forPeer(chunk: Uint8Array): NdArray {
  return ndarray(
    Int32Array.from(chunk, (voxel) => voxel && voxel | (1 << 15)),
    [PADDED, PADDED, PADDED],
  );
}

function ourRectangles(chunk: Uint8Array): Rectangle[] {
  return listQuads(mesh(chunk)).map(({ voxel, face, vertices }) => ({
    voxel,
    face,
    ends: [vertices[0].at, vertices[2].at],
  }));
}

/** The peer's quad is six vertices of eight bytes: a point, its light, a normal offset by 128, and its voxel. */
function peersRectangles(chunk: NdArray): Rectangle[] {
  const bytes = aoMesher(chunk) ?? new Uint8Array();
  const offsets = [1, 2, 0];
  return Array.from({ length: bytes.length / 48 }, (_, quad) => {
    const at = 48 * quad;
    const axis = offsets.findIndex((offset) => bytes[at + 4 + offset] !== 128);
    return {
      voxel: bytes[at + 7],
      face: 2 * axis + Number(bytes[at + 4 + offsets[axis]] > 128),
      ends: [Math.min, Math.max].map((pick) =>
        offsets.map((offset) => pick(...[0, 8, 16].map((vertex) => bytes[at + vertex + offset]))),
      ),
    };
  });
}

/** The meshers give a face between two chunks to different chunks. This keeps the faces that both give to this one. */
function inCommon(rectangles: Rectangle[]): Rectangle[] {
  return rectangles.filter(({ face, ends }) => !(face & 1) || ends[0][face >> 1] % TILE !== 0);
}

/** The area of each voxel value in each direction. */
function areasOf(rectangles: Rectangle[]): string {
  const areas = new Int32Array(256 * 6);
  for (const { voxel, face, ends } of rectangles) {
    const [x, y, z] = ends[0].map((from, axis) => Math.abs(ends[1][axis] - from));
    areas[6 * voxel + face] += x * y + y * z + z * x;
  }
  return areas.join();
}

function measure(name: string, voxels: VoxelSource): string[] {
  const { tileCount, layers } = voxels.grid;
  const chunks = Array.from({ length: tileCount * layers }, (_, i) => i)
    .map((chunk) => gatherNeighbourhood(voxels, chunk))
    .filter((chunk) => meshChunk(chunk).length > 0);
  const arrays = chunks.map(forPeer);
  let [triangles, peerTriangles] = [0, 0];
  chunks.forEach((chunk, i) => {
    const [ours, peers] = [ourRectangles(chunk), peersRectangles(arrays[i])].map(inCommon);
    demand(areasOf(ours) === areasOf(peers), `${name}: the two meshers cover different faces.`);
    triangles += 2 * ours.length;
    peerTriangles += 2 * peers.length;
  });
  const [peerMs, ms] = cpuMsInTurns([
    () => arrays.forEach((array) => aoMesher(array)),
    () => chunks.forEach(mesh),
  ]);
  const isMet = peerMs / ms >= AIM && triangles <= peerTriangles;
  const figures = [chunks.length, peerMs / chunks.length, ms / chunks.length].map(figure);
  const counts = [peerTriangles, triangles].map((count) => count.toLocaleString('en-US'));
  return [name, ...figures, `${figure(peerMs / ms)}×`, ...counts, isMet ? 'Met' : 'MISSED'];
}

export function benchMeshing(): void {
  const rows = [
    [
      'Scene',
      'Chunks',
      'Peer, ms/chunk',
      'Ours',
      'Speed-up',
      'Peer, triangles',
      'Ours',
      `${AIM}×, no more triangles`,
    ],
  ];
  for (const [name, create] of Object.entries(SCENES)) {
    const voxels = create();
    if (voxels) addRow(rows, measure(name, voxels));
    else console.log(`${name} is left out: there is no ${STUDY}.`);
  }
  printTable('Meshing with ambient occlusion, beside ao-mesher', rows);
}
