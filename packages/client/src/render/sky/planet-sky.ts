import { cameraPosition, exp, mix, positionWorld, smoothstep, vec3 } from 'three/tsl';
import { Euler, MathUtils, Matrix3, Matrix4, type Node, Quaternion, Vector3 } from 'three/webgpu';
import { sharedUniform } from '../shared-uniform';
import type { Daylight } from './daylight';
import type { Sky } from './sky';
import type { SkyDome } from './sky-dome';
import { starsToward } from './stars';

const SPACE = vec3(0.0012, 0.002, 0.006);
const AIR = vec3(0.13, 0.36, 0.9);
const BEHIND_MAP = vec3(0.012, 0.02, 0.04);
/** The height over which the rim of air fades, in radii of the planet. */
const RIM = 0.035;
/** Day turns to space between these heights of the eye, in radii of the planet. */
const [DAY_BELOW, SPACE_ABOVE] = [0.25, 0.9];

/**
 * Space and a rim of air from orbit, and daylight from the ground. The sun is carried along with the eye, so
 * wherever a player goes it is the world's hour.
 */
export class PlanetSky implements Sky {
  readonly toSun;
  /** At first the eye is over +z, and the afternoon's sun is toward the top left of the picture. */
  readonly frame = new Quaternion().setFromEuler(new Euler(Math.PI / 2, -Math.PI / 2, 0));
  readonly centre = new Vector3();
  private readonly overhead = new Vector3(0, 0, 1);
  private readonly eye = {
    up: sharedUniform(this.overhead),
    toLocal: sharedUniform(new Matrix3()),
    radii: sharedUniform(3),
    day: sharedUniform(0),
    onMap: sharedUniform(0),
  };

  constructor(
    private readonly seaRadius: number,
    readonly radius: number,
    private readonly daylight: Daylight,
    private readonly dome: SkyDome,
  ) {
    this.toSun = daylight.toLight;
    this.invertFrame();
  }

  upAt(position: Node<'vec3'>): Node<'vec3'> {
    return position.normalize();
  }

  backdrop(direction: Node<'vec3'>): Node<'vec3'> {
    const { up, toLocal, radii, day, onMap } = this.eye;
    const rising = direction.dot(up);
    // This is the height of the lowest point on the line of sight, in radii above the sea. The air also fades inward,
    // for places where the sea has gone.
    const lowest = rising.min(0).pow2().oneMinus().max(0).sqrt().mul(radii).sub(1);
    const air = exp(lowest.div(-RIM).min(lowest.div(1.5 * RIM)));
    const night = mix(
      SPACE.add(starsToward(direction, 40)),
      mix(AIR.mul(this.daylight.tint), this.daylight.horizon, air.pow(3).mul(0.6)),
      air.mul(0.85),
    );
    const dip = radii.max(1).pow2().reciprocal().oneMinus().sqrt();
    const local = toLocal.mul(direction);
    const blue = this.dome.colorToward(
      direction,
      vec3(local.x, rising.add(dip).clamp(), local.z),
      toLocal.mul(this.toSun),
    );
    return mix(mix(night, blue, day.pow2()), BEHIND_MAP, onMap);
  }

  hazed(color: Node<'vec3'>): Node<'vec3'> {
    const toEye = cameraPosition.sub(positionWorld);
    const grazing = positionWorld.normalize().dot(toEye.normalize()).abs().min(1).oneMinus();
    const haze = grazing.pow(3).mul(smoothstep(0, 1.5 * this.seaRadius, toEye.length()));
    return mix(
      color,
      mix(AIR.mul(this.daylight.tint), this.daylight.horizon, this.eye.day.mul(0.6).add(0.25)),
      haze.mul(0.5),
    );
  }

  follow(eye: Vector3 | null): boolean {
    this.eye.onMap.value = Number(!eye);
    if (!eye) return false;
    const radii = (this.eye.radii.value = eye.length() / this.seaRadius);
    this.eye.day.value = 1 - MathUtils.smoothstep(radii - 1, DAY_BELOW, SPACE_ABOVE);
    const up = eye.clone().normalize();
    if (radii === 0 || up.distanceTo(this.overhead) < 1e-6) return false;
    // The sun follows by the shortest rotation, which unlike a compass bearing has no pole to spin at.
    this.frame.premultiply(new Quaternion().setFromUnitVectors(this.overhead, up)).normalize();
    this.invertFrame();
    this.overhead.copy(up);
    return true;
  }

  private invertFrame(): void {
    this.eye.toLocal.value.setFromMatrix4(new Matrix4().makeRotationFromQuaternion(this.frame)).transpose();
  }
}
