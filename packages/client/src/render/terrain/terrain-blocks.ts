import { type Group, type Material, Mesh, Sphere, type Vector3 } from 'three/webgpu';
import { isBehindBall, type WorldShape } from '../bounds';
import { BLOCK_LAYERS, type BlockLayer, type BlockRevision } from '../meshing/block-mesher';
import type { Block } from '../meshing/blocks';
import type { Revision } from '../meshing/vertex-layout';
import { standIns } from '../warm-up/stand-ins';
import { GLASS_ORDER } from './glass-materials';
import type { VoxelMaterials } from './ground-material';
import { sphereOf } from './terrain-detail';
import { TerrainMesh } from './terrain-mesh';

export interface TerrainMaterials extends VoxelMaterials {
  bed: Material;
}

/** Keeps a mesh in a group for each block that has a face to show, and others for its glass and its fine bed. */
export class TerrainBlocks {
  private readonly meshes = new Map<Block, Partial<Record<BlockLayer, TerrainMesh>>>();

  constructor(
    private readonly group: Group,
    private readonly world: WorldShape,
    private readonly materials: TerrainMaterials,
  ) {}

  /** Returns whether the picture may have changed. */
  revise(block: Block, revision: BlockRevision): boolean {
    const meshes = this.meshes.get(block) ?? {};
    this.meshes.set(block, meshes);
    let changed = false;
    for (const layer of BLOCK_LAYERS) {
      const { isWhole, writes, used } = revision[layer];
      let mesh = meshes[layer];
      changed ||= mesh ? writes.length > 0 : used > 0;
      if (isWhole) {
        mesh?.dispose();
        mesh = meshes[layer] = used > 0 ? this.create(block, layer, revision) : undefined;
      } else mesh?.revise(revision[layer]);
      if (!mesh) continue;
      mesh.geometry.boundingSphere = sphereOf(this.world, block, revision.heights);
      mesh.geometry.boundingSphere.center.sub(mesh.position);
    }
    return changed;
  }

  addStandIns(): void {
    const emptyQuad = { points: new Int32Array(4), surfaces: new Int32Array(4) };
    const revision: Revision = { isWhole: true, writes: [[0, emptyQuad]], used: 1 };
    this.group.add(standIns(...BLOCK_LAYERS.map((layer) => this.createLayer(layer, revision))));
  }

  /** Hides the blocks that are behind a planet's core. */
  lookFrom(eye: Vector3): void {
    const coreRadius = this.world.space.radiusAt?.(0);
    if (coreRadius === undefined) return;
    const drawn = new Sphere();
    for (const mesh of this.all()) {
      drawn.copy(mesh.geometry.boundingSphere as Sphere).translate(mesh.position);
      mesh.visible = !isBehindBall(drawn, coreRadius, eye);
    }
  }

  dispose(): void {
    for (const mesh of this.all()) mesh.dispose();
  }

  private all(): TerrainMesh[] {
    return this.group.children.filter((child) => child instanceof TerrainMesh);
  }

  private create(block: Block, layer: BlockLayer, revision: BlockRevision): TerrainMesh {
    const mesh = this.createLayer(layer, revision[layer]);
    mesh.position.set(...block.box[0]);
    this.group.add(mesh);
    return mesh;
  }

  private createLayer(layer: BlockLayer, revision: Revision): TerrainMesh {
    const mesh =
      layer === 'glass' ? this.createGlass(revision) : this.createOpaque(revision, this.materials[layer]);
    mesh.traverse((part) => (part.receiveShadow = true));
    return mesh;
  }

  private createOpaque(revision: Revision, material: Material): TerrainMesh {
    return Object.assign(new TerrainMesh(revision, material), { castShadow: true });
  }

  /** The meshes of the earlier passes are children of the last one, and draw the same vertices. */
  private createGlass(revision: Revision): TerrainMesh {
    const { glass } = this.materials;
    const mesh = new TerrainMesh(revision, glass.beforeSurface);
    mesh.renderOrder = GLASS_ORDER.beforeSurface;
    for (const pass of ['waterBehind', 'beyondSurface'] as const)
      mesh.add(Object.assign(new Mesh(mesh.geometry, glass[pass]), { renderOrder: GLASS_ORDER[pass] }));
    return mesh;
  }
}
