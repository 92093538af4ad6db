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

/** Building a patch takes under a millisecond. Those past this wait for the next frame. */
const BUILD_BUDGET_MS = 8;
/** Meshes that are kept out of sight, for when the eye turns back. */
const MOST_SPARES = 64;

/** The water on screen: a mesh for each wet patch in view. */
export class Water {
  readonly group = new Group();
  readonly patches: WaterPatch[];
  /** False while patches wait to be built. */
  settled = true;
  /** Those that were shown longest ago come first. */
  private readonly meshes = new Map<WaterPatch, { mesh: Mesh; version: number }>();
  private shown: WaterPatch[] = [];
  private readonly ripples = createRipples();
  private readonly material: Material;
  /** For each tile: itself, and those that touch it. */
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
    for (const patch of spares.slice(0, -MOST_SPARES)) this.remove(patch);
    this.shown = shown;
  }

  /** A stale mesh would read slots that have been given to other basins, so it does not wait. Returns whether any was. */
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

  /** Quads depend on voxels only through roofs. A tile with none near it has the same ones whatever is dug. */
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
    // By this three.js draws the furthest first.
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
