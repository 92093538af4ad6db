import { styleOf } from '@spillway/shared/meshing/greedy';
import type { Box as Bounds } from '@spillway/shared/vector';
import { materialOf, MATERIALS, type Palette } from '@spillway/shared/voxels/palette';
import type { VoxelSource } from '@spillway/shared/voxels/voxels';
import type { Space } from '@spillway/shared/world/space';
import {
  type BufferGeometry,
  DataTexture,
  Group,
  type Material,
  Mesh,
  type PerspectiveCamera,
  PlaneGeometry,
  SphereGeometry,
} from 'three/webgpu';
import type { Graphics } from '../graphics';
import { blocksOf } from '../meshing/blocks';
import { MeshQueue } from '../meshing/mesh-queue';
import { RemoteMesher } from '../meshing/remote-mesher';
import type { SceneNodes } from '../scene-nodes';
import { createBedMaterial } from './bed-material';
import { createCoreMaterial, createFloorMaterial, createVoxelMaterials } from './ground-material';
import { TerrainBlocks, type TerrainMaterials } from './terrain-blocks';
import { TerrainDetail } from './terrain-detail';

/** The voxels on screen, and the floor under them. */
export class Terrain {
  readonly group = new Group();
  private readonly blocks: TerrainBlocks;
  private readonly detail: TerrainDetail;
  private readonly mesher: RemoteMesher;
  private readonly queue: MeshQueue;
  private readonly palette = new DataTexture(new Uint8Array(256 * 4), 256, 1);
  private readonly isGlass = new Uint8Array(256);
  private readonly materials: TerrainMaterials;
  private readonly floor: Mesh<BufferGeometry, Material>;
  private entries: readonly number[] = [];
  private changed = false;

  constructor(
    private readonly voxels: VoxelSource & { palette: Palette },
    space: Space,
    private readonly sceneNodes: SceneNodes,
    graphics: Graphics,
  ) {
    const { grid } = voxels;
    this.mesher = new RemoteMesher(graphics.mode.mesher);
    const blocks = blocksOf(grid);
    this.detail = new TerrainDetail({ grid, space }, blocks);
    this.materials = {
      ...createVoxelMaterials(sceneNodes, this.palette),
      bed: createBedMaterial(sceneNodes, this.palette),
    };
    this.blocks = new TerrainBlocks(this.group, { grid, space }, this.materials);
    this.queue = new MeshQueue(
      voxels,
      blocks,
      (requests) => {
        this.followPalette();
        return this.mesher.meshAll(requests, this.isGlass, styleOf(grid).merging);
      },
      {
        show: (block, revision) => {
          if (this.blocks.revise(block, revision)) this.changed = true;
        },
        fail: (cause) => graphics.fail({ part: 'mesher', cause }),
      },
    );
    this.floor = createFloor(sceneNodes);
    this.floor.receiveShadow = true;
    // The floor is drawn last, when the ground has hidden most of it.
    this.floor.renderOrder = 1;
    this.group.add(this.floor);
    this.palette.needsUpdate = true;
  }

  get settled(): boolean {
    return this.queue.settled && !this.changed;
  }

  addStandIns(): void {
    this.blocks.addStandIns();
  }

  invalidate(within: Bounds): void {
    this.queue.invalidate(within);
  }

  /** Culls the blocks and chooses their detail, for a picture that is `pixels` high. */
  lookFrom(camera: PerspectiveCamera, pixels: number): void {
    this.blocks.lookFrom(camera.position);
    if (this.detail.lookFrom(camera, pixels))
      this.queue.review((block, scale) => this.detail.detailFor(block, scale));
  }

  /** Returns whether the picture has changed. */
  update(): boolean {
    this.followPalette();
    if (!this.changed) return false;
    this.sceneNodes.lighting.castersChanged();
    this.changed = false;
    return true;
  }

  dispose(): void {
    this.mesher.dispose();
    this.blocks.dispose();
    this.floor.geometry.dispose();
    const { solid, bed, glass } = this.materials;
    for (const part of [solid, bed, ...Object.values(glass), this.floor.material, this.palette])
      part.dispose();
  }

  /**
   * Uploads changes of the palette. A new colour is only a texel, but a change to or from glass means meshing
   * everything again.
   */
  private followPalette(): void {
    const { entries } = this.voxels.palette;
    entries.forEach((entry, i) => {
      if (entry === this.entries[i]) return;
      const isGlass = Number(materialOf(entry) === 'glass');
      if (i < this.entries.length && isGlass !== this.isGlass[i + 1])
        this.invalidate([[0, 0, 0], this.voxels.grid.size]);
      this.isGlass[i + 1] = isGlass;
      (this.palette.image.data as Uint8Array).set(
        [entry >> 16, entry >> 8, entry, MATERIALS.indexOf(materialOf(entry))],
        (i + 1) * 4,
      );
      this.palette.needsUpdate = this.changed = true;
    });
    this.entries = [...entries];
  }
}

/** Creates what lies under the lowest layer: a plane, or a planet's core. */
function createFloor(sceneNodes: SceneNodes): Mesh<BufferGeometry, Material> {
  const { globe, size } = sceneNodes;
  if (globe)
    return new Mesh(new SphereGeometry(globe.radiusAt(0), 96, 48), createCoreMaterial(sceneNodes, globe));
  const [width, , depth] = size;
  const plane = new PlaneGeometry(width, depth).rotateX(-Math.PI / 2).translate(width / 2, 0, depth / 2);
  return new Mesh(plane, createFloorMaterial(sceneNodes));
}
