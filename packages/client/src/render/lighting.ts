import type { World } from '@spillway/shared/world/world';
import { float, mix, positionWorld, shadow, sqrt } from 'three/tsl';
import { DirectionalLight, type Node, Vector3 } from 'three/webgpu';
import { Daylight } from './sky/daylight';
import { PlanetSky } from './sky/planet-sky';
import { flatSky, type Sky } from './sky/sky';

const SHADOW_TEXELS = 4096;
/**
 * The wait between two redraws of the shadow map, for each tile, so that a large world spends no more of each second on
 * shadows than a small one.
 */
const SHADOW_MS_A_TILE = 1 / 8;
/**
 * How far the sun turns before the shadows are redrawn, in radians. The shadow of a tower of 20 voxels moves by a tenth
 * of a voxel.
 */
const SUN_TOLERANCE = 0.005;

/** A world's sun, its shadow, the sky and the haze. */
export class Lighting {
  readonly sky: Sky;
  private readonly daylight = new Daylight();
  /** The colour of the sun's light, or at night of the moon's. It comes from `sky.toSun`. */
  readonly sunlight: Node<'vec3'> = this.daylight.direct;
  readonly skylight: Node<'vec3'> = this.daylight.skylight;
  /** Scales a linear colour that was chosen for a clear afternoon, such as that of foam, to the light of the moment. */
  readonly tint: Node<'vec3'> = this.daylight.tint;
  /** This is 1 in the sun, and 0 in shadow. */
  readonly sunlit: Node<'float'>;
  /** How far off a face its shadow is looked up: a texel and a half, so that the face does not shade itself. */
  readonly shadowOffset: number;
  private readonly sun = new DirectionalLight();
  private readonly shadowGapMs: number;
  /** The sun's direction and the time when the shadow map was last drawn, and whether it is out of date. */
  private readonly shaded = { sun: new Vector3(), ms: -Infinity, isStale: false };

  constructor(
    readonly plain: boolean,
    { grid: { globe, size, tileCount }, space: { radiusAt } }: Pick<World, 'grid' | 'space'>,
  ) {
    const { sun, daylight } = this;
    this.sky =
      globe && radiusAt ? new PlanetSky(globe.radius, radiusAt(size[1]), daylight) : flatSky(size, daylight);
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
      far: 2 * radius,
    });
    sun.shadow.camera.updateProjectionMatrix();
    this.shadowGapMs = tileCount * SHADOW_MS_A_TILE;
    this.redrawShadows();
    // A planet's ground curves away from the sun, and a slanting face needs a larger offset.
    this.shadowOffset = ((globe ? 6 : 3) * radius) / SHADOW_TEXELS;
    this.sunlit = plain ? float(1) : (shadow(sun) as unknown as Node<'float'>);
  }

  get settled(): boolean {
    return !this.shaded.isStale;
  }

  /** Follows the eye, which is null while the map is shown. Returns whether the picture has changed. */
  follow(eye: Vector3 | null, nowMs: number): boolean {
    const { sky, shaded } = this;
    if (sky.follow(eye) && sky.sun.distanceTo(shaded.sun) > SUN_TOLERANCE) this.castersChanged();
    if (!shaded.isStale || nowMs < shaded.ms + this.shadowGapMs) return false;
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
    return this.daylight.gradient(direction.dot(up));
  }

  /** Adds the haze between a fragment and the eye, and encodes its colour for the screen. */
  display(color: Node<'vec3'>): Node<'vec3'> {
    return sqrt(this.sky.hazed(color));
  }

  dispose(): void {
    if (!this.plain) this.sunlit.dispose();
    this.sun.dispose();
  }

  /** Has the next frame draw the shadow map. */
  redrawShadows(): void {
    const { sun, centre, radius } = this.sky;
    this.sun.position.copy(centre).addScaledVector(sun, radius);
    this.sun.updateMatrixWorld();
    this.sun.shadow.needsUpdate = true;
    this.shaded.sun.copy(sun);
    this.shaded.isStale = false;
  }
}
