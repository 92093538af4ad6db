/** Writes a world as binary glTF: meshes of its voxels and its sand, and a closed one of its water. A column is one unit wide. */
import { Document, type Material, WebIO } from '@gltf-transform/core';
import { KHRMaterialsIOR, KHRMaterialsTransmission, KHRMaterialsVolume } from '@gltf-transform/extensions';
import { LIMITS } from '../../limits';
import { Triangles } from '../../meshing/triangles';
import { meshWater } from '../../meshing/water-body';
import { formatCount, Refusal } from '../../refusal';
import type { Simulation } from '../../world/world';
import { meshCore, meshVoxels } from './ground';
import { sandMaterial, voxelMaterial, waterMaterial } from './materials';
import { meshSand } from './sand';

const CORE_COLOR = 0x4a403c;

export async function writeGlb(world: Simulation): Promise<Uint8Array> {
  const { globe, size } = world.grid;
  let triangles = 0;
  const count = (): void => {
    if (++triangles <= LIMITS.glbTriangles) return;
    throw new Refusal(
      `This world comes to over ${formatCount(LIMITS.glbTriangles)} triangles, which is the limit for glTF. ` +
        `Export it as ${globe ? '' : 'a .vox or '}a .spillway file instead.`,
    );
  };
  const byVoxel = meshVoxels(world, count);
  const core = meshCore(world, count);
  const byBinding = meshSand(world, count);
  const water = new Triangles(count);
  meshWater(world, water);
  if (triangles === 0)
    throw new Refusal('This world has no voxels and no water, so there is nothing to export.');

  const document = new Document();
  const buffer = document.createBuffer();
  const scene = document.createScene(world.spec.name);
  document.getRoot().setDefaultScene(scene);
  // The meshes have no normals, so a glTF viewer shades each triangle flat.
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
        .setTranslation(globe ? [0, 0, 0] : [-(size[0] >> 1), 0, -(size[2] >> 1)]),
    );
  };
  const { entries } = world.palette;
  if (byVoxel.size > 0)
    addObject(
      'Voxels',
      [...byVoxel].map(([voxel, part]) => [part, voxelMaterial(document, entries[voxel - 1])]),
    );
  if (byBinding.size > 0)
    addObject(
      'Sand',
      [...byBinding].map(([binding, part]) => [part, sandMaterial(document, binding)]),
    );
  if (core.indices.length > 0) addObject('Core', [[core, voxelMaterial(document, CORE_COLOR)]]);
  if (water.indices.length > 0) addObject('Water', [[water, waterMaterial(document)]]);
  // WebIO works in Node too, since it needs a browser only to read a URL.
  return new WebIO()
    .registerExtensions([KHRMaterialsIOR, KHRMaterialsTransmission, KHRMaterialsVolume])
    .writeBinary(document);
}
