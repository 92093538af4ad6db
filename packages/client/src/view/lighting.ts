import type { Vec3 } from '@spillway/shared/vector';
import {
  cameraPosition,
  float,
  mix,
  positionWorld,
  shadow,
  smoothstep,
  sqrt,
  uniform,
  vec3,
} from 'three/tsl';
import { DirectionalLight, type Node, Vector3 } from 'three/webgpu';

const SHADOW_TEXELS = 4096;
const TO_SUN = new Vector3(-0.52, 0.72, 0.46).normalize();

// Light is linear, with a gamma of 2: colours are squared on the way in, and `display` takes the root.
export const toSun = vec3(TO_SUN);
export const SUNLIGHT = vec3(0.86, 0.79, 0.64);
const SKYLIGHT = vec3(0.45, 0.52, 0.63);
const BOUNCED = vec3(0.33, 0.31, 0.28);
const ZENITH = vec3(0.2, 0.42, 0.8);
const HORIZON = vec3(0.72, 0.82, 0.9);
const NADIR = vec3(0.42, 0.55, 0.68);

export function skyToward(direction: Node<'vec3'>): Node<'vec3'> {
  const above = mix(HORIZON, ZENITH, sqrt(direction.y.max(0)));
  return mix(above, NADIR, smoothstep(0, 0.9, direction.y.negate()));
}

/** The sun, its shadow, the sky and the haze. */
export class Lighting {
  /** 1 in the sun, and 0 in shadow. */
  readonly sunlit: Node<'float'>;
  /** How far off a face its shadow is looked up: a texel and a half, so that it does not shade itself. */
  readonly shadowOffset = uniform(0);
  private readonly sun = new DirectionalLight();
  private readonly hazeDistance = uniform(1);

  constructor(readonly plain: boolean) {
    this.sun.shadow.mapSize.set(SHADOW_TEXELS, SHADOW_TEXELS);
    // Only voxels cast shadows, so the map lasts until one changes.
    this.sun.shadow.autoUpdate = false;
    this.sunlit = plain ? float(1) : (shadow(this.sun) as unknown as Node<'float'>);
  }

  fit(size: Vec3): void {
    const { sun } = this;
    const radius = Math.hypot(...size) / 2;
    sun.target.position.set(...size).multiplyScalar(0.5);
    sun.position.copy(sun.target.position).addScaledVector(TO_SUN, radius);
    sun.updateMatrixWorld();
    sun.target.updateMatrixWorld();
    Object.assign(sun.shadow.camera, {
      left: -radius,
      right: radius,
      top: radius,
      bottom: -radius,
      near: 0,
      far: 2 * radius,
    });
    sun.shadow.camera.updateProjectionMatrix();
    this.shadowOffset.value = (3 * radius) / SHADOW_TEXELS;
    this.hazeDistance.value = Math.max(1800, 9 * radius);
  }

  castersChanged(): void {
    this.sun.shadow.needsUpdate = true;
  }

  /** The light on a face. `open` is the share of the sky that reaches it. */
  lightOn(normal: Node<'vec3'>, open: Node<'float'>): Node<'vec3'> {
    const ambient = mix(BOUNCED, SKYLIGHT, normal.y.mul(0.5).add(0.5)).mul(normal.z.abs().mul(0.1).add(0.95));
    const direct = SUNLIGHT.mul(normal.dot(toSun).max(0)).mul(this.sunlit);
    return ambient.mul(open).add(direct.mul(open.mul(0.4).add(0.6)));
  }

  /** Adds the haze between a fragment and the eye, and encodes its colour for the screen. */
  display(color: Node<'vec3'>): Node<'vec3'> {
    const haze = positionWorld.distance(cameraPosition).div(this.hazeDistance).min(1);
    return sqrt(mix(color, HORIZON, haze.mul(haze).mul(0.9)));
  }
}
