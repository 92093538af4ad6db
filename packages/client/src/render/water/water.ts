import type { World } from '@spillway/shared/world/world';
import { BufferAttribute, BufferGeometry, type Material, Mesh } from 'three/webgpu';
import { hashFirmGround } from '../sand/sand-geometry';
import type { SceneNodes } from '../scene-nodes';
import { PatchMeshes } from './patch-meshes';
import { createRipples } from './ripples';
import { buildWaterQuads } from './water-geometry';
import { createWaterMaterial } from './water-material';
import type { WaterPatch } from './water-patches';

/** The water on screen: a mesh for each wet patch in view. */
export class Water extends PatchMeshes {
  private readonly ripples = createRipples();
  readonly material: Material;

  constructor(world: World, patches: WaterPatch[], sceneNodes: SceneNodes) {
    super(world, patches);
    this.material = createWaterMaterial(sceneNodes, this.ripples);
  }

  override dispose(): void {
    super.dispose();
    this.material.dispose();
    this.ripples.dispose();
  }

  /** Quads depend on voxels only through roofs, so a tile with no roof near it keeps its quads whatever is dug. */
  protected dependsOn(_: WaterPatch, tiles: number[]): boolean {
    const { basins } = this.world;
    return tiles.some((tile) => basins.shape[basins.firstTile + tile] !== 0);
  }

  protected hashOf(patch: WaterPatch): number | undefined {
    return patch.stride === 1 ? hashFirmGround(this.world, patch) : undefined;
  }

  protected createMesh(patch: WaterPatch): Mesh {
    const { positions, basins, corners, indices } = buildWaterQuads(this.world.basins, patch);
    const geometry = new BufferGeometry()
      .setAttribute('position', new BufferAttribute(positions, 3))
      .setAttribute('basins', new BufferAttribute(basins, 4))
      .setAttribute('corner', new BufferAttribute(corners, 4, true))
      .setIndex(new BufferAttribute(indices, 1));
    return new Mesh(geometry, this.material);
  }
}
