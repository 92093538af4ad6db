import { clamp } from '@spillway/shared/vector';
import { MathUtils, type PerspectiveCamera, Quaternion, type Ray, Sphere, Vector3 } from 'three/webgpu';

const NORTH = new Vector3(0, 1, 0);
const MIN_DISTANCE = 2.5;
/** The furthest that the eye goes from its target. Names that end in RADII are in radii of the planet. */
const MAX_DISTANCE_RADII = 14;
/** Beyond this distance a drag turns the globe on its axis. Nearer, a drag pulls the ground along. */
const ORBIT_FROM_RADII = 1.1;
/** As the eye descends between these distances, it tilts from the ground below it toward the horizon. */
const TILT_RANGE_RADII = [0.15, 1.7] as const;
/** The tilt of an eye near the ground. Tilts are in radians from straight down. */
const GROUND_TILT = 1;
const MAX_TILT = 1.5;
/** How far the eye stays above the ground. This is small enough for a cave of four thin layers. */
const CLEARANCE = 0.3;

export interface PlanetShape {
  /** The radius of the initial sea level, in drawn space. */
  radius: number;
  /** The radius of the top of the world. */
  ceiling: number;
  /** Returns the radius of the floor of the air that a point is in, or that it would rise into. */
  floorUnder(point: Vector3): number;
}

/** Moves a camera round a planet. Its whole state is the camera's position and `up`, and the target. */
export class GlobeCamera {
  readonly target = new Vector3();
  /** A flying camera turns about itself, and not about the target. */
  flying = false;

  constructor(
    private readonly camera: PerspectiveCamera,
    private readonly planet: PlanetShape,
  ) {}

  get distance(): number {
    return this.camera.position.distanceTo(this.target);
  }

  private get forward(): Vector3 {
    return this.target.clone().sub(this.camera.position).normalize();
  }

  private get right(): Vector3 {
    return this.forward.cross(this.camera.up).normalize();
  }

  private get pivot(): Vector3 {
    return this.flying ? this.camera.position : this.target;
  }

  private get vertical(): Vector3 {
    return this.pivot.clone().normalize();
  }

  /** The angle of the view from straight down, in radians. */
  private get tilt(): number {
    const { vertical } = this;
    return Math.atan2(this.right.cross(this.forward).dot(vertical), -this.forward.dot(vertical));
  }

  /** Looks down on the point in direction `ray`, from far enough to see the whole planet, with north up. */
  showWholePlanet(ray: Vector3): void {
    const { camera, planet } = this;
    const halfView = Math.atan(Math.tan((camera.fov * Math.PI) / 360) * Math.min(0.76, 0.95 * camera.aspect));
    this.target.copy(ray).setLength(planet.radius);
    camera.position.copy(ray).setLength((1.08 * planet.radius) / Math.sin(halfView));
    camera.up.copy(Math.abs(ray.y) < 0.9999 ? NORTH : new Vector3(0, 0, -1));
  }

  /** Pans the view by distances that are measured on the ground. */
  slide(across: number, ahead: number): void {
    const { vertical, right } = this;
    const offset = vertical.clone().cross(right).multiplyScalar(ahead).addScaledVector(right, across);
    this.orbit(offset.divideScalar(this.pivot.length()));
    this.followGround((3 * Math.hypot(across, ahead)) / this.distance);
  }

  /** Turns the view, in radians: `heading` clockwise as seen from above, and `tilt` toward the horizon. */
  turn(heading: number, tilt: number): void {
    const { pivot } = this;
    const maxTilt = this.flying ? Math.PI - 0.1 : MAX_TILT;
    this.rotate(this.right, clamp(this.tilt + tilt, 0, Math.max(maxTilt, this.tilt)) - this.tilt, pivot);
    this.rotate(this.vertical, -heading, pivot);
  }

  /**
   * Multiplies the distance to the target. Zooming in heads for the ground along `toward`. Zooming out brings north
   * back to the top.
   */
  zoom(factor: number, toward?: Ray): void {
    const { planet, target, distance } = this;
    if (this.flying) return this.advance(this.forward.multiplyScalar(distance * (1 - factor)));
    const next = clamp(
      distance * factor,
      Math.min(MIN_DISTANCE, distance),
      MAX_DISTANCE_RADII * planet.radius,
    );
    const spot = toward?.intersectSphere(new Sphere(new Vector3(), target.length()), new Vector3());
    const [before, after] = [distance, next].map((each) => this.tiltAt(each));
    this.camera.position.copy(this.forward.multiplyScalar(-next).add(target));
    if (next < distance) {
      this.turn(0, after - before);
      const offset = spot?.clone().projectOnPlane(this.vertical);
      if (spot && offset) this.orbit(offset.setLength(spot.angleTo(target) * (1 - next / distance)));
    } else {
      const kept = before > 0 ? after / before : (distance / next) ** 4;
      const righted = next > ORBIT_FROM_RADII * planet.radius ? 1 - (distance / next) ** 4 : 0;
      this.turn(-this.heading() * righted, this.tilt * (kept - 1));
    }
    this.followGround(3 * Math.abs(Math.log(next / distance)));
  }

