import { rayToward } from '@spillway/shared/angles';
import { clamp, type Vec3 } from '@spillway/shared/vector';
import { type Object3D, type PerspectiveCamera, type Ray, Vector2, Vector3 } from 'three/webgpu';
import { type PerspectiveControls, type Pose, poseOf } from './controls';
import { type Ball, GlobeCamera } from './globe-camera';

const FIRST_SIGHT = new Vector3(...rayToward(22, 15));
/** The logarithm of the zoom, for each pixel of the wheel. A trackpad's pinch comes in far smaller steps. */
const ZOOM_RATES = { wheel: 0.0016, pinch: 0.012 };
/** The pixels in a unit of a wheel event, for each `deltaMode`: a pixel, a line and a page. */
const WHEEL_UNITS = [1, 16, 100];

/** The picking that the controls need from their owner. */
export interface GlobePicker {
  rayAt(pointer: Vector2): Ray;
  /** Returns the point of the ground that is in the middle of the picture. */
  groundAhead(): Vector3 | undefined;
}

/**
 * A drag orbits the globe. With Shift or the middle button it turns and tilts the view. Two fingers pinch, twist and
 * orbit, and three tilt.
 */
export class GlobeControls implements PerspectiveControls {
  enabled = true;
  private readonly eye: GlobeCamera;
  private readonly listening = new AbortController();
  private readonly pointers = new Map<number, Vector2>();
  private hasPrimary = false;
  private drag: 'roll' | 'turn' | null = null;
  /**
   * The damped motion that is still to be applied: `orbit` in heights of the picture, `turn` in radians, and `zoom` as
   * a logarithm.
   */
  private readonly left = { roll: new Vector2(), turn: new Vector2(), zoom: 0 };
  private zoomPointer = new Vector2();
  private flying = false;
  private riding = false;
  private shown: number[] = [];

  constructor(
    private readonly camera: PerspectiveCamera,
    private readonly element: HTMLElement,
    private readonly ball: Ball,
    private readonly sighting: GlobePicker,
  ) {
    this.eye = new GlobeCamera(camera, ball);
    this.eye.overlook(FIRST_SIGHT);
    const { signal } = this.listening;
    element.addEventListener('pointerdown', (event) => this.press(event), { signal });
    element.addEventListener('wheel', (event) => this.scroll(event), { signal, passive: false });
    element.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
    addEventListener('pointermove', (event) => this.move(event), { signal });
    for (const type of ['pointerup', 'pointercancel'] as const)
      addEventListener(type, ({ pointerId }) => this.pointers.delete(pointerId), { signal });
  }

  get target(): Vector3 {
    return this.eye.target;
  }

  get pose(): Pose {
    return poseOf(this.camera.position, this.target, this.camera.up);
  }

  lendPrimary(toCamera: boolean): void {
    this.hasPrimary = toCamera;
  }

  frame(pose?: Pose): void {
    const { camera, target } = this;
    this.eye.overlook(target.clone().normalize());
    if (pose?.length === 9)
      [camera.position, target, camera.up].forEach((point, i) => point.fromArray(pose, 3 * i));
    this.stop();
  }

  visit(spot: Vector3): void {
    this.eye.stand(spot, clamp(this.eye.distance, 20, Math.min(70, 1.4 * this.ball.radius)));
    this.stop();
  }

  fly(flying: boolean): void {
    const { camera, eye, ball } = this;
    const lands = this.flying && !flying;
    this.flying = eye.flying = flying;
    if (!lands) return;
    const ground = this.sighting.groundAhead();
    if (ground) this.target.copy(ground);
    else {
      const below = camera.position.clone().setLength(ball.floorUnder(camera.position));
      eye.stand(
        below,
        Math.max(8, below.distanceTo(camera.position)),
        camera.getWorldDirection(new Vector3()),
      );
    }
  }

