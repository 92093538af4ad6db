import { float, Fn, If, mix, smoothstep, texture, varying, vec2, vec3 } from 'three/tsl';
import { type Node, Vector2 } from 'three/webgpu';
import type { Effects } from '../quality/effects';
import { sharedUniform } from '../shared-uniform';
import type { Daylight } from './daylight';
import { createFractalNoise } from './fractal-noise';
import { starsToward } from './stars';

/** The angular radii of the sun and the moon, in radians. Both are drawn larger than life. */
const [SUN_RADIUS, MOON_RADIUS] = [0.022, 0.026];
/** The sun's glare reaches this many of its radii. */
const GLARE = 18;
const MOON = vec3(0.85, 0.88, 0.92);
/** How far the clouds drift in a second, in widths of their texture, under a clear sky and in a storm. */
const [BREEZE, GALE] = [0.0012, 0.009];

/** The sky as the eye sees it, with its sun, moon, stars and clouds. */
export class SkyDome {
  /** Plain quality has no clouds, and so needs no noise. */
  readonly noise;
  private readonly drift = sharedUniform(new Vector2());

  constructor(
    private readonly daylight: Daylight,
    private readonly effects: Effects,
    plain: boolean,
  ) {
    this.noise = plain ? null : createFractalNoise();
  }

  /** Moves the clouds on. */
  advance(elapsedMs: number): void {
    if (this.effects.reducedMotion) return;
    const distance = ((BREEZE + (GALE - BREEZE) * this.daylight.overcast.value) * elapsedMs) / 1000;
    const drift = this.drift.value;
    drift.set((drift.x + distance) % 1, (drift.y + 0.4 * distance) % 1);
  }

  /** `direction` is in drawn space. `local` is the same direction along east, up and south, and `localLight` the light's. */
  colorToward(
    direction: Node<'vec3'>,
    local = direction,
    localLight: Node<'vec3'> = this.daylight.toLight,
  ): Node<'vec3'> {
    const { daylight, effects, noise } = this;
    // Plain quality works out the bare sky only at the vertices of the backdrop's sphere.
    const exact = daylight.skyColor(direction, local.y);
    const bare = noise ? exact : varying(exact);
    return Fn(() => {
      const [ray, { x: east, y: elevation, z: south }] = [direction.toVar(), local.toVar()];
      const color = bare.toVar();
      const clear = (): Node<'float'> =>
        daylight.overcast
          .oneMinus()
          .pow2()
          .mul(smoothstep(0, 0.012, elevation));
      If(ray.dot(daylight.toSun).greaterThan(Math.cos(GLARE * SUN_RADIUS)), () => {
        const fromSun = ray.distance(daylight.toSun).div(SUN_RADIUS);
        const glare = float(1.2)
          .div(fromSun.pow2().add(2))
          .mul(smoothstep(GLARE, 0.4 * GLARE, fromSun));
        const sun = smoothstep(1.1, 0.9, fromSun).mul(2).add(glare);
        color.addAssign(daylight.direct.mul(sun).mul(clear()).mul(daylight.night.oneMinus().pow2()));
      });
      If(daylight.night.greaterThan(0), () => {
        const fromMoon = ray.add(daylight.toSun).length().div(MOON_RADIUS);
        const seas = ray.mul(110).sin().dot(ray.yzx.mul(70).sin()).mul(0.08).add(0.88);
        const stars = starsToward(ray, 14)
          .mul(smoothstep(0, 0.25, elevation))
          .mul(daylight.night.pow2());
        const halo = float(0.12).div(fromMoon.pow2().mul(0.25).add(1));
        const shine = mix(stars.add(halo), seas, smoothstep(1.05, 0.95, fromMoon));
        color.addAssign(MOON.mul(shine).mul(clear()).mul(daylight.night));
      });
      if (noise)
        If(effects.isOnNode('clouds'), () => {
          // The clouds are a layer that curves down to the horizon.
          const at = vec2(east, south).div(elevation.abs().add(0.16)).mul(0.13).add(this.drift).toVar();
          const [here, sunward] = [at, at.add(localLight.xz.mul(0.014))].map(
            (point) => texture(noise, point).x,
          );
          const detail = texture(noise, at.add(this.drift).mul(4)).y.sub(0.5).mul(0.2);
          const density = here.add(detail).sub(mix(0.57, 0.1, daylight.overcast));
          const lit = here.sub(sunward).mul(4).add(0.62).sub(density.mul(1.1)).clamp();
          const shade = mix(daylight.horizon, daylight.zenith, 0.3).mul(density.mul(-0.95).add(1.05));
          const cloud = shade.add(daylight.direct.mul(0.5).add(daylight.afterglow.max(0).mul(0.3)).mul(lit));
          const cover = smoothstep(0, 0.16, density).mul(smoothstep(0.005, 0.13, elevation));
          color.assign(mix(color, cloud, cover.mul(0.94)));
        });
      return color;
    })();
  }

  dispose(): void {
    this.noise?.dispose();
  }
}
