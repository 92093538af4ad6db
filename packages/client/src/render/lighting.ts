import type { World } from '@spillway/shared/world/world';
import { DEFAULT_TIME_OF_DAY } from '@spillway/shared/world/time-of-day';
import { float, mix, positionWorld, shadow, sqrt } from 'three/tsl';
import { DirectionalLight, type Node, Vector3 } from 'three/webgpu';
import type { Effects } from './quality/effects';
import { Daylight } from './sky/daylight';
import { PlanetSky } from './sky/planet-sky';
import { flatSky, type Sky } from './sky/sky';
import { SkyDome } from './sky/sky-dome';
import { Weather, type WeatherSource } from './sky/weather';

const SHADOW_TEXELS = 4096;
/**
 * The wait between two redraws of the shadow map, for each tile, so that a large world spends no more of each second on
 * shadows than a small one.
 */
const SHADOW_MS_A_TILE = 1 / 8;
/** The least such wait. A turning planet or a flood that breaks wood would otherwise draw the ground twice in each frame. */
const MIN_SHADOW_GAP_MS = 30;
/**
 * How far the sun turns before the shadows are redrawn, in radians. The shadow of a tower of 20 voxels moves by a tenth
 * of a voxel.
 */
const SUN_TOLERANCE = 0.005;
/** The least time between two redraws of the shadows for the sake of the hour. */
const HOUR_SHADOW_MS = 80;

/** A world's sun, its shadow, the sky and the haze. */
export class Lighting {
  readonly sky: Sky;
  private readonly daylight = new Daylight();
  /** The colour of the sun's light, or at night of the moon's. It comes from `sky.toSun`. */
  readonly sunlight: Node<'vec3'> = this.daylight.direct;
  readonly skylight: Node<'vec3'> = this.daylight.skylight;
  /** Scales a linear colour that was chosen for a clear afternoon, such as that of foam, to the light of the moment. */
  readonly tint: Node<'vec3'> = this.daylight.tint;
  /** This is 0 by day, and 1 at night. */
  readonly night: Node<'float'> = this.daylight.night;
  readonly dome: SkyDome;
  /** This is 1 in the sun, and 0 in shadow. */
  readonly sunlit: Node<'float'>;
  /** How far off a face its shadow is looked up: a texel and a half, so that the face does not shade itself. */
  readonly shadowOffset: number;
  private readonly sun = new DirectionalLight();
  private readonly weather: Weather;
  /** Whether the uniforms are behind the weather, and whether they hold the map's daylight. */
  private readonly shown = { isStale: true, isMap: false };
  private readonly shadowGapMs: number;
  /** The sun's direction and the time when the shadow map was last drawn, and whether it is out of date. */
  private readonly shaded = { sun: new Vector3(), ms: -Infinity, isStale: false };

  constructor(
    readonly plain: boolean,
    world: Pick<World, 'grid' | 'space'> & WeatherSource,
    effects: Effects,
  ) {
    const { globe, size, tileCount } = world.grid;
    const { radiusAt } = world.space;
    const { sun, daylight } = this;
    const dome = (this.dome = new SkyDome(daylight, effects, plain));
    this.weather = new Weather(world);
    this.sky =
      globe && radiusAt
        ? new PlanetSky(globe.radius, radiusAt(size[1]), daylight, dome)
        : flatSky(size, daylight, dome, plain);
    daylight.set(this.weather.hour, this.weather.overcast, this.sky.frame);
    const { centre, radius } = this.sky;
    sun.shadow.mapSize.set(SHADOW_TEXELS, SHADOW_TEXELS);
    // Only the ground and its sand cast shadows, so the map lasts until they change or the sun moves.
    sun.shadow.autoUpdate = false;
    sun.target.position.copy(centre);
    sun.target.updateMatrixWorld();
    Object.assign(sun.shadow.camera, {
      left: -radius,
      right: radius,
      top: radius,
      bottom: -radius,
      near: 0,
      // A low sun throws a flat world's shadow far over the floor round it.
      far: (globe ? 2 : 6) * radius,
    });
    sun.shadow.camera.updateProjectionMatrix();
    this.shadowGapMs = Math.max(MIN_SHADOW_GAP_MS, tileCount * SHADOW_MS_A_TILE);
    this.redrawShadows();
    // A planet's ground curves away from the sun, and a slanting face needs a larger offset.
    this.shadowOffset = ((globe ? 6 : 3) * radius) / SHADOW_TEXELS;
    this.sunlit = plain ? float(1) : (shadow(sun) as unknown as Node<'float'>);
  }

