import type { Vec3 } from '@spillway/shared/vector';
import type { VoxelSource } from '@spillway/shared/voxels/voxels';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import {
  MOUSE,
  type Object3D,
  OrthographicCamera,
  PerspectiveCamera,
  type Ray,
  Raycaster,
  TOUCH,
  Vector2,
  Vector3,
} from 'three/webgpu';
import { pick } from './pick';

/** The map's eye is above any world. */
const MAP_HEIGHT = 400;

/** Two cameras. One turns about the ground in the middle of the picture; the other looks straight down, north up. */
export class CameraRig {
  private readonly eye = new PerspectiveCamera(42, 1, 0.3, 8000);
  private readonly overhead = new OrthographicCamera(-1, 1, 1, -1, 1, 2 * MAP_HEIGHT);
  private readonly orbit: OrbitControls;
  private readonly pan: OrbitControls;
  private riding = false;
  private moved = true;

  constructor(
    private readonly element: HTMLElement,
    private readonly voxels: () => VoxelSource | undefined,
  ) {
    this.overhead.up.set(0, 0, -1);
    const common = { enableDamping: true, zoomToCursor: true, zoomSpeed: 1.6 };
    this.orbit = Object.assign(new OrbitControls(this.eye, element), common, {
      minDistance: 3,
      maxPolarAngle: 0.62 * Math.PI,
    });
    this.pan = Object.assign(new OrbitControls(this.overhead, element), common, {
      enabled: false,
      enableRotate: false,
      maxZoom: 1 / 8,
    });
    this.orbit.addEventListener('start', () => this.anchor());
    for (const controls of [this.orbit, this.pan])
      controls.addEventListener('change', () => (this.moved = true));
    this.lendPrimary(false);
  }

  get camera(): PerspectiveCamera | OrthographicCamera {
    return this.pan.enabled ? this.overhead : this.eye;
  }

  get target(): Vector3 {
    return this.controls.target;
  }

  /** The voxels that a pixel of the page spans, at the target. */
  get pixelSize(): number {
    const { eye, overhead, target } = this;
    const halfHeight = this.pan.enabled
      ? 1 / overhead.zoom
      : eye.position.distanceTo(target) * Math.tan((eye.fov * Math.PI) / 360);
    return (2 * halfHeight) / this.element.clientHeight;
  }

  private get controls(): OrbitControls {
    return this.pan.enabled ? this.pan : this.orbit;
  }

  /** Whether the left button and a single finger move the camera, or are left to a tool. */
  lendPrimary(toCamera: boolean): void {
    for (const [controls, mouse, touch] of [
      [this.orbit, MOUSE.ROTATE, TOUCH.ROTATE],
      [this.pan, MOUSE.PAN, TOUCH.PAN],
    ] as const) {
      controls.mouseButtons = { LEFT: toCamera ? mouse : null, MIDDLE: MOUSE.PAN, RIGHT: mouse };
      controls.touches = { ONE: toCamera ? touch : null, TWO: TOUCH.DOLLY_PAN };
    }
  }

  /** Shows a whole world, to both cameras. */
  frame([width, height, depth]: Vec3): void {
    const { eye, overhead, orbit, pan } = this;
    const span = Math.max(width, depth, height);
    for (const controls of [orbit, pan]) {
      controls.cursor.set(width / 2, 0, depth / 2);
      controls.maxTargetRadius = span;
    }
    orbit.maxDistance = 4 * span;
    orbit.target.set(0.5 * width, 0.14 * height, 0.58 * depth);
    eye.position
      .set(0.3, 0.58, 0.82)
      .multiplyScalar(span * Math.max(1.12, 1.6 / eye.aspect))
      .add(orbit.target);
    // A little to the south, which leaves room for the toolbar.
    pan.target.set(0.5 * width, 0, 0.56 * depth);
    overhead.position.copy(pan.target).setY(MAP_HEIGHT);
    overhead.zoom = 1.55 / Math.max(depth, width / eye.aspect);
    pan.minZoom = overhead.zoom / 2;
    overhead.updateProjectionMatrix();
    for (const controls of [orbit, pan]) controls.update();
  }

  showMap(shown: boolean): void {
    [this.orbit.enabled, this.pan.enabled] = [!shown, shown];
    this.moved = true;
  }

  /** Call it for each frame: with a boat to keep it in the middle of the picture, and with nothing to stop. */
  ride(boat?: Object3D): void {
    const { eye, orbit } = this;
    if (boat) {
      const offset = eye.position.clone().sub(orbit.target);
      if (!this.riding) boat.getWorldDirection(offset).setY(0).setLength(-15).setY(9);
      orbit.target.copy(boat.position).y += 1.5;
      eye.position.copy(orbit.target).add(offset);
    }
    this.riding = boat !== undefined;
    orbit.enablePan = orbit.zoomToCursor = !this.riding;
  }

  setAspect(aspect: number): void {
    this.eye.aspect = aspect;
    [this.overhead.left, this.overhead.right] = [-aspect, aspect];
    for (const camera of [this.eye, this.overhead]) camera.updateProjectionMatrix();
  }

  /** Through a point of the page. */
  rayAt({ x, y }: Vector2): Ray {
    const { left, top, width, height } = this.element.getBoundingClientRect();
    return this.rayThrough(new Vector2((2 * (x - left)) / width - 1, 1 - (2 * (y - top)) / height));
  }

  /** Where a point is in the picture, as shares of its width and height; null if it is out of it. */
  locate(point: Vector3): { x: number; y: number } | null {
    const { x, y, z } = point.clone().project(this.camera);
    return Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) < 1 ? { x: (1 + x) / 2, y: (1 - y) / 2 } : null;
  }

  /** Returns whether the camera has moved. */
  update(elapsedMs: number): boolean {
    const { controls } = this;
    // The glide takes the same time at any frame rate.
    controls.dampingFactor = 1 - Math.exp(-elapsedMs / 45);
    controls.update();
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
    const hit = voxels && !this.riding ? pick(voxels, this.rayThrough(new Vector2())) : null;
    if (hit && hit.point.distanceTo(this.eye.position) > this.orbit.minDistance) this.target.copy(hit.point);
  }
}
