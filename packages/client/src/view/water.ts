import { NONE, TILE, TILE_COLUMNS, tileOf } from '@spillway/shared/world/grid';
import type { World } from '@spillway/shared/world/world';
import { BufferAttribute, BufferGeometry, Group, type Material, Mesh } from 'three/webgpu';
import type { Engine } from '../engine/engine';
import { sphereAround } from './bounds';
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
  /** For each tile: itself, and those that touch it. */
  private readonly around: number[][];

  constructor(
    private readonly world: World<Engine>,
    scenery: Scenery,
  ) {
    this.material = createWaterMaterial(scenery, this.ripples);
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
    const { voxels, basins } = this.world;
    const around = this.around[tile];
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
    const first = tile * TILE_COLUMNS;
    geometry.boundingSphere = sphereAround(this.world, [grid.xOf(first), 0, grid.zOf(first)], grid.size[1]);
    const mesh = new Mesh(geometry, this.material);
    mesh.receiveShadow = true;
    return mesh;
  }
}

const QUAD = [0, 1, 2, 0, 2, 3];
