import type { Vec3 } from '@spillway/shared/vector';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import {
  type Camera,
  MOUSE,
  type OrthographicCamera,
  type PerspectiveCamera,
  TOUCH,
  Vector3,
} from 'three/webgpu';
import { type CameraControls, type PerspectiveControls, type Pose, poseOf } from './controls';

/** The height of the map's camera, which is above the top of any world. */
export const MAP_HEIGHT = 400;

/** How far ahead the target stays during flight. This sets the speed of the wheel and of a pinch. */
const FLIGHT_TARGET_DISTANCE = 40;

/** Adapts three.js's `OrbitControls` to a camera over level ground. */
abstract class OrbitBasedControls<Eye extends Camera> implements CameraControls {
  protected readonly controls: OrbitControls;
  private readonly listening = new AbortController();
  private moved = true;
  private hasPrimary = false;
  private isCtrlDrag = false;

  constructor(
    protected readonly eye: Eye,
    element: HTMLElement,
    protected readonly size: Vec3,
    private readonly drag: readonly [MOUSE, TOUCH],
  ) {
    this.controls = Object.assign(new OrbitControls(eye, element), {
      enableDamping: true,
      zoomToCursor: true,
      zoomSpeed: 1.6,
      maxTargetRadius: Math.max(...size),
    });
    this.controls.cursor.set(size[0] / 2, 0, size[2] / 2);
    this.controls.addEventListener('change', () => (this.moved = true));
    const notePress = ({ ctrlKey, shiftKey }: PointerEvent): void => {
      this.isCtrlDrag = ctrlKey && !shiftKey;
      this.assignButtons();
    };
    element.addEventListener('pointerdown', notePress, { capture: true, signal: this.listening.signal });
  }

  get target(): Vector3 {
    return this.controls.target;
  }

  get enabled(): boolean {
    return this.controls.enabled;
  }

  set enabled(enabled: boolean) {
    this.controls.enabled = enabled;
  }

  lendPrimary(toCamera: boolean): void {
    this.hasPrimary = toCamera;
    this.assignButtons();
  }

  abstract frame(pose?: Pose): void;
  abstract visit(spot: Vector3): void;
  abstract travel(offset: Vec3): void;

  update(share: number): boolean {
    this.controls.dampingFactor = share;
    this.controls.update();
    const { moved } = this;
    this.moved = false;
    return moved;
  }

  dispose(): void {
    this.listening.abort();
    this.controls.dispose();
  }

  private assignButtons(): void {
    const [plain, touch] = this.drag;
    // A drag with Ctrl counts as a right-drag. OrbitControls swaps rotating and panning under Ctrl, so it is given the
    // opposite action.
    const swapped = plain === MOUSE.PAN ? MOUSE.ROTATE : MOUSE.PAN;
    const mouse = this.isCtrlDrag ? swapped : plain;
    this.controls.mouseButtons = { LEFT: this.hasPrimary ? mouse : null, MIDDLE: MOUSE.PAN, RIGHT: mouse };
    this.controls.touches = { ONE: this.hasPrimary ? touch : null, TWO: TOUCH.DOLLY_PAN };
  }

  /** Moves the camera and its target together. Forward is level with the ground, unless `forward` is given. */
  protected shift([across, up, ahead]: Vec3, forward?: Vector3): void {
    const right = new Vector3().setFromMatrixColumn(this.eye.matrixWorld, 0);
    const offset = new Vector3(0, up, 0)
      .addScaledVector(right, across)
      .addScaledVector(forward ?? new Vector3(right.z, 0, -right.x), ahead);
    for (const point of [this.eye.position, this.target]) point.add(offset);
  }
}

/** Looks straight down, north up. */
export class MapViewControls extends OrbitBasedControls<OrthographicCamera> {
  constructor(eye: OrthographicCamera, element: HTMLElement, size: Vec3) {
    super(eye, element, size, [MOUSE.PAN, TOUCH.PAN]);
    Object.assign(this.controls, { enableRotate: false, maxZoom: 1 / 8 });
  }