  get settled(): boolean {
    return !this.shaded.isStale && this.weather.settled && !this.hasSunMoved;
  }

  /** Eases the hour and the weather toward the world's. An infinite time takes them there at once. */
  update(elapsedMs: number): void {
    if (this.weather.update(elapsedMs)) this.shown.isStale = true;
    if (elapsedMs < Infinity) this.dome.advance(elapsedMs);
  }

  /** Follows the eye, which is null while the map is shown. Returns whether the picture has changed. */
  follow(eye: Vector3 | null, nowMs: number): boolean {
    const { sky, shaded, shown } = this;
    const hasTurned = sky.follow(eye);
    const isRelit = hasTurned || shown.isMap === !!eye || (shown.isStale && !!eye);
    if (isRelit) {
      const { hour, overcast } = eye ? this.weather : { ...DEFAULT_TIME_OF_DAY, overcast: 0 };
      this.daylight.set(hour, overcast, sky.frame);
      Object.assign(shown, { isStale: false, isMap: !eye });
    }
    if (this.hasSunMoved && (hasTurned || nowMs >= shaded.ms + HOUR_SHADOW_MS)) this.castersChanged();
    if (!shaded.isStale || nowMs < shaded.ms + this.shadowGapMs) return isRelit;
    shaded.ms = nowMs;
    this.redrawShadows();
    return true;
  }

  castersChanged(): void {
    this.shaded.isStale = !this.plain;
  }

  /** Returns the light on a face. `open` is the fraction of the sky's light that reaches it. */
  lightOn(
    normal: Node<'vec3'>,
    open: Node<'float'>,
    up = this.sky.upAt(positionWorld),
    sunlit = this.sunlit,
  ): Node<'vec3'> {
    const upward = normal.dot(up).mul(0.5).add(0.5);
    const ambient = mix(this.daylight.bounced, this.skylight, upward).mul(normal.z.abs().mul(0.1).add(0.95));
    const direct = this.sunlight.mul(normal.dot(this.sky.toSun).max(0)).mul(sunlit);
    return ambient.mul(open).add(direct.mul(open.mul(0.4).add(0.6)));
  }

  /** Returns the sky's colour in a direction, for a reflection. It reads no texture, and has no sun, stars or clouds. */
  skyColor(direction: Node<'vec3'>, up = this.sky.upAt(positionWorld)): Node<'vec3'> {
    const elevation = direction.dot(up);
    return this.plain ? this.daylight.gradient(elevation) : this.daylight.skyColor(direction, elevation);
  }

  /** Adds the haze between a fragment and the eye, and encodes its colour for the screen. */
  display(color: Node<'vec3'>): Node<'vec3'> {
    return sqrt(this.sky.hazed(color));
  }

  dispose(): void {
    if (!this.plain) this.sunlit.dispose();
    this.sun.dispose();
    this.dome.dispose();
  }

  private get hasSunMoved(): boolean {
    return !this.plain && this.daylight.toLight.value.distanceTo(this.shaded.sun) > SUN_TOLERANCE;
  }

  /** Has the next frame draw the shadow map. */
  redrawShadows(): void {
    const { centre, radius } = this.sky;
    const sun = this.daylight.toLight.value;
    this.sun.position.copy(centre).addScaledVector(sun, radius);
    this.sun.updateMatrixWorld();
    this.sun.shadow.needsUpdate = true;
    this.shaded.sun.copy(sun);
    this.shaded.isStale = false;
  }
}
