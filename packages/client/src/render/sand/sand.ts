import type { Task } from '@spillway/shared/task';
import type { World } from '@spillway/shared/world/world';
import { BufferAttribute, BufferGeometry, type Material, Mesh, type Texture } from 'three/webgpu';
import type { SceneNodes } from '../scene-nodes';
import { PatchMeshes } from '../water/patch-meshes';
import type { WaterPatch } from '../water/water-patches';
import { createNoise } from './noise';
import { buildSandMesh, hashFirmGround } from './sand-geometry';
import { createSandMaterial } from './sand-material';

/** Thin sand is blended over the ground, and before everything else that is blended. */
const RENDER_ORDER = -10;

/** The sand on screen: a mesh for each patch in view that has any. */
export class Sand extends PatchMeshes {
  /** This is made for the first mesh, so that a world with no sand does not pay for it. */
  private look: { noise: Texture; material: Material } | null = null;

  constructor(
    world: World,
    patches: WaterPatch[],
    private readonly sceneNodes: SceneNodes,
  ) {
    super(world, patches);
  }

  override dispose(): void {
    super.dispose();
    this.look?.material.dispose();
    this.look?.noise.dispose();
  }

  /** A coarse patch is a plain grid, whatever the ground is like. */
  protected dependsOn({ stride }: WaterPatch): boolean {
    return stride === 1;
  }

  /** A tile takes several milliseconds to mesh, and an edit marks nine of them. */
  protected hashOf(patch: WaterPatch): number {
    return hashFirmGround(this.world, patch);
  }

  protected *createGeometry(patch: WaterPatch): Task<BufferGeometry> {
    const { positions, basins, ring, traits, indices } = yield* buildSandMesh(this.world, patch);
    return new BufferGeometry()
      .setAttribute('position', new BufferAttribute(positions, 3))
      .setAttribute('basins', new BufferAttribute(basins, 4))
      .setAttribute('ring', new BufferAttribute(ring, 4))
      .setAttribute('traits', new BufferAttribute(traits, 4, true))
      .setIndex(new BufferAttribute(indices, 1));
  }

  protected createMesh(geometry: BufferGeometry): Mesh {
    if (!this.look) {
      const noise = createNoise();
      this.look = { noise, material: createSandMaterial(this.sceneNodes, noise) };
    }
    return Object.assign(new Mesh(geometry, this.look.material), {
      castShadow: true,
      renderOrder: RENDER_ORDER,
    });
  }
}
