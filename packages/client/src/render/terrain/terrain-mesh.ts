import { QUAD_TRIANGLES } from '@spillway/shared/meshing/quads';
import { BufferAttribute, BufferGeometry, type Material, Mesh } from 'three/webgpu';
import type { Revision } from '../meshing/vertex-layout';

const MIN_QUADS = 1 << 15;
/** The size of a quad in each of the two vertex attributes. */
const QUAD_BYTES = 16;

/** All meshes have the same pattern of indices, so they share them: one buffer for each power of two of quads. */
const indices = new Map<number, BufferAttribute>();

function indicesFor(quads: number): BufferAttribute {
  const capacity = Math.max(MIN_QUADS, 2 ** Math.ceil(Math.log2(quads)));
  let list = indices.get(capacity);
  if (!list) {
    const array = new Uint32Array(6 * capacity);
    for (let i = 0; i < array.length; i++) array[i] = 4 * Math.floor(i / 6) + QUAD_TRIANGLES[i % 6];
    indices.set(capacity, (list = new BufferAttribute(array, 1)));
  }
  return list;
}

function bytesOf({ buffer, byteOffset, byteLength }: Int32Array): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

/** One layer of a block's faces. Once the mesh has been drawn, the vertices that it began with are kept only on the GPU. */
export class TerrainMesh extends Mesh<BufferGeometry, Material> {
  private readonly buffers: BufferAttribute[];
  private isUploaded = false;

  /** The revision must be a whole one. */
  constructor({ writes: [[, { points, surfaces }]], used }: Revision, material: Material) {
    super(new BufferGeometry(), material);
    this.buffers = [points, surfaces].map((words) => new BufferAttribute(bytesOf(words), 4, true));
    this.geometry
      .setAttribute('position', this.buffers[0])
      .setAttribute('surface', this.buffers[1])
      .setIndex(indicesFor(points.length / 4))
      .setDrawRange(0, 6 * used);
  }

  revise({ writes, used }: Revision): void {
    for (const [first, { points, surfaces }] of writes) {
      [points, surfaces].forEach((words, i) => {
        const buffer = this.buffers[i];
        // Only the update ranges are uploaded, so the rest of the array may be blank. The array is then kept, as a new
        // one of several megabytes for each edit would set off a full garbage collection several times a second.
        if (buffer.array.length === 0) buffer.array = new Uint8Array(4 * buffer.count);
        buffer.array.set(bytesOf(words), QUAD_BYTES * first);
        buffer.addUpdateRange(QUAD_BYTES * first, words.byteLength);
        buffer.needsUpdate = true;
      });
    }
    this.geometry.setDrawRange(0, 6 * used);
  }

  override onAfterRender(...[, , , , material]: Parameters<Mesh['onAfterRender']>): void {
    // A shadow pass may not have uploaded both buffers.
    if (material !== this.material || this.isUploaded) return;
    this.isUploaded = true;
    for (const buffer of this.buffers) {
      buffer.array = new Uint8Array();
      buffer.clearUpdateRanges();
    }
  }

  override dispose(): void {
    // Without this, the shared index buffer would be disposed of with the geometry.
    this.geometry.setIndex(null).dispose();
    this.removeFromParent();
    // A material keeps a reference to a mesh until the mesh is disposed of.
    for (const child of this.children) child.dispose();
    super.dispose();
  }
}
