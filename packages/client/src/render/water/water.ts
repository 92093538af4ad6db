import { NONE, TILE, TILE_COLUMNS, tileOf } from '@spillway/shared/world/grid';
import type { World } from '@spillway/shared/world/world';
import { BufferAttribute, BufferGeometry, Group, type Material, Mesh, Sphere } from 'three/webgpu';
import type { Engine } from '../../engine/engine';
import type { SceneNodes } from '../scene-nodes';
import type { ViewFrustum } from '../view-frustum';
import { createRipples } from './ripples';
import { buildWaterQuads } from './water-geometry';
import { createWaterMaterial } from './water-material';
import { choosePatches, patchesOf, type WaterPatch, withStandIns } from './water-patches';

/** The time for building patches in one rendered frame. A patch takes under a millisecond, and the rest wait. */
const BUILD_BUDGET_MS = 8;
/** How many hidden meshes are kept, in case the eye turns back. */
const MAX_SPARES = 64;

/** The water on screen: a mesh for each wet patch in view. */
export class Water {
  readonly group = new Group();
  readonly patches: WaterPatch[];
  /** This is false while patches wait to be built. */
  settled = true;
  /** The built patches. Those that were shown longest ago come first. */
  private readonly meshes = new Map<WaterPatch, { mesh: Mesh; version: number }>();
  private shown: WaterPatch[] = [];
  private readonly ripples = createRipples();
  private readonly material: Material;
  /** Each tile's neighbourhood: the tile itself, and those that touch it. */
  private readonly around: number[][];
  private checkedVersion = -1;

  constructor(
    private readonly world: World<Engine>,
    sceneNodes: SceneNodes,
  ) {
    this.material = createWaterMaterial(sceneNodes, this.ripples);
    this.patches = patchesOf(world);
    const { grid } = world;
    this.around = Array.from({ length: grid.tileCount }, (_, tile) =>
      Array.from({ length: 9 }, (_, i) =>
        grid.columnFrom(tile * TILE_COLUMNS, TILE * ((i % 3) - 1), TILE * (Math.floor(i / 3) - 1)),
      )
        .filter((column) => column !== NONE)
        .map(tileOf),
    );
  }

  /** Returns whether the picture has changed. */
  update(frustum: ViewFrustum): boolean {
    const { meshes, shown: before } = this;
    const renewed = this.renewStale();
    const wanted = choosePatches(this.patches, frustum, this.world.water.wetTiles);
    const missing = wanted.filter((patch) => !meshes.has(patch)).sort((a, b) => a.stride - b.stride);
    const deadlineMs = performance.now() + BUILD_BUDGET_MS;
    for (const patch of missing) if (performance.now() < deadlineMs) this.build(patch);
    this.settled = missing.every((patch) => meshes.has(patch));

    const shown = withStandIns(wanted, before, (patch) => meshes.has(patch));
    if (shown.length === before.length && shown.every((patch, i) => patch === before[i])) return renewed;
    this.show(shown, new Set([...shown, ...wanted]));
    return true;
  }

  dispose(): void {
    for (const patch of this.meshes.keys()) this.remove(patch);
    this.material.dispose();
    this.ripples.dispose();
  }

  private show(shown: WaterPatch[], needed: Set<WaterPatch>): void {
    const { meshes } = this;
    for (const { mesh } of meshes.values()) mesh.visible = false;
    for (const patch of shown) {
      const built = meshes.get(patch);
      if (!built) continue;
      built.mesh.visible = true;
      meshes.delete(patch);
      meshes.set(patch, built);
    }
    const spares = [...meshes.keys()].filter((patch) => !needed.has(patch));
    for (const patch of spares.slice(0, -MAX_SPARES)) this.remove(patch);
    this.shown = shown;
  }

  /**
   * Rebuilds stale meshes, and returns whether there were any. This cannot wait, since a stale mesh would read slots
   * that have been given to other basins.
   */
  private renewStale(): boolean {
    const { latest } = this.world.voxels.versions;
    if (latest === this.checkedVersion) return false;
    this.checkedVersion = latest;
    const stale = [...this.meshes].filter(([patch, { version }]) => version !== this.versionOf(patch));
    for (const [patch, { mesh }] of stale) {
      this.remove(patch);
      if (mesh.visible) this.build(patch).visible = true;
    }
    return stale.length > 0;
  }

  /**
   * Returns the version of the voxels that a patch depends on. Quads depend on voxels only through roofs, so a tile
   * with no roof near it keeps its quads whatever is dug.
   */
  private versionOf({ tiles }: WaterPatch): number {
    const { voxels, basins } = this.world;
    let version = -1;
    for (const tile of tiles) {
      const around = this.around[tile];
      if (around.every((each) => basins.shape[basins.firstTile + each] === 0)) continue;
      for (const each of around) version = Math.max(version, voxels.versions.ofTile[each]);
    }
    return version;
  }

  private remove(patch: WaterPatch): void {
    this.meshes.get(patch)?.mesh.removeFromParent().geometry.dispose();
    this.meshes.delete(patch);
  }

  private build(patch: WaterPatch): Mesh {
    const { positions, basins, corners, indices } = buildWaterQuads(this.world.basins, patch);
    const geometry = new BufferGeometry()
      .setAttribute('position', new BufferAttribute(positions, 3))
      .setAttribute('basins', new BufferAttribute(basins, 4))
      .setAttribute('corner', new BufferAttribute(corners, 4, true))
      .setIndex(new BufferAttribute(indices, 1));
    // three.js sorts by the bounding sphere, to draw the furthest patch first.
    geometry.boundingSphere = patch.box.getBoundingSphere(new Sphere());
    const mesh = Object.assign(new Mesh(geometry, this.material), {
      visible: false,
      receiveShadow: true,
      frustumCulled: false,
      matrixAutoUpdate: false,
    });
    this.meshes.set(patch, { mesh, version: this.versionOf(patch) });
    this.group.add(mesh);
    return mesh;
  }
}
