/** A block's vertices as a mesh that lives on the GPU alone. */
import { QUAD_TRIANGLES, type Vertices } from '@spillway/shared/meshing/quads';
import { BufferAttribute, BufferGeometry, type Material, Mesh } from 'three/webgpu';

const FEWEST_QUADS = 1 << 15;

/** All meshes join their vertices alike, so they share their indices: one list for each power of two of quads. */
const indices = new Map<number, BufferAttribute>();

function indicesFor(quads: number): BufferAttribute {
  const room = Math.max(FEWEST_QUADS, 2 ** Math.ceil(Math.log2(quads)));
  let list = indices.get(room);
  if (!list) {
    const array = new Uint32Array(6 * room);
    for (let i = 0; i < array.length; i++) array[i] = 4 * Math.floor(i / 6) + QUAD_TRIANGLES[i % 6];
    indices.set(room, (list = new BufferAttribute(array, 1)));
  }
  return list;
}

export function createBlockMesh({ points, surfaces }: Vertices, material: Material): Mesh {
  const [position, surface] = [points, surfaces].map(
    ({ buffer, byteOffset, byteLength }) =>
      new BufferAttribute(new Uint8Array(buffer, byteOffset, byteLength), 4, true),
  );
  const quads = points.length / 4;
  const geometry = new BufferGeometry()
    .setAttribute('position', position)
    .setAttribute('surface', surface)
    .setIndex(indicesFor(quads));
  geometry.setDrawRange(0, 6 * quads);
  const mesh = new Mesh(geometry, material);
  // Once it is drawn, three needs only the type of the arrays. A pass for shadows may have left one of them behind.
  mesh.onAfterRender = (_renderer, _scene, _camera, _geometry, drawnWith) => {
    if (drawnWith === material) position.array = surface.array = new Uint8Array();
  };
  return mesh;
}

export function disposeBlockMesh(mesh: Mesh): void {
  // The shared indices would go with it.
  mesh.geometry.setIndex(null).dispose();
  // Or else its material would hold on to it.
  mesh.removeFromParent().dispose();
}
