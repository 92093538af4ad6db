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

/** In flight the target stays this far ahead. It sets the pace of the wheel and of two fingers. */
const FLIGHT_REACH = 40;

/** The eye, and then the target, each to a hundredth of a voxel. */
export type Pose = number[];

/** Two cameras. One turns about the ground in the middle of the picture; the other looks straight down, north up. */
export class CameraRig {
  private readonly eye = new PerspectiveCamera(42, 1, 0.3, 8000);
  private readonly overhead = new OrthographicCamera(-1, 1, 1, -1, 1, 2 * MAP_HEIGHT);
  private readonly orbit: OrbitControls;
  private readonly pan: OrbitControls;
  /** Right, up and forward, from the keys that are held. */
  thrust: Vec3 = [0, 0, 0];
  /** In flight: the eye and its line of sight after the last change. */
  private flight: { eye: Vector3; sight: Vector3 } | null = null;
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
    this.orbit.addEventListener('change', () => this.holdEye());
    this.lendPrimary(false);
  }

  get camera(): PerspectiveCamera | OrthographicCamera {
    return this.pan.enabled ? this.overhead : this.eye;
  }

  get target(): Vector3 {
    return this.controls.target;
  }

  /** The target, in cells. */
  get focus(): Vec3 {
    return this.target.toArray();
  }

  /** The voxels that a pixel of the page spans, at the target. */
  get pixelSize(): number {
    const { eye, overhead, target } = this;
    const halfHeight = this.pan.enabled
      ? 1 / overhead.zoom
      : eye.position.distanceTo(target) * Math.tan((eye.fov * Math.PI) / 360);
    return (2 * halfHeight) / this.element.clientHeight;
  }

  get pose(): Pose {
    return [...this.eye.position, ...this.orbit.target].map((value) => Math.round(100 * value) / 100);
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

  /** Shows a whole world to both cameras, unless there is a pose to go back to. */
  frame([width, height, depth]: Vec3, pose?: Pose): void {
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
    if (pose) [eye.position, orbit.target].forEach((point, i) => point.fromArray(pose, 3 * i));
    this.flight &&= this.bearing();
    // A little to the south, which leaves room for the toolbar.
    pan.target.set(0.5 * width, 0, 0.56 * depth);
    overhead.position.copy(pan.target).setY(MAP_HEIGHT);
    overhead.zoom = 1.55 / Math.max(depth, width / eye.aspect);
    pan.minZoom = overhead.zoom / 2;
    overhead.updateProjectionMatrix();
    for (const controls of [orbit, pan]) controls.update();
  }

  /** Brings a spot to the middle of the picture, near enough to see what is done there. */
  visit(spot: Vector3): void {
    const offset = this.eye.position.clone().sub(this.orbit.target).clampLength(20, 70);
    this.orbit.target.copy(spot);
    this.eye.position.copy(spot).add(offset);
    this.pan.target.copy(spot).setY(0);
    this.overhead.position.copy(spot).setY(MAP_HEIGHT);
    this.flight &&= this.bearing();
  }

  fly(flying: boolean): void {
    this.flight = flying ? this.bearing() : null;
    this.orbit.maxPolarAngle = (flying ? 0.99 : 0.62) * Math.PI;
    this.orbit.rotateSpeed = flying ? 0.35 : 1;
    this.holdEye();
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
    orbit.enablePan = !this.riding;
    orbit.zoomToCursor = !this.riding && !this.flight;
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
    this.travel(Math.min(elapsedMs, 250) / 1000);
    controls.update();
    this.camera.updateMatrixWorld();
    const { moved } = this;
    this.moved = false;
    return moved;
  }

  /** On foot the keys move level with the ground. In flight, forward is where the eye looks. */
  private travel(seconds: number): void {
    const { camera, target, thrust } = this;
    if (thrust.every((part) => part === 0)) return;
    const right = new Vector3().setFromMatrixColumn(camera.matrixWorld, 0);
    const forward = this.flight && !this.pan.enabled ? this.flight.sight : new Vector3(right.z, 0, -right.x);
    const way = right.clone().multiplyScalar(thrust[0]).addScaledVector(forward, thrust[2]);
    if (!this.pan.enabled) way.y += thrust[1];
    way.setLength(seconds * Math.max(8, 0.9 * this.pixelSize * this.element.clientHeight));
    for (const point of [camera.position, target]) point.add(way);
    this.flight &&= this.bearing();
  }

  private bearing(): { eye: Vector3; sight: Vector3 } {
    return {
      eye: this.eye.position.clone(),
      sight: this.orbit.target.clone().sub(this.eye.position).normalize(),
    };
  }

  /** Makes flight of the orbit's own gestures: a turn pivots about the eye, and a zoom pushes the target ahead of it. */
  private holdEye(): void {
    if (!this.flight || this.riding) return;
    const { sight } = this.bearing();
    if (sight.distanceTo(this.flight.sight) > 1e-9) this.eye.position.copy(this.flight.eye);
    this.orbit.target.copy(this.eye.position).addScaledVector(sight, FLIGHT_REACH);
    this.flight = this.bearing();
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
    const hit = voxels && !this.riding && !this.flight ? pick(voxels, this.rayThrough(new Vector2())) : null;
    if (hit && hit.point.distanceTo(this.eye.position) > this.orbit.minDistance) this.target.copy(hit.point);
  }
}
