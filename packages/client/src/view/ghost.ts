import { boundsOf, type Shape } from '@spillway/shared/edits/shapes';
import { fwidth, materialColor, normalView, positionViewDirection, smoothstep, uv, vec4 } from 'three/tsl';
import {
  BoxGeometry,
  type BufferGeometry,
  CylinderGeometry,
  DoubleSide,
  Mesh,
  MeshBasicNodeMaterial,
  SphereGeometry,
  Vector3,
} from 'three/webgpu';

const BALL = new SphereGeometry(0.5, 32, 16);
const CUBE = new BoxGeometry();
const DRUM = new CylinderGeometry(0.5, 0.5, 1, 32);
const UP = new Vector3(0, 1, 0);

const GLASS = vec4(
  materialColor.rgb,
  normalView.dot(positionViewDirection).abs().oneMinus().pow(2).mul(0.55).add(0.25),
);
const pixelsFromEdge = uv().min(uv().oneMinus()).div(fwidth(uv()));
const EDGES = vec4(
  materialColor.rgb,
  smoothstep(2, 1, pixelsFromEdge.x.min(pixelsFromEdge.y)).mul(0.88).add(0.06),
);

/** A flat sphere is a disc, and a hollow box shows little but its edges. */
export type Outline = Shape & { flat?: boolean; hollow?: boolean };

/** A see-through shape. */
export class Ghost extends Mesh<BufferGeometry, MeshBasicNodeMaterial> {
  private readonly glass = new MeshBasicNodeMaterial({
    transparent: true,
    depthWrite: false,
    fragmentNode: GLASS,
  });
  private readonly edges = new MeshBasicNodeMaterial({
    transparent: true,
    depthWrite: false,
    fragmentNode: EDGES,
    side: DoubleSide,
    forceSinglePass: true,
  });
  override renderOrder = 3;

  outline(shape: Outline, color: string | number): this {
    const [low, high] = boundsOf(shape);
    const isRound = 'radius' in shape && shape.radius >= 1;
    this.geometry = !isRound ? CUBE : 'sphere' in shape ? BALL : DRUM;
    this.material = shape.hollow ? this.edges : this.glass;
    this.material.color.set(color);
    this.position.fromArray(low.map((value, axis) => (value + high[axis] + 1) / 2));
    // A little over size, so that it does not fight with the faces of the voxels.
    this.scale.fromArray(low.map((value, axis) => high[axis] - value + 1.06));
    this.quaternion.identity();
    if (shape.flat) this.scale.y = 2 + this.scale.x / 8;
    if ('line' in shape) {
      const way = new Vector3(...shape.line[1]).sub(new Vector3(...shape.line[0]));
      this.scale.setScalar(2 * Math.floor(shape.radius) + 1.06).y += way.length();
      if (way.length() > 0) this.quaternion.setFromUnitVectors(UP, way.normalize());
    }
    return this;
  }

  discard(): void {
    this.glass.dispose();
    this.edges.dispose();
    this.removeFromParent();
  }
}
