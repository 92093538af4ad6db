import { QUAD_TRIANGLES } from '@spillway/shared/meshing/quads';
import { BufferAttribute, BufferGeometry, type Material, Mesh } from 'three/webgpu';
import type { Revision } from '../meshing/vertex-layout';

const FEWEST_QUADS = 1 << 15;
/** In each of the two attributes. */
const QUAD_BYTES = 16;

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

function bytesOf({ buffer, byteOffset, byteLength }: Int32Array): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

/** One layer of a block. Once it has been drawn, its vertices are on the GPU alone. */
export class TerrainMesh extends Mesh<BufferGeometry, Material> {
  private readonly buffers: BufferAttribute[];

  /** From a revision that is whole. */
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
        // Only the ranges are read from it, so the rest need not be right.
        if (buffer.array.length === 0) buffer.array = new Uint8Array(4 * buffer.count);
        buffer.array.set(bytesOf(words), QUAD_BYTES * first);
        buffer.addUpdateRange(QUAD_BYTES * first, words.byteLength);
        buffer.needsUpdate = true;
      });
    }
    this.geometry.setDrawRange(0, 6 * used);
  }

  override onAfterRender(...[, , , , material]: Parameters<Mesh['onAfterRender']>): void {
    // A pass for shadows need not have uploaded both buffers.
    if (material !== this.material || this.buffers[0].array.length === 0) return;
    for (const buffer of this.buffers) {
      buffer.array = new Uint8Array();
      buffer.clearUpdateRanges();
    }
  }

  override dispose(): void {
    // The shared indices would go with it.
    this.geometry.setIndex(null).dispose();
    this.removeFromParent();
    // Until this, its material holds on to it.
    for (const child of this.children) child.dispose();
    super.dispose();
  }
}
