import type { Box as Bounds } from '@spillway/shared/vector';
import type { Palette } from '@spillway/shared/voxels/palette';
import type { VoxelSource } from '@spillway/shared/voxels/voxels';
import { TILE } from '@spillway/shared/world/grid';
import { wrap } from 'comlink';
import {
  BufferAttribute,
  BufferGeometry,
  DataTexture,
  Group,
  Mesh,
  PlaneGeometry,
  Sphere,
  Vector3,
  type Material,
} from 'three/webgpu';
import type { ChunkMesh } from '@spillway/shared/meshing/greedy';
import { MeshQueue } from '../meshing/mesh-queue';
import type { MesherWorker } from '../meshing/mesher.worker';
import { originOf } from '@spillway/shared/meshing/neighbourhood';
import { createFloorMaterial, createVoxelMaterial, type Scenery } from './ground-material';

const CHUNK_SPHERE = new Sphere(new Vector3().setScalar(TILE / 2), (TILE / 2) * Math.sqrt(3));

/** The voxels on screen: a mesh for each chunk that has a face to show. */
export class Terrain {
  readonly group = new Group();
  private readonly worker = new Worker(new URL('../meshing/mesher.worker.ts', import.meta.url), {
    type: 'module',
  });
  private readonly queue: MeshQueue;
  private readonly meshes = new Map<number, Mesh>();
  private readonly palette = new DataTexture(new Uint8Array(256 * 4), 256, 1);
  private readonly material: Material;
  private readonly floor: Mesh<PlaneGeometry, Material>;
  private changed = false;

  constructor(
    private readonly voxels: VoxelSource,
    private readonly currentPalette: () => Palette,
    private readonly scenery: Scenery,
  ) {
    const [width, , depth] = voxels.grid.size;
    this.material = createVoxelMaterial(scenery, this.palette);
    this.queue = new MeshQueue(voxels, wrap<MesherWorker>(this.worker), (chunk, mesh) =>
      this.replace(chunk, mesh),
    );
    const plane = new PlaneGeometry(width, depth).rotateX(-Math.PI / 2).translate(width / 2, 0, depth / 2);
    this.floor = new Mesh(plane, createFloorMaterial(scenery));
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
    if (!this.changed) return false;
    const texels = this.palette.image.data as Uint8Array;
    this.currentPalette().entries.forEach((rgb, i) =>
      texels.set([rgb >> 16, rgb >> 8, rgb, 255], (i + 1) * 4),
    );
    this.palette.needsUpdate = true;
    this.scenery.lighting.castersChanged();
    this.changed = false;
    return true;
  }

  dispose(): void {
    this.worker.terminate();
    for (const mesh of [...this.meshes.values(), this.floor]) mesh.geometry.dispose();
    for (const part of [this.material, this.floor.material, this.palette]) part.dispose();
  }

  private replace(chunk: number, data: ChunkMesh | null): void {
    const old = this.meshes.get(chunk);
    old?.removeFromParent().geometry.dispose();
    this.meshes.delete(chunk);
    this.changed ||= old !== undefined || data !== null;
    if (!data) return;

    const geometry = new BufferGeometry()
      .setAttribute('position', new BufferAttribute(data.positions, 3))
      .setAttribute('surface', new BufferAttribute(data.surfaces, 4, true))
      .setIndex(new BufferAttribute(data.indices, 1));
    geometry.boundingSphere = CHUNK_SPHERE;
    const mesh = new Mesh(geometry, this.material);
    mesh.position.set(...originOf(this.voxels.grid, chunk));
    mesh.castShadow = mesh.receiveShadow = true;
    this.meshes.set(chunk, mesh);
    this.group.add(mesh);
  }
}
