import { clamp, type Vec3 } from '@spillway/shared/vector';
import { BufferAttribute, BufferGeometry } from 'three/webgpu';
import { Vertex, VERTEX_KINDS, type WaterQuads } from './water-geometry';
import type { Extent } from './water-patches';

/** A fall lands within a quad of its pool, so it counts as this many columns nearer, and is drawn over that quad. */
const FALL_BIAS = 1;

/**
 * A patch of water whose triangles are drawn from back to front. Water writes no depth, which would hide dye, wakes and
 * the brush under it, so only this order keeps a far wave behind a near one.
 *
 * A line of sight gets further from the eye along both axes at each column that it enters. So the Manhattan distance
 * orders the columns exactly, whatever their heights, and the order lasts while the eye's nearest column does.
 */
export class SortedGeometry extends BufferGeometry {
  private readonly triangles: WaterQuads['indices'];
  private readonly centroids: Float32Array;
  private readonly ranks: Uint16Array;
  private sortedFor = [NaN, NaN];

  constructor(
    quads: WaterQuads,
    private readonly extent: Extent,
  ) {
    super();
    this.triangles = quads.indices.slice();
    this.centroids = centroidsOf(quads, extent);
    this.ranks = new Uint16Array(quads.indices.length / 3);
    this.setAttribute('position', new BufferAttribute(quads.positions, 3))
      .setAttribute('basins', new BufferAttribute(quads.basins, 4))
      .setAttribute('corner', new BufferAttribute(quads.corners, 4, true))
      .setIndex(new BufferAttribute(quads.indices, 1));
  }

  /** Orders the triangles for an eye, which is in cells. Returns its Manhattan distance from the patch. */
  sortFor([eyeX, , eyeZ]: Vec3): number {
    const { extent, sortedFor } = this;
    const x = clamp(Math.floor(eyeX) + 0.5, extent.x, extent.endX);
    const z = clamp(Math.floor(eyeZ) + 0.5, extent.z, extent.endZ);
    if (x !== sortedFor[0] || z !== sortedFor[1]) this.sortFrom(x, z);
    this.sortedFor = [x, z];
    return Math.abs(x - eyeX) + Math.abs(z - eyeZ);
  }

  /** This is a counting sort, by the distance of each triangle's centroid in thirds of a column. */
  private sortFrom(x: number, z: number): void {
    const { triangles, centroids, ranks, extent } = this;
    const furthest = 3 * (extent.endX - extent.x + extent.endZ - extent.z + 1);
    const [eyeX, eyeZ] = [3 * (x - extent.x), 3 * (z - extent.z)];
    const starts = new Uint32Array(furthest + 3 * FALL_BIAS + 2);
    for (let i = 0; i < ranks.length; i++) {
      const distance = Math.abs(centroids[3 * i] - eyeX) + Math.abs(centroids[3 * i + 1] - eyeZ);
      ranks[i] = furthest - ((distance + 0.5) | 0) + centroids[3 * i + 2];
      starts[ranks[i] + 1] += 3;
    }
    for (let rank = 1; rank < starts.length; rank++) starts[rank] += starts[rank - 1];
    const index = this.index as BufferAttribute;
    const sorted = index.array;
    for (let i = 0; i < ranks.length; i++) {
      const at = starts[ranks[i]];
      starts[ranks[i]] = at + 3;
      sorted[at] = triangles[3 * i];
      sorted[at + 1] = triangles[3 * i + 1];
      sorted[at + 2] = triangles[3 * i + 2];
    }
    index.needsUpdate = true;
  }
}

/** Returns three numbers for each triangle, in thirds of a column: its centroid's x and z in the patch, and its bias. */
function centroidsOf({ positions, corners, indices }: WaterQuads, { x, z }: Extent): Float32Array {
  const centroids = new Float32Array(indices.length);
  for (let i = 0; i < indices.length; i += 3) {
    const a = indices[i];
    const b = indices[i + 1];
    const c = indices[i + 2];
    centroids[i] = positions[3 * a] + positions[3 * b] + positions[3 * c] - 3 * x;
    centroids[i + 1] = positions[3 * a + 2] + positions[3 * b + 2] + positions[3 * c + 2] - 3 * z;
    centroids[i + 2] = corners[4 * a + 2] % VERTEX_KINDS === Vertex.FallLip ? 3 * FALL_BIAS : 0;
  }
  return centroids;
}