  ride(boat?: Object3D): void {
    const { eye } = this;
    eye.flying = this.flying && !boat;
    if (boat) {
      const seat = boat.position.clone().setLength(boat.position.length() + boat.scale.y);
      if (this.riding) eye.carryTo(seat);
      else eye.stand(seat, 5 + 10 * boat.scale.y, boat.getWorldDirection(new Vector3()), 1);
    }
    this.riding = boat !== undefined;
  }

  /** Outside flight, up and down zoom out and in. */
  travel([across, up, ahead]: Vec3): void {
    const { eye } = this;
    if (eye.flying) return eye.thrust(across, up, ahead);
    const pace = Math.min(1, (1.5 * this.ball.radius) / eye.distance);
    if (!this.riding) eye.slide(pace * across, pace * ahead);
    if (up !== 0) eye.zoom(Math.exp((1.6 * up) / Math.max(eye.distance, 8)));
  }

  update(share: number): boolean {
    const { eye, camera, left } = this;
    const [roll, turn] = [left.roll, left.turn].map((rest) => {
      const part = rest.clone().multiplyScalar(rest.length() < 1e-4 ? 1 : share);
      rest.sub(part);
      return part;
    });
    const zoom = left.zoom * (Math.abs(left.zoom) < 1e-4 ? 1 : share);
    left.zoom -= zoom;
    const span = 2 * Math.tan((camera.fov * Math.PI) / 360) * Math.min(eye.distance, 5 * this.ball.radius);
    if (roll.lengthSq() > 0) eye.slide(-roll.x * span, roll.y * span);
    if (turn.lengthSq() > 0) eye.turn(turn.x, turn.y);
    if (zoom !== 0) eye.zoom(Math.exp(zoom), this.riding ? undefined : this.sighting.rayAt(this.zoomPointer));

    const state = (): number[] => [...camera.position, ...this.target, ...camera.up];
    if (state().every((value, i) => Math.abs(value - this.shown[i]) < 1e-6)) return false;
    eye.settle();
    this.shown = state();
    return true;
  }

  dispose(): void {
    this.listening.abort();
  }

  private stop(): void {
    Object.assign(this.left, { roll: new Vector2(), turn: new Vector2(), zoom: 0 });
    this.eye.settle();
  }

  private press(event: PointerEvent): void {
    if (!this.enabled) return;
    if (event.isPrimary) this.pointers.clear();
    this.pointers.set(event.pointerId, new Vector2(event.clientX, event.clientY));
    const turns = event.button === 1 || event.shiftKey || event.metaKey;
    if (event.button === 0 && !this.hasPrimary) this.drag = null;
    else this.drag = turns || this.flying || this.riding ? 'turn' : 'roll';
  }

  private move(event: PointerEvent): void {
    const { left, pointers } = this;
    const pointer = pointers.get(event.pointerId);
    if (!pointer || !this.enabled) return;
    const before = pointer.clone();
    pointer.set(event.clientX, event.clientY);
    const way = pointer
      .clone()
      .sub(before)
      .divideScalar(pointers.size * this.element.clientHeight);
    const drag = pointers.size > 2 ? 'turn' : pointers.size > 1 ? 'roll' : this.drag;
    if (drag === 'roll' && !this.riding) left.roll.add(way);
    if (drag === 'turn') left.turn.addScaledVector(way.setY(-way.y), this.eye.flying ? 1.6 : 4);
    const other = pointers.size === 2 && [...pointers.values()].find((each) => each !== pointer);
    if (!other) return;
    const [from, to] = [before.sub(other), pointer.clone().sub(other)];
    left.zoom += Math.log(Math.max(1, from.length()) / Math.max(1, to.length()));
    left.turn.x -= Math.atan2(from.cross(to), from.dot(to));
    this.zoomPointer = other.clone().lerp(pointer, 0.5);
  }

  private scroll(event: WheelEvent): void {
    if (!this.enabled) return;
    event.preventDefault();
    const pixels = event.deltaY * WHEEL_UNITS[event.deltaMode];
    this.left.zoom += clamp(pixels * ZOOM_RATES[event.ctrlKey ? 'pinch' : 'wheel'], -1, 1);
    this.zoomPointer = new Vector2(event.clientX, event.clientY);
  }
}
