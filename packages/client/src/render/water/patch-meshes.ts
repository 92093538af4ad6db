import { runToEnd, type Task } from '@spillway/shared/task';
import { NONE, TILE, TILE_COLUMNS, tileOf } from '@spillway/shared/world/grid';
import type { World } from '@spillway/shared/world/world';
import { type BufferGeometry, Group, type Mesh, Sphere } from 'three/webgpu';
import type { FrameBudget } from '../frame-budget';
import type { ViewFrustum } from '../view-frustum';
import { standIns } from '../warm-up/stand-ins';
import { choosePatches, type WaterPatch, withStandIns } from './water-patches';

/** How many hidden meshes are kept, in case the eye turns back. */
const MAX_SPARES = 64;

/** A layer whose heights are looked up as it is drawn, such as the water: a mesh for each patch in view that has any. */
export abstract class PatchMeshes {
  readonly group = new Group();
  /** This is false while patches wait to be built. */
  settled = true;
  /** The built patches. Those that were shown longest ago come first. */
  private readonly meshes = new Map<WaterPatch, { mesh: Mesh; version: number; hash: number | undefined }>();
  /**
   * Meshes whose patches were dropped, for the next ones to use. three.js keeps a mesh and its vertices until it is
   * disposed of, but disposing of a layer's last mesh would drop its compiled shader too.
   */
  private readonly unused: Mesh[] = [];
  private shown: WaterPatch[] = [];
  /** The built patches whose voxels have changed since. Those that have waited longest come first. */
  private readonly stale = new Set<WaterPatch>();
  /** Each tile's neighbourhood: the tile itself, and those that touch it. */
  private readonly around: number[][];
  private checkedVersion = -1;
  /** The patch that is half built. There is only one, because a layer's builders share their arrays. */
  private building: Task<void> | null = null;
  private isRenewalsTurn = true;
  private hasRenewed = false;

  constructor(
    protected readonly world: Pick<World, 'grid' | 'voxels' | 'basins'>,
    private readonly patches: WaterPatch[],
  ) {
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
  update(frustum: ViewFrustum, tiles: ReadonlySet<number>, budget: FrameBudget): boolean {
    const { meshes, shown: before } = this;
    this.hasRenewed = false;
    this.findStale();
    const wanted = choosePatches(this.patches, frustum, tiles);
    budget.spend(this, () => {
      this.building ??= this.buildNext(wanted);
      if (!this.building) return false;
      if (this.building.next().done) this.building = null;
      return true;
    });
    this.settled = !this.building && this.stale.size === 0 && wanted.every((patch) => meshes.has(patch));

    const shown = withStandIns(wanted, before, (patch) => meshes.has(patch));
    if (shown.length === before.length && shown.every((patch, i) => patch === before[i]))
      return this.hasRenewed;
    this.show(shown, new Set([...shown, ...wanted]));
    return true;
  }

  addStandIns(): void {
    // The code that builds a fine patch is several times slower when it first runs, so it too is run ahead.
    let [patch] = this.patches;
    while (patch.parts.length > 0) [patch] = patch.parts;
    const mesh = this.meshFor(patch, runToEnd(this.createGeometry(patch)));
    mesh.geometry.setDrawRange(0, 3);
    this.group.add(standIns(mesh));
  }

  dispose(): void {
    for (const patch of this.meshes.keys()) this.remove(patch);
  }

  protected get shownMeshes(): Mesh[] {
    return this.shown.flatMap((patch) => this.meshes.get(patch)?.mesh ?? []);
  }

  protected abstract createGeometry(patch: WaterPatch): Task<BufferGeometry>;

  protected abstract createMesh(geometry: BufferGeometry): Mesh;

  /** Whether a patch's mesh depends on the voxels of these tiles, which are one of its own and those round it. */
  protected abstract dependsOn(patch: WaterPatch, tiles: number[]): boolean;

  /** Hashes all that a patch's mesh is built from. An edit nearby that leaves the hash keeps the mesh, if it has one. */
  protected abstract hashOf(patch: WaterPatch): number | undefined;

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

  private findStale(): void {
    const { latest } = this.world.voxels.versions;
    if (latest === this.checkedVersion) return;
    this.checkedVersion = latest;
    for (const [patch, { version }] of this.meshes)
      if (version !== this.versionOf(patch)) this.stale.add(patch);
  }

  /**
   * Starts on a stale patch or on the finest missing one, in turns. A stale mesh stays on screen meanwhile. It is wrong
   * only in the columns that have changed, and only for a few frames.
   */
  private buildNext(wanted: WaterPatch[]): Task<void> | null {
    const { meshes, stale } = this;
    for (const patch of stale) if (!meshes.get(patch)?.mesh.visible) this.remove(patch);
    const [renewal] = stale as Set<WaterPatch | undefined>;
    const missing = wanted
      .filter((patch) => !meshes.has(patch))
      .sort((a, b) => a.stride - b.stride)
      .at(0);
    this.isRenewalsTurn = !this.isRenewalsTurn;
    const patch = this.isRenewalsTurn ? (renewal ?? missing) : (missing ?? renewal);
    return patch ? this.build(patch) : null;
  }

  /** Returns the version of the voxels that a patch depends on. */
  private versionOf(patch: WaterPatch): number {
    const { voxels } = this.world;
    let version = -1;
    for (const tile of patch.tiles) {
      const around = this.around[tile];
      if (!this.dependsOn(patch, around)) continue;
      for (const each of around) version = Math.max(version, voxels.versions.ofTile[each]);
    }
    return version;
  }

  private remove(patch: WaterPatch): void {
    const mesh = this.meshes.get(patch)?.mesh;
    mesh?.removeFromParent().geometry.dispose();
    if (mesh) this.unused.push(mesh);
    this.meshes.delete(patch);
    this.stale.delete(patch);
  }

  private *build(patch: WaterPatch): Task<void> {
    const [version, hash] = [this.versionOf(patch), this.hashOf(patch)];
    const old = this.meshes.get(patch);
    if (old && hash !== undefined && hash === old.hash) {
      old.version = version;
      return void this.stale.delete(patch);
    }
    const geometry = yield* this.createGeometry(patch);
    // An edit that came meanwhile is in only some of the rows.
    const isMixed = this.versionOf(patch) !== version;
    this.remove(patch);
    const mesh = this.meshFor(patch, geometry);
    mesh.visible = this.shown.includes(patch);
    this.hasRenewed ||= mesh.visible;
    this.meshes.set(patch, { mesh, version, hash: isMixed ? undefined : hash });
    this.group.add(mesh);
    if (isMixed) this.stale.add(patch);
  }

  /** Returns a hidden mesh with a patch's geometry. */
  private meshFor(patch: WaterPatch, geometry: BufferGeometry): Mesh {
    // three.js sorts by the bounding sphere, to draw the furthest patch first.
    geometry.boundingSphere = patch.box.getBoundingSphere(new Sphere());
    return Object.assign(this.unused.pop() ?? this.createMesh(geometry), {
      geometry,
      visible: false,
      receiveShadow: true,
      frustumCulled: false,
      matrixAutoUpdate: false,
    });
  }
}