  /** Flies right, up and along the line of sight. */
  thrust(across: number, up: number, ahead: number): void {
    this.advance(
      this.forward
        .multiplyScalar(ahead)
        .addScaledVector(this.right, across)
        .addScaledVector(this.vertical, up),
    );
  }

  /** Looks at a spot from a distance, heading in the direction `facing`. */
  lookAtSpot(spot: Vector3, distance: number, facing = NORTH): void {
    const { camera, target } = this;
    target.copy(spot);
    camera.position.copy(spot).setLength(spot.length() + distance);
    camera.up.copy(facing).projectOnPlane(spot);
    if (camera.up.lengthSq() < 1e-9) camera.up.set(0, 0, -1);
    this.rotate(this.right, this.tiltAt(distance), target);
  }

  /** Levels the horizon, keeps the eye out of the ground, and aims the camera. Call this after every move. */
  constrain(): void {
    const { camera, planet, target } = this;
    const { position } = camera;
    const lift = position
      .clone()
      .setLength(Math.max(0, planet.floorUnder(position) + CLEARANCE - position.length()));
    position.add(lift);
    if (this.flying) {
      target.add(lift);
      // The distance to the target sets the speed, so flight is faster higher up.
      const reach = Math.max(8, position.length() - planet.radius);
      target.copy(this.forward.multiplyScalar(reach).add(position));
    }
    const { forward } = this;
    const level = forward.clone().cross(this.vertical);
    camera.up
      .copy(level.lengthSq() > 1e-3 ? level : this.right)
      .cross(forward)
      .normalize();
    camera.lookAt(target);
    camera.near = Math.max(0.1, 0.1 * (position.length() - planet.ceiling));
    camera.far = position.length() + 40 * planet.radius;
    camera.updateProjectionMatrix();
  }

  private tiltAt(distance: number): number {
    return GROUND_TILT * (1 - MathUtils.smoothstep(distance / this.planet.radius, ...TILT_RANGE_RADII));
  }

  /** Returns the compass heading, in radians clockwise from north. */
  private heading(): number {
    const { vertical, right } = this;
    const east = NORTH.clone().cross(vertical);
    return Math.atan2(-east.clone().cross(right).dot(vertical), east.dot(right));
  }

  /** Moves round the planet along a horizontal vector, whose length is the angle to cover. */
  private orbit(offset: Vector3): void {
    const { vertical } = this;
    if (this.flying || this.distance < ORBIT_FROM_RADII * this.planet.radius)
      return this.rotate(vertical.cross(offset), offset.length());
    const east = NORTH.clone().cross(vertical);
    const cosLatitude = east.length();
    if (cosLatitude < 1e-6) east.copy(this.right);
    east.normalize();
    const latitude = Math.asin(clamp(vertical.y, -1, 1));
    const northward = offset.dot(vertical.cross(east));
    this.rotate(east, latitude - clamp(latitude + northward, -1.57, 1.57));
    this.rotate(NORTH, offset.dot(east) / Math.max(cosLatitude, 0.4));
  }

  /** Moves by an offset, whose horizontal part follows the curve of the planet. */
  private advance(offset: Vector3): void {
    const { position } = this.camera;
    const radius = position.length();
    const rise = offset.dot(this.vertical);
    this.orbit(offset.projectOnPlane(position).divideScalar(radius));
    const [lowest, highest] = [this.planet.radius / 2, MAX_DISTANCE_RADII * this.planet.radius];
    this.shift(this.vertical.multiplyScalar(clamp(radius + rise, lowest, highest) - radius));
  }

  /**
   * Moves the target a fraction of the way to the ground's height. Only camera moves call this, so sculpting never
   * shifts the picture.
   */
  private followGround(share: number): void {
    if (this.flying) return;
    const gap =
      this.planet.floorUnder(this.vertical.multiplyScalar(this.planet.ceiling)) - this.target.length();
    this.shift(this.vertical.multiplyScalar(gap * Math.min(1, share)));
  }

  private shift(offset: Vector3): void {
    for (const point of [this.camera.position, this.target]) point.add(offset);
  }

  private rotate(axis: Vector3, angle: number, about = new Vector3()): void {
    if (angle === 0 || axis.lengthSq() === 0) return;
    const turn = new Quaternion().setFromAxisAngle(axis.clone().normalize(), angle);
    const centre = about.clone();
    for (const point of [this.camera.position, this.target])
      point.sub(centre).applyQuaternion(turn).add(centre);
    this.camera.up.applyQuaternion(turn);
  }
}
