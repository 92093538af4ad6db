import { rayToward } from '@spillway/shared/angles';
import { clamp, type Vec3 } from '@spillway/shared/vector';
import { type PerspectiveCamera, type Ray, Vector2, Vector3 } from 'three/webgpu';
import { type PerspectiveControls, type Pose, poseOf } from './controls';
import { GlobeCamera, type PlanetShape } from './globe-camera';

const INITIAL_DIRECTION = new Vector3(...rayToward(22, 15));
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
  private readonly globeCamera: GlobeCamera;
  private readonly listening = new AbortController();
  private readonly pointers = new Map<number, Vector2>();
  private hasPrimary = false;
  private drag: 'orbit' | 'turn' | null = null;
  /**
   * The damped motion that is still to be applied: `orbit` in heights of the picture, `turn` in radians, and `zoom` as
   * a logarithm.
   */
  private readonly remaining = { orbit: new Vector2(), turn: new Vector2(), zoom: 0 };
  private zoomPointer = new Vector2();
  private flying = false;
  private lastState: number[] = [];

  constructor(
    private readonly camera: PerspectiveCamera,
    private readonly element: HTMLElement,
    private readonly planet: PlanetShape,
    private readonly picker: GlobePicker,
  ) {
    this.globeCamera = new GlobeCamera(camera, planet);
    this.globeCamera.showWholePlanet(INITIAL_DIRECTION);
    const { signal } = this.listening;
    element.addEventListener('pointerdown', (event) => this.press(event), { signal });
    element.addEventListener('wheel', (event) => this.scroll(event), { signal, passive: false });
    element.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
    addEventListener('pointermove', (event) => this.move(event), { signal });
    for (const type of ['pointerup', 'pointercancel'] as const)
      addEventListener(type, ({ pointerId }) => this.pointers.delete(pointerId), { signal });
  }

  get target(): Vector3 {
    return this.globeCamera.target;
  }

  get pose(): Pose {
    return poseOf(this.camera.position, this.target, this.camera.up);
  }

  lendPrimary(toCamera: boolean): void {
    this.hasPrimary = toCamera;
  }

  frame(pose?: Pose): void {
    const { camera, target } = this;
    this.globeCamera.showWholePlanet(target.clone().normalize());
    if (pose?.length === 9)
      [camera.position, target, camera.up].forEach((point, i) => point.fromArray(pose, 3 * i));
    this.stop();
  }

  visit(spot: Vector3): void {
    this.globeCamera.lookAtSpot(
      spot,
      clamp(this.globeCamera.distance, 20, Math.min(70, 1.4 * this.planet.radius)),
    );
    this.stop();
  }

  fly(flying: boolean): void {
    const { camera, globeCamera, planet } = this;
    const lands = this.flying && !flying;
    this.flying = globeCamera.flying = flying;
    if (!lands) return;
    const ground = this.picker.groundAhead();
    if (ground) this.target.copy(ground);
    else {
      const below = camera.position.clone().setLength(planet.floorUnder(camera.position));
      globeCamera.lookAtSpot(
        below,
        Math.max(8, below.distanceTo(camera.position)),
        camera.getWorldDirection(new Vector3()),
      );
    }
  }

  /** Outside flight, up and down zoom out and in. */
  travel([across, up, ahead]: Vec3): void {
    const { globeCamera } = this;
    if (globeCamera.flying) return globeCamera.thrust(across, up, ahead);
    const speed = Math.min(1, (1.5 * this.planet.radius) / globeCamera.distance);
    globeCamera.slide(speed * across, speed * ahead);
    if (up !== 0) globeCamera.zoom(Math.exp((1.6 * up) / Math.max(globeCamera.distance, 8)));
  }

  update(share: number): boolean {
    const { globeCamera, camera, remaining } = this;
    const [orbit, turn] = [remaining.orbit, remaining.turn].map((rest) => {
      const part = rest.clone().multiplyScalar(rest.length() < 1e-4 ? 1 : share);
      rest.sub(part);
      return part;
    });
    const zoom = remaining.zoom * (Math.abs(remaining.zoom) < 1e-4 ? 1 : share);
    remaining.zoom -= zoom;
    const span =
      2 * Math.tan((camera.fov * Math.PI) / 360) * Math.min(globeCamera.distance, 5 * this.planet.radius);
    if (orbit.lengthSq() > 0) globeCamera.slide(-orbit.x * span, orbit.y * span);
    if (turn.lengthSq() > 0) globeCamera.turn(turn.x, turn.y);
    if (zoom !== 0) globeCamera.zoom(Math.exp(zoom), this.picker.rayAt(this.zoomPointer));

    const state = (): number[] => [...camera.position, ...this.target, ...camera.up];
    if (state().every((value, i) => Math.abs(value - this.lastState[i]) < 1e-6)) return false;
    globeCamera.constrain();
    this.lastState = state();
    return true;
  }

  push(offset: Vector3, withTarget: boolean): void {
    this.camera.position.add(offset);
    if (withTarget || this.flying) this.target.add(offset);
    this.globeCamera.constrain();
  }

  dispose(): void {
    this.listening.abort();
  }

  private stop(): void {
    Object.assign(this.remaining, { orbit: new Vector2(), turn: new Vector2(), zoom: 0 });
    this.globeCamera.constrain();
  }

  private press(event: PointerEvent): void {
    if (!this.enabled) return;
    if (event.isPrimary) this.pointers.clear();
    this.pointers.set(event.pointerId, new Vector2(event.clientX, event.clientY));
    const turns = event.button === 1 || event.shiftKey || event.metaKey;
    if (event.button === 0 && !this.hasPrimary) this.drag = null;
    else this.drag = turns || this.flying ? 'turn' : 'orbit';
  }

  private move(event: PointerEvent): void {
    const { remaining, pointers } = this;
    const pointer = pointers.get(event.pointerId);
    if (!pointer || !this.enabled) return;
    const before = pointer.clone();
    pointer.set(event.clientX, event.clientY);
    const delta = pointer
      .clone()
      .sub(before)
      .divideScalar(pointers.size * this.element.clientHeight);
    const drag = pointers.size > 2 ? 'turn' : pointers.size > 1 ? 'orbit' : this.drag;
    if (drag === 'orbit') remaining.orbit.add(delta);
    if (drag === 'turn')
      remaining.turn.addScaledVector(delta.setY(-delta.y), this.globeCamera.flying ? 1.6 : 4);
    const other = pointers.size === 2 && [...pointers.values()].find((each) => each !== pointer);
    if (!other) return;
    const [from, to] = [before.sub(other), pointer.clone().sub(other)];
    remaining.zoom += Math.log(Math.max(1, from.length()) / Math.max(1, to.length()));
    remaining.turn.x -= Math.atan2(from.cross(to), from.dot(to));
    this.zoomPointer = other.clone().lerp(pointer, 0.5);
  }

  private scroll(event: WheelEvent): void {
    if (!this.enabled) return;
    event.preventDefault();
    const pixels = event.deltaY * WHEEL_UNITS[event.deltaMode];
    this.remaining.zoom += clamp(pixels * ZOOM_RATES[event.ctrlKey ? 'pinch' : 'wheel'], -1, 1);
    this.zoomPointer = new Vector2(event.clientX, event.clientY);
  }
}
