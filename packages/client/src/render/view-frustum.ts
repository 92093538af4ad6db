import { type Box3, type Camera, Frustum, Matrix4, Sphere, Vector3 } from 'three/webgpu';
import { isBehindBall } from './bounds';

/** Tells whether a camera sees a box, and how large the voxels in it appear. */
export class ViewFrustum {
  private readonly frustum = new Frustum();
  private readonly eye = new Vector3();
  private readonly scratch = { matrix: new Matrix4(), sphere: new Sphere() };
  /** The width of a voxel at a distance of 1, in pixels. */
  private focalPixels = 0;

  /** `coreRadius` is the radius of a planet's core, which hides what is behind it. It is null in a flat world. */
  constructor(private readonly coreRadius: number | null) {}

  follow(camera: Camera, heightPixels: number): void {
    const { projectionMatrix, matrixWorldInverse, coordinateSystem, position } = camera;
    const matrix = this.scratch.matrix.multiplyMatrices(projectionMatrix, matrixWorldInverse);
    this.frustum.setFromProjectionMatrix(matrix, coordinateSystem);
    this.eye.copy(position);
    this.focalPixels = (projectionMatrix.elements[5] * heightPixels) / 2;
  }

  /** Returns the greatest width of a voxel in the box, in pixels, or 0 if none of the box is in view. */
  voxelPixels(box: Box3): number {
    const { coreRadius, eye } = this;
    if (!this.frustum.intersectsBox(box)) return 0;
    if (coreRadius && isBehindBall(box.getBoundingSphere(this.scratch.sphere), coreRadius, eye)) return 0;
    return this.focalPixels / box.distanceToPoint(eye);
  }
}
