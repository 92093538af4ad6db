import { DEFAULT_TIME_OF_DAY } from '@spillway/shared/world/time-of-day';
import { mix, smoothstep, sqrt } from 'three/tsl';
import { MathUtils, type Node, type Quaternion, Vector3 } from 'three/webgpu';
import { sharedUniform } from '../shared-uniform';

const COLORS = ['direct', 'skylight', 'bounced', 'zenith', 'horizon', 'nadir', 'afterglow'] as const;
type Colors = Record<(typeof COLORS)[number], readonly number[]>;

/** The sun follows its path of the equinox at this latitude, in radians. The moon is full, and stands opposite it. */
const LATITUDE = 0.57;
/** The moon takes over from the sun when the sine of the sun's elevation is this. Neither gives any light then. */
const MOONRISE = -0.07;
/** Light never comes from lower than this sine of an elevation, or level ground would get none of it. */
const LOWEST_LIGHT = 0.1;

/** The colours under a clear sky, by the sine of the sun's elevation. */
const KEYFRAMES: [elevation: number, Colors][] = [
  [
    -0.26,
    {
      direct: [0.09, 0.12, 0.2],
      skylight: [0.052, 0.072, 0.155],
      bounced: [0.032, 0.042, 0.082],
      zenith: [0.002, 0.005, 0.022],
      horizon: [0.018, 0.032, 0.072],
      nadir: [0.008, 0.014, 0.034],
      afterglow: [0, 0, 0],
    },
  ],
  [
    MOONRISE,
    {
      direct: [0, 0, 0],
      skylight: [0.17, 0.16, 0.3],
      bounced: [0.09, 0.075, 0.12],
      zenith: [0.02, 0.04, 0.16],
      horizon: [0.2, 0.15, 0.25],
      nadir: [0.06, 0.06, 0.13],
      afterglow: [0.6, 0.15, 0.01],
    },
  ],
  [
    0.02,
    {
      direct: [1.45, 0.5, 0.16],
      skylight: [0.3, 0.31, 0.45],
      bounced: [0.22, 0.16, 0.16],
      zenith: [0.06, 0.13, 0.38],
      horizon: [0.6, 0.38, 0.34],
      nadir: [0.2, 0.19, 0.29],
      afterglow: [0.65, 0.22, -0.12],
    },
  ],
  [
    0.18,
    {
      direct: [1.5, 0.88, 0.4],
      skylight: [0.4, 0.39, 0.5],
      bounced: [0.31, 0.25, 0.2],
      zenith: [0.13, 0.28, 0.62],
      horizon: [0.8, 0.67, 0.56],
      nadir: [0.36, 0.4, 0.5],
      afterglow: [0.35, 0.15, -0.1],
    },
  ],
  [
    0.5,
    {
      direct: [0.86, 0.79, 0.64],
      skylight: [0.45, 0.52, 0.63],
      bounced: [0.33, 0.31, 0.28],
      zenith: [0.2, 0.42, 0.8],
      horizon: [0.72, 0.82, 0.9],
      nadir: [0.42, 0.55, 0.68],
      afterglow: [0, 0, 0],
    },
  ],
];

/** Under full overcast a colour turns to this grey, times its own luminance and its share below. */
const STORM_GREY = new Vector3(0.88, 1, 1.17);
const LEFT_IN_STORM = {
  direct: 0.14,
  skylight: 0.92,
  bounced: 0.75,
  zenith: 0.36,
  horizon: 0.42,
  nadir: 0.42,
  afterglow: 0.1,
};
const LUMINANCE = new Vector3(0.3, 0.55, 0.15);

/** Returns the unit vector toward the sun, with x to the east, y up and z to the south. */
function sunAt(hour: number): Vector3 {
  const angle = ((hour - 12) * Math.PI) / 12;
  return new Vector3(
    -Math.sin(angle),
    Math.cos(angle) * Math.cos(LATITUDE),
    Math.cos(angle) * Math.sin(LATITUDE),
  );
}

