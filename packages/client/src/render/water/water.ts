import type { Task } from '@spillway/shared/task';
import type { Vec3 } from '@spillway/shared/vector';
import type { World } from '@spillway/shared/world/world';
import { type BufferGeometry, type Material, Mesh } from 'three/webgpu';
import { hashFirmGround } from '../sand/sand-geometry';
import type { SceneNodes } from '../scene-nodes';
import { PatchMeshes } from './patch-meshes';
import { createRipples } from './ripples';
import { SortedGeometry } from './sorted-geometry';
import { buildWaterQuads } from './water-geometry';
import { createWaterMaterial } from './water-material';
import type { WaterPatch } from './water-patches';

/** Patches have render orders from 0, that of the sea beyond the rim, up to this. Dye comes next. */
const NEAREST_ORDER = 0.2;

/** The water on screen: a mesh for each wet patch in view. */
export class Water extends PatchMeshes {
  private readonly ripples = createRipples();
  readonly material: Material;

  constructor(world: World, patches: WaterPatch[], sceneNodes: SceneNodes) {
    super(world, patches);
    this.material = createWaterMaterial(sceneNodes, this.ripples);
  }

  /** Orders the patches and their triangles from back to front, for an eye that is in cells. */
  sortFor(eye: Vec3): void {
    for (const mesh of this.shownMeshes) {
      const distance = (mesh.geometry as SortedGeometry).sortFor(eye);
      // Cells do not measure distance across the edge of a planet's face, so there three.js orders the patches.
      if (!this.world.grid.globe) mesh.renderOrder = NEAREST_ORDER / (1 + distance);
    }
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

  protected *createGeometry(patch: WaterPatch): Task<BufferGeometry> {
    return new SortedGeometry(yield* buildWaterQuads(this.world.basins, patch), patch);
  }

  protected createMesh(geometry: BufferGeometry): Mesh {
    return new Mesh(geometry, this.material);
  }
}
