import { boundsOf, type Shape } from '@spillway/shared/edits/shapes';
import { materialColor, normalView, positionViewDirection, vec4 } from 'three/tsl';
import { BoxGeometry, type BufferGeometry, Mesh, MeshBasicNodeMaterial, SphereGeometry } from 'three/webgpu';

const BALL = new SphereGeometry(0.5, 32, 16);
const CUBE = new BoxGeometry();
const GLASS = vec4(
  materialColor.rgb,
  normalView.dot(positionViewDirection).abs().oneMinus().pow(2).mul(0.55).add(0.25),
);

/** A flat sphere is a disc. */
export type Outline = Shape & { flat?: boolean };

/** A see-through shape, denser toward its edge. */
export class Ghost extends Mesh<BufferGeometry, MeshBasicNodeMaterial> {
  constructor() {
    super(BALL, new MeshBasicNodeMaterial({ transparent: true, depthWrite: false, fragmentNode: GLASS }));
    this.renderOrder = 3;
    this.visible = false;
  }

  outline(shape: Outline | null, color: string): void {
    this.visible = shape !== null;
    if (!shape) return;
    const [low, high] = boundsOf(shape);
    this.geometry = 'sphere' in shape && shape.radius >= 1 ? BALL : CUBE;
    this.position.fromArray(low.map((value, axis) => (value + high[axis] + 1) / 2));
    // A little over size, so that it does not fight with the faces of the voxels.
    this.scale.fromArray(low.map((value, axis) => high[axis] - value + 1.06));
    if (shape.flat) this.scale.y = 2 + this.scale.x / 8;
    this.material.color.set(color);
  }
}
