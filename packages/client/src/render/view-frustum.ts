import { type Box3, type Camera, Frustum, Matrix4, Sphere, Vector3 } from 'three/webgpu';
import { isBehindBall } from './bounds';

/** What a camera sees, and how large. */
export class ViewFrustum {
  private readonly frustum = new Frustum();
  private readonly eye = new Vector3();
  private readonly scratch = { matrix: new Matrix4(), sphere: new Sphere() };
  /** The pixels that a voxel covers from one voxel away. */
  private focalPixels = 0;

  /** A planet's core hides what is behind it. A flat world has none. */
  constructor(private readonly coreRadius: number | null) {}

  follow(camera: Camera, heightPixels: number): void {
    const { projectionMatrix, matrixWorldInverse, coordinateSystem, position } = camera;
    const matrix = this.scratch.matrix.multiplyMatrices(projectionMatrix, matrixWorldInverse);
    this.frustum.setFromProjectionMatrix(matrix, coordinateSystem);
    this.eye.copy(position);
    this.focalPixels = (projectionMatrix.elements[5] * heightPixels) / 2;
  }

  /** The most pixels across that a voxel in the box covers; 0 if none of the box is in view. */
  voxelPixels(box: Box3): number {
    const { coreRadius, eye } = this;
    if (!this.frustum.intersectsBox(box)) return 0;
    if (coreRadius && isBehindBall(box.getBoundingSphere(this.scratch.sphere), coreRadius, eye)) return 0;
    return this.focalPixels / box.distanceToPoint(eye);
  }
}
