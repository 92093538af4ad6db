import type { Box as Bounds } from '@spillway/shared/vector';
import { materialOf, MATERIALS, type Palette } from '@spillway/shared/voxels/palette';
import type { VoxelSource } from '@spillway/shared/voxels/voxels';
import { TILE } from '@spillway/shared/world/grid';
import type { Space } from '@spillway/shared/world/space';
import { wrap } from 'comlink';
import {
  BufferAttribute,
  BufferGeometry,
  DataTexture,
  Group,
  Mesh,
  PlaneGeometry,
  SphereGeometry,
  type Material,
} from 'three/webgpu';
import type { ChunkMesh } from '@spillway/shared/meshing/greedy';
import { MeshQueue } from '../meshing/mesh-queue';
import type { ChunkLayers, MesherWorker } from '../meshing/mesher.worker';
import { originOf } from '@spillway/shared/meshing/neighbourhood';
import { sphereAround } from './bounds';
import {
  createCoreMaterial,
  createFloorMaterial,
  createVoxelMaterials,
  type Scenery,
} from './ground-material';

/** The voxels on screen: a mesh for each chunk that has a face to show. */
export class Terrain {
  readonly group = new Group();
  private readonly worker = new Worker(new URL('../meshing/mesher.worker.ts', import.meta.url), {
    type: 'module',
  });
  private readonly queue: MeshQueue<ChunkLayers>;
  private readonly meshes = new Map<number, Mesh[]>();
  private readonly palette = new DataTexture(new Uint8Array(256 * 4), 256, 1);
  private readonly isGlass = new Uint8Array(256);
  private readonly materials: Record<keyof ChunkLayers, Material>;
  private readonly floor: Mesh<BufferGeometry, Material>;
  private entries: readonly number[] = [];
  private changed = false;

  constructor(
    private readonly voxels: VoxelSource & { palette: Palette },
    private readonly space: Space,
    private readonly scenery: Scenery,
  ) {
    const mesher = wrap<MesherWorker>(this.worker);
    this.materials = createVoxelMaterials(scenery, this.palette);
    this.queue = new MeshQueue(
      voxels,
      (neighbourhoods) => {
        this.followPalette();
        return mesher(neighbourhoods, this.isGlass, scenery.globe ? 'upright' : 'all');
      },
      (chunk, layers) => this.replace(chunk, layers),
    );
    this.floor = createFloor(scenery);
    this.floor.receiveShadow = true;
    // Last, when the ground has hidden most of it.
    this.floor.renderOrder = 1;
    this.group.add(this.floor);
    this.palette.needsUpdate = true;
  }

  get settled(): boolean {
    return this.queue.settled && !this.changed;
  }

  invalidate(within: Bounds): void {
    this.queue.invalidate(within);
  }

  /** Returns whether the picture has changed. */
  update(): boolean {
    this.followPalette();
    if (!this.changed) return false;
    this.scenery.lighting.castersChanged();
    this.changed = false;
    return true;
  }

  dispose(): void {
    this.worker.terminate();
    for (const mesh of [...this.meshes.values(), this.floor].flat()) mesh.geometry.dispose();
    for (const part of [...Object.values(this.materials), this.floor.material, this.palette]) part.dispose();
  }

  /** A colour is only a texel. A change to or from glass also changes which faces there are, anywhere. */
  private followPalette(): void {
    const { entries } = this.voxels.palette;
    entries.forEach((entry, i) => {
      if (entry === this.entries[i]) return;
      const isGlass = Number(materialOf(entry) === 'glass');
      if (i < this.entries.length && isGlass !== this.isGlass[i + 1])
        this.invalidate([[0, 0, 0], this.voxels.grid.size]);
      this.isGlass[i + 1] = isGlass;
      (this.palette.image.data as Uint8Array).set(
        [entry >> 16, entry >> 8, entry, MATERIALS.indexOf(materialOf(entry))],
        (i + 1) * 4,
      );
      this.palette.needsUpdate = this.changed = true;
    });
    this.entries = [...entries];
  }

  private replace(chunk: number, layers: ChunkLayers | null): void {
    const old = this.meshes.get(chunk) ?? [];
    for (const mesh of old) mesh.removeFromParent().geometry.dispose();
    const meshes = (['solid', 'glass'] as const).flatMap((layer) =>
      layers?.[layer].indices.length ? [this.build(chunk, layer, layers[layer])] : [],
    );
    this.meshes.set(chunk, meshes);
    this.changed ||= old.length + meshes.length > 0;
  }

  private build(chunk: number, layer: keyof ChunkLayers, { positions, surfaces, indices }: ChunkMesh): Mesh {
    const geometry = new BufferGeometry()
      .setAttribute('position', new BufferAttribute(positions, 3))
      .setAttribute('surface', new BufferAttribute(surfaces, 4, true))
      .setIndex(new BufferAttribute(indices, 1));
    const { grid } = this.voxels;
    const origin = originOf(grid, chunk);
    const mesh = new Mesh(geometry, this.materials[layer]);
    mesh.position.set(...origin);
    geometry.boundingSphere = sphereAround({ grid, space: this.space }, origin, TILE);
    geometry.boundingSphere.center.sub(mesh.position);
    mesh.receiveShadow = true;
    mesh.castShadow = layer === 'solid';
    // Glass goes over the water, which is more often behind it than in front.
    mesh.renderOrder = layer === 'solid' ? 0 : 1;
    this.group.add(mesh);
    return mesh;
  }
}

/** What is under the lowest layer. */
function createFloor(scenery: Scenery): Mesh<BufferGeometry, Material> {
  const { globe, size } = scenery;
  if (globe)
    return new Mesh(new SphereGeometry(globe.radiusAt(0), 96, 48), createCoreMaterial(scenery, globe));
  const [width, , depth] = size;
  const plane = new PlaneGeometry(width, depth).rotateX(-Math.PI / 2).translate(width / 2, 0, depth / 2);
  return new Mesh(plane, createFloorMaterial(scenery));
}
