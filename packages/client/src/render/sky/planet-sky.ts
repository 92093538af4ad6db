import { cameraPosition, exp, fwidth, mix, positionWorld, smoothstep, uniform, vec3 } from 'three/tsl';
import { MathUtils, type Node, Quaternion, Vector3 } from 'three/webgpu';
import type { Daylight } from './daylight';
import type { Sky } from './sky';

const SPACE = vec3(0.0012, 0.002, 0.006);
const AIR = vec3(0.13, 0.36, 0.9);
const BEHIND_MAP = vec3(0.012, 0.02, 0.04);
/** The height over which the rim of air fades, in radii of the planet. */
const RIM = 0.035;
/** Day turns to space between these heights of the eye, in radii of the planet. */
const [DAY_BELOW, SPACE_ABOVE] = [0.25, 0.9];
/** The sky is cut into cells that may each hold a star. There are this many in a radian. */
const STAR_CELLS = 46;

/**
 * Space and a rim of air from orbit, and daylight from the ground. The sun is carried along with the eye, so
 * wherever a player goes it is afternoon.
 */
export class PlanetSky implements Sky {
  readonly sun = new Vector3(-0.48, 0.4, 0.78).normalize();
  readonly toSun = uniform(this.sun);
  readonly centre = new Vector3();
  private readonly overhead = new Vector3(0, 0, 1);
  private readonly eye = {
    up: uniform(this.overhead),
    radii: uniform(3),
    day: uniform(0),
    onMap: uniform(0),
  };

  constructor(
    private readonly seaRadius: number,
    readonly radius: number,
    private readonly daylight: Daylight,
  ) {}

  upAt(position: Node<'vec3'>): Node<'vec3'> {
    return position.normalize();
  }

  backdrop(direction: Node<'vec3'>): Node<'vec3'> {
    const { up, radii, day, onMap } = this.eye;
    const rising = direction.dot(up);
    // This is the height of the lowest point on the line of sight, in radii above the sea. The air also fades inward,
    // for places where the sea has gone.
    const lowest = rising.min(0).pow2().oneMinus().max(0).sqrt().mul(radii).sub(1);
    const air = exp(lowest.div(-RIM).min(lowest.div(1.5 * RIM)));
    const night = mix(
      SPACE.add(starsToward(direction)),
      mix(AIR, this.daylight.horizon, air.pow(3).mul(0.6)),
      air.mul(0.85),
    );
    const dip = radii.max(1).pow2().reciprocal().oneMinus().sqrt();
    const blue = this.daylight.gradient(rising.add(dip).clamp());
    return mix(mix(night, blue, day.pow2()), BEHIND_MAP, onMap);
  }

  hazed(color: Node<'vec3'>): Node<'vec3'> {
    const toEye = cameraPosition.sub(positionWorld);
    const grazing = positionWorld.normalize().dot(toEye.normalize()).clamp().oneMinus();
    const haze = grazing.pow(3).mul(smoothstep(0, 1.5 * this.seaRadius, toEye.length()));
    return mix(color, mix(AIR, this.daylight.horizon, this.eye.day.mul(0.6).add(0.25)), haze.mul(0.5));
  }

  follow(eye: Vector3 | null): boolean {
    this.eye.onMap.value = Number(!eye);
    if (!eye) return false;
    const radii = (this.eye.radii.value = eye.length() / this.seaRadius);
    this.eye.day.value = 1 - MathUtils.smoothstep(radii - 1, DAY_BELOW, SPACE_ABOVE);
    const up = eye.clone().normalize();
    if (radii === 0 || up.distanceTo(this.overhead) < 1e-6) return false;
    // The sun follows by the shortest rotation, which unlike a compass bearing has no pole to spin at.
    this.sun.applyQuaternion(new Quaternion().setFromUnitVectors(this.overhead, up)).normalize();
    this.overhead.copy(up);
    return true;
  }
}

function starsToward(direction: Node<'vec3'>): Node<'float'> {
  const at = direction.mul(STAR_CELLS);
  const mixed = at
    .floor()
    .mul(vec3(0.1031, 0.103, 0.0973))
    .fract();
  const scrambled = mixed.add(mixed.dot(mixed.yxz.add(33.33)));
  const random = scrambled.xxy.add(scrambled.yxx).mul(scrambled.zyx).fract();
  const star = at.floor().add(random.mul(0.6).add(0.2)).normalize().mul(STAR_CELLS);
  const pixels = star.distance(at).div(fwidth(at).length().max(1e-4));
  const brightness = random.dot(vec3(17, 31, 53)).fract();
  return smoothstep(0.9, 0.1, pixels).mul(brightness.pow(40)).mul(0.7);
}
