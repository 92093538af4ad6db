import { mix, smoothstep, sqrt, uniform } from 'three/tsl';
import { type Node, Vector3 } from 'three/webgpu';

/**
 * The colours of the light and of the sky, as uniforms. Light is linear, with a gamma of 2: colours are squared on the
 * way in, and `Lighting.display` takes the root.
 */
export class Daylight {
  /** The light of the sun, or at night of the moon, on a face that is turned to it. */
  readonly direct = uniform(new Vector3(0.86, 0.79, 0.64));
  /** The light from the sky above, and from the ground below. */
  readonly skylight = uniform(new Vector3(0.45, 0.52, 0.63));
  readonly bounced = uniform(new Vector3(0.33, 0.31, 0.28));
  /** All the light on level ground, as a multiple of that of a clear afternoon. */
  readonly tint = uniform(new Vector3(1, 1, 1));
  readonly zenith = uniform(new Vector3(0.2, 0.42, 0.8));
  readonly horizon = uniform(new Vector3(0.72, 0.82, 0.9));
  readonly nadir = uniform(new Vector3(0.42, 0.55, 0.68));

  /** Returns the colour of the sky. `elevation` is the sine of the angle above the horizon. */
  gradient(elevation: Node<'float'>): Node<'vec3'> {
    const above = mix(this.horizon, this.zenith, sqrt(elevation.max(0)));
    return mix(above, this.nadir, smoothstep(0, 0.9, elevation.negate()));
  }
}