/**
 * The directions and colours of the light and of the sky, as uniforms. Light is linear, with a gamma of 2: colours are
 * squared on the way in, and `Lighting.display` takes the root.
 */
export class Daylight {
  /** Unit vectors toward the sun, and toward whichever of the sun and the moon casts the shadows. */
  readonly toSun = sharedUniform(new Vector3());
  readonly toLight = sharedUniform(new Vector3());
  /** The light of the sun, or at night of the moon, on a face that is turned to it. */
  readonly direct = sharedUniform(new Vector3());
  /** The light from the sky above, and from the ground below. */
  readonly skylight = sharedUniform(new Vector3());
  readonly bounced = sharedUniform(new Vector3());
  /** The light as a whole, as a multiple of that of a clear afternoon. */
  readonly tint = sharedUniform(new Vector3());
  readonly zenith = sharedUniform(new Vector3());
  readonly horizon = sharedUniform(new Vector3());
  readonly nadir = sharedUniform(new Vector3());
  /** What a low sun adds to the sky round it. */
  readonly afterglow = sharedUniform(new Vector3());
  /** How far the night and the cloud cover have come, each from 0 to 1. */
  readonly night = sharedUniform(0);
  readonly overcast = sharedUniform(0);
  private readonly afternoon = new Vector3(1, 1, 1);

  constructor() {
    this.set(DEFAULT_TIME_OF_DAY.hour, 0);
    this.afternoon.copy(this.tint.value);
    this.tint.value.setScalar(1);
  }

  /** `frame` turns east, up and south into drawn space, where they are not x, y and z. */
  set(hour: number, overcast: number, frame?: Quaternion): void {
    const sun = this.toSun.value.copy(sunAt(hour));
    const light = this.toLight.value.copy(sun).multiplyScalar(sun.y < MOONRISE ? -1 : 1);
    light.setY(Math.max(light.y, LOWEST_LIGHT)).normalize();
    this.night.value = MathUtils.smoothstep(-sun.y, -0.1, 0.25);
    this.overcast.value = overcast;

    const next = KEYFRAMES.findIndex(([elevation]) => elevation > sun.y);
    const index = next < 0 ? KEYFRAMES.length - 1 : Math.max(1, next);
    const [[low, from], [high, to]] = KEYFRAMES.slice(index - 1);
    const share = MathUtils.clamp((sun.y - low) / (high - low), 0, 1);
    for (const name of COLORS) {
      const color = this[name].value.fromArray(from[name]).lerp(new Vector3().fromArray(to[name]), share);
      color.lerp(STORM_GREY.clone().multiplyScalar(color.dot(LUMINANCE) * LEFT_IN_STORM[name]), overcast);
    }
    // Waves and foam have faces that are turned to a low sun, so they get more of it than level ground does.
    const sunShare = 0.06 + 0.88 * Math.min(light.y, 0.7);
    this.tint.value
      .copy(this.skylight.value)
      .addScaledVector(this.direct.value, sunShare)
      .divide(this.afternoon);
    if (frame) for (const direction of [sun, light]) direction.applyQuaternion(frame);
  }

  /** Returns the sky's mean colour at an elevation, which is the sine of the angle above the horizon. */
  gradient(elevation: Node<'float'>): Node<'vec3'> {
    const above = mix(this.horizon, this.zenith, sqrt(elevation.max(0)));
    return mix(above, this.nadir, smoothstep(0, 0.9, elevation.negate()));
  }

  /** Returns the colour of the bare sky in a direction, which has this elevation. */
  skyColor(direction: Node<'vec3'>, elevation: Node<'float'>): Node<'vec3'> {
    const sunward = direction.dot(this.toSun).mul(0.5).add(0.5).pow2().pow2();
    const glow = sunward.pow2().add(sunward.mul(0.3)).mul(elevation.abs().oneMinus().pow2().pow2());
    return this.gradient(elevation).add(this.afterglow.mul(glow)).max(0);
  }
}
