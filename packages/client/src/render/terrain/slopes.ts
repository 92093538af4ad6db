import type { World } from '@spillway/shared/world/world';
import { cameraPosition, mix, positionWorld, smoothstep, texture, vec2, vec3 } from 'three/tsl';
import { DataTexture, LinearFilter, type Node, type PerspectiveCamera } from 'three/webgpu';
import type { FrameBudget } from '../frame-budget';
import { sharedUniform } from '../shared-uniform';
import { followFloors, writeSlopes } from './slope-field';
import type { GroundFragment } from './voxel-vertex';

/** Steps are lit as a slope where a voxel is under the first of these many pixels across, and as steps over the second. */
const [SMOOTH_PIXELS, CRISP_PIXELS] = [5.5, 18];
/** Even the furthest steps keep a little of their own light, so that the ground still looks made of voxels. */
const MAX_BLEND = 0.86;

/**
 * Lights distant steps as the slope that they stand for. The treads and risers of a hillside differ so much in their
 * light that, at a few pixels each, they would make stripes that shimmer.
 */
export class Slopes {
  /** How far the steps' light may be blended toward the slope's, from 0 to 1. */
  readonly strength = sharedUniform(MAX_BLEND);
  /** How many pixels a voxel covers at a distance of 1. */
  private readonly focalPixels = sharedUniform(1);
  private readonly texture: DataTexture;
  private readonly stale = new Set<number>();
  private readonly versions: Float64Array;
  /** Each column's floor, as it was when its tile last changed. */
  private readonly floors: Int32Array;

  constructor(private readonly world: World) {
    const { size, tileCount } = world.grid;
    this.texture = Object.assign(new DataTexture(new Uint8Array(4 * size[0] * size[2]), size[0], size[2]), {
      magFilter: LinearFilter,
      minFilter: LinearFilter,
      needsUpdate: true,
    });
    this.versions = new Float64Array(tileCount).fill(NaN);
    this.floors = new Int32Array(world.grid.columnCount).fill(-1);
    // The steps of a model are its shape.
    if (world.spec.origin.generator === 'model') this.strength.value = 0;
  }

  get settled(): boolean {
    return this.stale.size === 0;
  }

  /** Returns whether the picture has changed. */
  update(budget: FrameBudget): boolean {
    const { stale, versions } = this;
    const { voxels, basins, space } = this.world;
    voxels.versions.ofTile.forEach((version, tile) => {
      if (version !== versions[tile])
        for (const near of followFloors(basins, tile, this.floors)) stale.add(near);
      versions[tile] = version;
    });
    if (stale.size === 0) return false;
    budget.spend(this, () => {
      const [tile] = stale;
      writeSlopes(basins, tile, space.thickness, this.texture.image.data as Uint8Array);
      stale.delete(tile);
      return stale.size > 0;
    });
    this.texture.needsUpdate = true;
    return true;
  }

  lookFrom(camera: PerspectiveCamera, heightPixels: number): void {
    this.focalPixels.value = (camera.projectionMatrix.elements[5] * heightPixels) / 2;
  }

  /**
   * Blends a voxel's fragment, and its share of the sky's light, toward those of the slope. `toDrawn` turns a vector
   * from the cells' axes into drawn space.
   */
  blend(
    fragment: GroundFragment,
    open: Node<'float'>,
    toDrawn: (vector: Node<'vec3'>) => Node<'vec3'>,
  ): { fragment: GroundFragment; open: Node<'float'> } {
    const { grid, space } = this.world;
    const column = (grid.globe ? fragment.inside : positionWorld).xz;
    const texel = texture(this.texture, column.div(vec2(grid.size[0], grid.size[2])));
    const level = texel.xy.mul(255).sub(128).div(127);
    const upward = level.dot(level).oneMinus().max(0.01).sqrt();
    const pixels = this.focalPixels.div(positionWorld.distance(cameraPosition));
    // A face that is well under the top of its column is in a cave, under a bridge or on a cut. A steep slope has tall
    // risers, and a distant block has wide cells.
    const below = texel.z.mul(255).sub(fragment.height);
    const riser = level
      .length()
      .div(upward)
      .div(space.thickness)
      .mul(pixels.reciprocal().mul(2).max(1))
      .add(1);
    const share = smoothstep(CRISP_PIXELS, SMOOTH_PIXELS, pixels)
      .mul(smoothstep(2, 1, below.abs().div(riser)))
      .mul(texel.w.pow2())
      .mul(this.strength);
    const normal = toDrawn(vec3(level.x, upward, level.y));
    // The shadow is looked up clear of the steps, which would otherwise shade each other.
    const lift = toDrawn(vec3(0, below.mul(space.thickness), 0)).add(normal.mul(1.1));
    return {
      fragment: {
        ...fragment,
        normal: mix(fragment.normal, normal, share).normalize(),
        slope: { share, shadowLift: lift.mul(share) },
      },
      open: mix(open, upward.mul(0.3).add(0.68), share),
    };
  }

  dispose(): void {
    this.texture.dispose();
  }
}
