/** Writes a world as binary glTF: a mesh of its voxels, and a closed one of its water. A voxel is one unit. */
import { Document, type Material, WebIO } from '@gltf-transform/core';
import { KHRMaterialsIOR, KHRMaterialsTransmission, KHRMaterialsVolume } from '@gltf-transform/extensions';
import { LIMITS } from '../limits';
import { meshLayers } from '../meshing/layers';
import { gatherNeighbourhood, originOf, PADDED } from '../meshing/neighbourhood';
import { Triangles } from '../meshing/triangles';
import { meshWater } from '../meshing/water-body';
import { formatCount, Refusal } from '../refusal';
import { AIR } from '../voxels/chunk';
import { materialOf } from '../voxels/palette';
import type { Simulation } from '../world/world';
import { voxelMaterial, waterMaterial } from './glb-materials';

/** A renderer does its own shading, and faces merge further without ours. */
const NO_SHADING = new Uint8Array(PADDED * PADDED * PADDED);

export async function writeGlb(world: Simulation): Promise<Uint8Array> {
  let triangles = 0;
  const count = (): void => {
    if (++triangles <= LIMITS.glbTriangles) return;
    throw new Refusal(
      `This world comes to over ${formatCount(LIMITS.glbTriangles)} triangles, which is the limit for glTF. ` +
        'Export it as a .vox or a .spillway file instead.',
    );
  };
  const byVoxel = meshVoxels(world, count);
  const water = new Triangles(count);
  meshWater(world, water);
  if (triangles === 0)
    throw new Refusal('This world has no voxels and no water, so there is nothing to export.');

  const document = new Document();
  const buffer = document.createBuffer();
  const scene = document.createScene(world.charter.name);
  document.getRoot().setDefaultScene(scene);
  const [width, , depth] = world.grid.size;
  // With no normals, glTF has each triangle lit flat.
  const addObject = (name: string, parts: [Triangles, Material][]): void => {
    const mesh = document.createMesh(name);
    for (const [{ positions, indices }, material] of parts) {
      mesh.addPrimitive(
        document
          .createPrimitive()
          .setAttribute('POSITION', document.createAccessor('', buffer).setType('VEC3').setArray(positions))
          .setIndices(document.createAccessor('', buffer).setArray(indices))
          .setMaterial(material),
      );
    }
    scene.addChild(
      document
        .createNode(name)
        .setMesh(mesh)
        .setTranslation([-(width >> 1), 0, -(depth >> 1)]),
    );
  };
  const { entries } = world.palette;
  if (byVoxel.size > 0)
    addObject(
      'Voxels',
      [...byVoxel].map(([voxel, part]) => [part, voxelMaterial(document, entries[voxel - 1])]),
    );
  if (water.indices.length > 0) addObject('Water', [[water, waterMaterial(document)]]);
  // Only reading a URL would take anything from a browser.
  return new WebIO()
    .registerExtensions([KHRMaterialsIOR, KHRMaterialsTransmission, KHRMaterialsVolume])
    .writeBinary(document);
}

/** The visible faces of each voxel value that has any. */
function meshVoxels({ grid, voxels, palette }: Simulation, count: () => void): Map<number, Triangles> {
  const isGlass = new Uint8Array(256);
  palette.entries.forEach((entry, i) => (isGlass[i + 1] = Number(materialOf(entry) === 'glass')));
  const byVoxel = new Map<number, Triangles>();
  for (let chunk = 0; chunk < grid.tileCount * grid.layers; chunk++) {
    if (voxels.chunk(chunk) === AIR) continue;
    const [x, y, z] = originOf(grid, chunk);
    const { solid, glass } = meshLayers(gatherNeighbourhood(voxels, chunk), isGlass, NO_SHADING);
    for (const { positions, surfaces, indices } of [solid, glass]) {
      for (let quad = 0; quad < indices.length / 6; quad++) {
        const part = byVoxel.get(surfaces[quad * 16]) ?? new Triangles(count);
        byVoxel.set(surfaces[quad * 16], part);
        const vertices = [0, 3, 6, 9].map((offset) => {
          const at = quad * 12 + offset;
          return part.addVertex(x + positions[at], y + positions[at + 1], z + positions[at + 2]);
        });
        for (const at of [quad * 6, quad * 6 + 3]) {
          part.addTriangle(
            vertices[indices[at] & 3],
            vertices[indices[at + 1] & 3],
            vertices[indices[at + 2] & 3],
          );
        }
      }
    }
  }
  return byVoxel;
}