  frame(): void {
    const { eye, controls } = this;
    const [width, , depth] = this.size;
    // The view is centred a little to the south, which leaves room for the toolbar.
    this.visit(new Vector3(0.5 * width, 0, 0.56 * depth));
    eye.zoom = 1.55 / Math.max(depth, width / eye.right);
    controls.minZoom = eye.zoom / 2;
    eye.updateProjectionMatrix();
    controls.update();
  }

  visit(spot: Vector3): void {
    this.target.copy(spot).setY(0);
    this.eye.position.copy(spot).setY(MAP_HEIGHT);
  }

  travel([across, , ahead]: Vec3): void {
    this.shift([across, 0, ahead]);
  }
}

/** Orbits the point of the ground that is in the middle of the picture. */
export class FlatWorldControls extends OrbitBasedControls<PerspectiveCamera> implements PerspectiveControls {
  /** The eye's position and direction after the last change, or null when it is not flying. */
  private flight: { eye: Vector3; direction: Vector3 } | null = null;

  /** `groundAhead` returns the point of the ground that is in the middle of the picture. */
  constructor(
    eye: PerspectiveCamera,
    element: HTMLElement,
    size: Vec3,
    private readonly groundAhead: () => Vector3 | undefined,
  ) {
    super(eye, element, size, [MOUSE.ROTATE, TOUCH.ROTATE]);
    Object.assign(this.controls, { minDistance: 3, maxDistance: 4 * Math.max(...size) });
    this.controls.addEventListener('start', () => this.movePivotToGround());
    this.controls.addEventListener('change', () => this.holdEye());
  }

  get pose(): Pose {
    return poseOf(this.eye.position, this.target);
  }

  frame(pose?: Pose): void {
    const { eye, target } = this;
    const [width, height, depth] = this.size;
    target.set(0.5 * width, 0.14 * height, 0.58 * depth);
    eye.position
      .set(0.3, 0.58, 0.82)
      .multiplyScalar(Math.max(...this.size) * Math.max(1.12, 1.6 / eye.aspect))
      .add(target);
    if (pose) [eye.position, target].forEach((point, i) => point.fromArray(pose, 3 * i));
    this.flight &&= this.flightState();
    this.controls.update();
  }

  visit(spot: Vector3): void {
    const offset = this.eye.position.clone().sub(this.target).clampLength(20, 70);
    this.target.copy(spot);
    this.eye.position.copy(spot).add(offset);
    this.flight &&= this.flightState();
  }

  fly(flying: boolean): void {
    this.flight = flying ? this.flightState() : null;
    this.controls.maxPolarAngle = (flying ? 0.99 : 0.62) * Math.PI;
    this.controls.rotateSpeed = flying ? 0.35 : 1;
    this.controls.zoomToCursor = !flying;
    this.holdEye();
  }

  /** Moves level with the ground, except in flight, when forward is where the eye looks. */
  travel(offset: Vec3): void {
    this.shift(offset, this.flight?.direction);
    this.flight &&= this.flightState();
  }

  push(offset: Vector3, withTarget: boolean): void {
    this.eye.position.add(offset);
    if (withTarget || this.flight) this.target.add(offset);
    this.flight &&= this.flightState();
    this.eye.lookAt(this.target);
  }

  private flightState(): { eye: Vector3; direction: Vector3 } {
    return {
      eye: this.eye.position.clone(),
      direction: this.target.clone().sub(this.eye.position).normalize(),
    };
  }

  /**
   * Turns orbit gestures into flight: a rotation pivots about the eye, and a zoom pushes the target ahead of the eye.
   */
  private holdEye(): void {
    if (!this.flight) return;
    const { direction } = this.flightState();
    if (direction.distanceTo(this.flight.direction) > 1e-9) this.eye.position.copy(this.flight.eye);
    this.target.copy(this.eye.position).addScaledVector(direction, FLIGHT_TARGET_DISTANCE);
    this.flight = this.flightState();
  }

  /** Slides the pivot along the line of sight to the ground, which changes nothing in the picture. */
  private movePivotToGround(): void {
    const ground = this.flight ? undefined : this.groundAhead();
    if (ground && ground.distanceTo(this.eye.position) > this.controls.minDistance) this.target.copy(ground);
  }
}
