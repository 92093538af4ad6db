import type { VoxelSource } from '@spillway/shared/voxels/voxels';
import type { Charter } from '@spillway/shared/world/world';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { MOUSE, PerspectiveCamera, type Ray, Raycaster, TOUCH, Vector2, type Vector3 } from 'three/webgpu';
import { pick } from './pick';

/** The camera, which turns about the ground in the middle of the picture and zooms toward the pointer. */
export class CameraRig {
  readonly camera = new PerspectiveCamera(42, 1, 0.4, 8000);
  private readonly controls: OrbitControls;
  private moved = true;
  private lastMs = 0;

  constructor(
    private readonly element: HTMLElement,
    private readonly voxels: () => VoxelSource | undefined,
  ) {
    this.controls = Object.assign(new OrbitControls(this.camera, element), {
      enableDamping: true,
      zoomToCursor: true,
      zoomSpeed: 1.6,
      minDistance: 3,
      maxPolarAngle: 0.56 * Math.PI,
    });
    this.controls.addEventListener('start', () => this.anchor());
    this.controls.addEventListener('change', () => (this.moved = true));
    this.lendPrimary(false);
  }

  get target(): Vector3 {
    return this.controls.target;
  }

  /** Whether the left button and a single finger turn the camera, or are left to a tool. */
  lendPrimary(toCamera: boolean): void {
    this.controls.mouseButtons = {
      LEFT: toCamera ? MOUSE.ROTATE : null,
      MIDDLE: MOUSE.PAN,
      RIGHT: MOUSE.ROTATE,
    };
    this.controls.touches = { ONE: toCamera ? TOUCH.ROTATE : null, TWO: TOUCH.DOLLY_PAN };
  }

  /** Shows a whole world. */
  frame({ size: [width, height, depth] }: Charter): void {
    const { camera, controls } = this;
    const span = Math.max(width, depth, height);
    controls.cursor.set(width / 2, height / 2, depth / 2);
    controls.maxTargetRadius = span;
    controls.maxDistance = 4 * span;
    controls.target.set(0.5 * width, 0.14 * height, 0.58 * depth);
    camera.position
      .set(0.3, 0.58, 0.82)
      .multiplyScalar(span * Math.max(1.12, 1.6 / camera.aspect))
      .add(controls.target);
    controls.update();
  }

  setAspect(aspect: number): void {
    this.camera.aspect = aspect;
    this.camera.updateProjectionMatrix();
  }

  /** Through a point of the page. */
  rayAt({ x, y }: Vector2): Ray {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    return this.rayThrough(new Vector2((2 * (x - left)) / width - 1, 1 - (2 * (y - top)) / height));
  }

  /** Returns whether the camera has moved. */
  update(nowMs: number): boolean {
    // The glide takes the same time at any frame rate.
    this.controls.dampingFactor = 1 - Math.exp((this.lastMs - nowMs) / 45);
    this.lastMs = nowMs;
    this.controls.update();
    this.camera.updateMatrixWorld();
    const { moved } = this;
    this.moved = false;
    return moved;
  }

  private rayThrough(point: Vector2): Ray {
    const caster = new Raycaster();
    this.camera.updateMatrixWorld();
    caster.setFromCamera(point, this.camera);
    return caster.ray;
  }

  /** Slides the pivot along the line of sight to the ground, which changes nothing in the picture. */
  private anchor(): void {
    const voxels = this.voxels();
    const hit = voxels && pick(voxels, this.rayThrough(new Vector2()));
    if (hit && hit.point.distanceTo(this.camera.position) > this.controls.minDistance)
      this.target.copy(hit.point);
  }
}
