/** How finely each block of the ground is meshed, and how soon. */
import { clamp, type Vec3 } from '@spillway/shared/vector';
import { Frustum, Matrix4, type PerspectiveCamera, Sphere, Vector3 } from 'three/webgpu';
import { isBehindBall, pointsAround, type WorldShape } from '../bounds';
import type { Block } from '../meshing/blocks';
import type { DetailRequest } from '../meshing/mesh-queue';

/** A cell that stands for several columns is at most this many pixels wide. */
const CELL_PIXELS = 3;
const MAX_SCALE = 8;
/** A block becomes coarser only when it is this many times farther than it need be, so that it does not flicker. */
const HYSTERESIS = 1.2;
/** A world with at most this many columns is cheap enough to draw in full detail. */
const SMALL_WORLD = 6 * 128 * 128;
/** A block behind a planet counts as this many times farther, since it comes into view slowly and edge on. */
const FAR_SIDE = 4;
/** This is added to the rank of a block that is out of view. It is more than any distance. */
const UNSEEN = 1e6;

/** Chooses the scale of a block from the width of its nearest columns, in pixels, and its current scale. */
export function scaleFor(columnPixels: number, current: number): number {
  const widest = (pixels: number): number =>
    clamp(2 ** Math.floor(Math.log2(CELL_PIXELS / pixels)), 1, MAX_SCALE);
  return clamp(current, widest(columnPixels * HYSTERESIS), widest(columnPixels));
}

/** Returns a bounding sphere of the part of a block between two heights, in drawn space. */
export function sphereOf(
  world: WorldShape,
  { box: [from, to] }: Block,
  [low, high]: readonly number[],
): Sphere {
  return new Sphere().setFromPoints(
    pointsAround(world, [from[0], low, from[2]], [to[0] + 1, high, to[2] + 1]),
  );
}

/** Follows a camera, and chooses the level of detail and the priority of each block. */
export class TerrainDetail {
  private readonly spheres: Map<Block, Sphere>;
  private readonly frustum = new Frustum();
  private readonly projection = new Matrix4();
  private readonly eye = new Vector3();
  /** The height of the eye, in cells. */
  private eyeHeight = 0;
  /** The width of a column at a distance of 1, in pixels. */
  private focalPixels = 0;

  constructor(
    private readonly world: WorldShape,
    blocks: readonly Block[],
  ) {
    this.spheres = new Map(blocks.map((block) => [block, sphereOf(world, block, [0, world.grid.size[1]])]));
  }

  /** Follows the camera of a picture that is `pixels` high. Returns whether anything has changed. */
  lookFrom(camera: PerspectiveCamera, pixels: number): boolean {
    const projection = new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    const focalPixels = pixels / 2 / Math.tan((camera.fov * Math.PI) / 360);
    if (projection.equals(this.projection) && focalPixels === this.focalPixels) return false;
    this.focalPixels = focalPixels;
    this.frustum.setFromProjectionMatrix(this.projection.copy(projection), camera.coordinateSystem);
    this.eye.copy(camera.position);
    this.eyeHeight = this.world.space.fromDrawn(this.eye.toArray())[1];
    return true;
  }

  detailFor(block: Block, scale: number): DetailRequest {
    const { grid, space } = this.world;
    const [from, to] = block.box;
    // The nearest part of a block is about level with the eye.
    const middle: Vec3 = [
      (from[0] + to[0]) / 2,
      clamp(this.eyeHeight, 0, grid.size[1]),
      (from[2] + to[2]) / 2,
    ];
    const reach = Math.hypot(to[0] - from[0], to[2] - from[2]) / 2;
    const distance = Math.max(1, this.eye.distanceTo(new Vector3(...space.toDrawn(middle))) - reach);
    const sphere = this.spheres.get(block) as Sphere;
    const isHidden = space.radiusAt !== null && isBehindBall(sphere, space.radiusAt(0), this.eye);
    const columnPixels = this.focalPixels / distance / (isHidden ? FAR_SIDE : 1);
    return {
      scale: grid.columnCount > SMALL_WORLD ? scaleFor(columnPixels, scale) : 1,
      rank: distance + (this.frustum.intersectsSphere(sphere) && !isHidden ? 0 : UNSEEN),
    };
  }
}
