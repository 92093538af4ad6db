import { NONE, TILE, TILE_COLUMNS } from '@spillway/shared/world/grid';
import type { World } from '@spillway/shared/world/world';
import { BufferAttribute, BufferGeometry, Group, type Material, Mesh, Sphere, Vector3 } from 'three/webgpu';
import type { Engine } from '../engine/engine';
import type { Scenery } from './ground-material';
import { createRipples } from './ripples';
import { buildWaterQuads } from './water-geometry';
import { createWaterMaterial } from './water-material';

/** Building a tile takes about a millisecond. Those past this wait for the next frame. */
const BUILD_BUDGET_MS = 8;

/** The water on screen: a mesh for each wet tile. */
export class Water {
  readonly group = new Group();
  /** False while tiles wait to be built. */
  settled = true;
  private readonly tiles = new Map<number, { mesh: Mesh; version: number }>();
  private readonly ripples = createRipples();
  private readonly material: Material;

  constructor(
    private readonly world: World<Engine>,
    scenery: Scenery,
  ) {
    this.material = createWaterMaterial(scenery, this.ripples);
  }

  /** Returns whether the picture has changed. */
  update(): boolean {
    const { wetTiles } = this.world.water;
    const deadlineMs = performance.now() + BUILD_BUDGET_MS;
    let changed = false;
    this.settled = true;
    for (const tile of this.tiles.keys()) if (!wetTiles.has(tile)) this.remove(tile);
    for (const tile of wetTiles) {
      const version = this.versionAround(tile);
      const shown = this.tiles.get(tile);
      if (shown?.version === version) continue;
      // A stale mesh would read slots that have been given to other basins, so it does not wait.
      if (!shown && changed && performance.now() > deadlineMs) {
        this.settled = false;
        continue;
      }
      this.remove(tile);
      const mesh = this.build(tile);
      this.tiles.set(tile, { mesh, version });
      this.group.add(mesh);
      changed = true;
    }
    return changed;
  }

  dispose(): void {
    for (const tile of this.tiles.keys()) this.remove(tile);
    this.material.dispose();
    this.ripples.dispose();
  }

  /** Quads depend on voxels only through roofs. A tile with none has the same ones whatever is dug. */
  private versionAround(tile: number): number {
    const { grid, voxels, basins } = this.world;
    const row = [tile, grid.tileBeside(tile, 0), grid.tileBeside(tile, 2)].filter((each) => each !== NONE);
    const around = row
      .flatMap((each) => [each, grid.tileBeside(each, 1), grid.tileBeside(each, 3)])
      .filter((each) => each !== NONE);
    if (around.every((each) => basins.shape[basins.firstTile + each] === 0)) return -1;
    return Math.max(...around.map((each) => voxels.versions.ofTile[each]));
  }

  private remove(tile: number): void {
    this.tiles.get(tile)?.mesh.removeFromParent().geometry.dispose();
    this.tiles.delete(tile);
  }

  private build(tile: number): Mesh {
    const { grid, basins: slots } = this.world;
    const { positions, basins, corners } = buildWaterQuads(slots, tile);
    const indices = new Uint32Array((positions.length / 12) * 6).map(
      (_, i) => Math.floor(i / 6) * 4 + QUAD[i % 6],
    );
    const geometry = new BufferGeometry()
      .setAttribute('position', new BufferAttribute(new Float32Array(positions), 3))
      .setAttribute('basins', new BufferAttribute(new Float32Array(basins), 4))
      .setAttribute('corner', new BufferAttribute(new Uint8Array(corners), 4, true))
      .setIndex(new BufferAttribute(indices, 1));
    const half = new Vector3(TILE, grid.size[1], TILE).multiplyScalar(0.5);
    const origin = new Vector3(grid.xOf(tile * TILE_COLUMNS), 0, grid.zOf(tile * TILE_COLUMNS));
    geometry.boundingSphere = new Sphere(origin.add(half), half.length());
    const mesh = new Mesh(geometry, this.material);
    mesh.receiveShadow = true;
    return mesh;
  }
}

const QUAD = [0, 1, 2, 0, 2, 3];
