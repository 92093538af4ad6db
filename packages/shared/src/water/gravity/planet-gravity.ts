/** The rest levels of a sea on a planet that spins, under a moon. They come from walking the planes S_q. */
import { cosine, DEGREE, rayToward, sine } from '../../angles';
import { formatCount } from '../../refusal';
import { add, cross, dot, normalize, scale, type Vec3 } from '../../vector';
import { type Globe, RAY_UNIT } from '../../world/globe';
import type { Planet } from '../../world/planet';
import type { GravitySettings } from '../settings';
import { ONE, TICKS_PER_SECOND } from '../units';
import { type Metric, surfaceAt, walkRestLevels } from './planes';

/** G times the mass of the Earth's moon, in m³/s². */
const LUNAR_GM = 4.9028e12;
const NORTH: Vec3 = [0, 1, 0];
/** How many intervals a profile has. They are even in cos ψ, where ψ is the angle to the axis. */
const INTERVALS = 256;
/** A moon in orbit stands still for this many ticks, and then jumps. */
export const MOON_TICKS = 6;

/** A planet, with the scale that turns its metres into layers. */
export interface Body extends Planet {
  metresPerColumn: number;
  metresPerLayer: number;
  layers: number;
}

/** The pull at a point of the surface besides the planet's own, where +y is the axis that it is symmetric about. */
type Pull = (point: Vec3) => Vec3;

function spinPull(day: number, bulge: number): Pull {
  const rate = squaredRate(day) * bulge;
  return ([x, , z]) => [rate * x, 0, rate * z];
}

/** The tidal pull: the moon's pull on a point, less its pull on the planet's centre. */
function moonPull({ radius }: Body, { moonMass, moonDistance }: GravitySettings): Pull {
  const attraction = (point: Vec3): Vec3 => {
    const toMoon = add([0, moonDistance * radius, 0], scale(point, -1));
    return scale(normalize(toMoon), (moonMass * LUNAR_GM) / dot(toMoon, toMoon));
  };
  return (point) => add(attraction(point), scale(attraction([0, 0, 0]), -1));
}

/** A profile: the rest levels from one end of an axis to the other. */
function profileOf({ radius, gravity, metresPerLayer }: Body, pull: Pull, metric: Metric): Int32Array {
  const row = Array.from({ length: INTERVALS + 1 }, (_, i) => {
    const cosPsi = (2 * i) / INTERVALS - 1;
    const ray: Vec3 = [Math.sqrt(1 - cosPsi * cosPsi), cosPsi, 0];
    return surfaceAt(ray, radius, normalize(add(scale(ray, -gravity), pull(scale(ray, radius)))));
  });
  return walkRestLevels(row, metric, metresPerLayer / ONE);
}

/** Turns a profile about an axis, and adds it to every column or takes it away. All of it is exact in doubles. */
function sweep(rest: Int32Array, rays: Int16Array, profile: Int32Array, axis: Vec3, sign: 1 | -1): void {
  const [x, y, z] = axis.map((part) => Math.round(part * RAY_UNIT));
  const [whole, interval] = [1 << 30, (1 << 30) / (INTERVALS / 2)];
  for (let column = 0; column < rest.length; column++) {
    const along = x * rays[3 * column] + y * rays[3 * column + 1] + z * rays[3 * column + 2] + whole;
    const i = Math.min(Math.max(0, Math.floor(along / interval)), INTERVALS - 1);
    rest[column] +=
      sign * (profile[i] + Math.floor(((profile[i + 1] - profile[i]) * (along - i * interval)) / interval));
  }
}

/** E of each column for the spin, less that of the spin which the planet's relief was made under. */
export function spinLevels(globe: Globe, body: Body, settings: GravitySettings): Int32Array<ArrayBuffer> {
  const { day, bulge, metric } = settings;
  const rest = new Int32Array(globe.rays.length / 3);
  if (day > 0) sweep(rest, globe.rays, profileOf(body, spinPull(day, bulge), metric), axisOf(settings), 1);
  if (body.day > 0) sweep(rest, globe.rays, profileOf(body, spinPull(body.day, bulge), metric), NORTH, -1);
  return rest;
}

export function addTide(
  rest: Int32Array,
  globe: Globe,
  body: Body,
  settings: GravitySettings,
  tick: number,
): void {
  if (settings.moonMass === 0) return;
  sweep(
    rest,
    globe.rays,
    profileOf(body, moonPull(body, settings), settings.metric),
    moonOf(settings, tick),
    1,
  );
}

export function axisOf({ axisLatitude, axisLongitude }: GravitySettings): Vec3 {
  return rayToward(axisLatitude, axisLongitude);
}

export function isOrbiting({ moonMass, moonOrbit }: GravitySettings): boolean {
  return moonMass > 0 && moonOrbit > 0;
}

/** The degrees that the moon has gone west by since tick 0, less whole turns. */
export function moonTravel({ moonOrbit }: GravitySettings, tick: number): number {
  const period = moonOrbit * TICKS_PER_SECOND;
  return period > 0 ? (360 * (tick % period)) / period : 0;
}

/** The unit ray toward the moon. Its latitude and longitude tip over with the spin's axis, which it circles. */
export function moonOf(settings: GravitySettings, tick: number): Vec3 {
  const ray = rayToward(settings.moonLatitude, settings.moonLongitude - moonTravel(settings, tick));
  const hinge = rayToward(0, settings.axisLongitude + 90);
  const tip = (90 - settings.axisLatitude) * DEGREE;
  const turned = add(scale(ray, cosine(tip)), scale(cross(hinge, ray), sine(tip)));
  return add(turned, scale(hinge, dot(hinge, ray) * (1 - cosine(tip))));
}

function squaredRate(day: number): number {
  return day > 0 ? (4 * Math.PI * Math.PI) / (day * day) : 0;
}

/**
 * Why the sea would leave the world under these settings, or null. It takes the worst case: a planet that is
 * all ocean.
 */
export function overflowUnder(body: Body, settings: GravitySettings): string | null {
  const { radius, gravity, metresPerLayer } = body;
  const { day, bulge, moonMass, moonDistance, axisLatitude } = settings;
  // The equator's height over the poles, now and at the start.
  const [now, start] = [day, body.day].map(
    (each) => (bulge * squaredRate(each) * radius * radius) / (2 * gravity),
  );
  if (Math.max(now, start) > Math.min(radius / 20, 8192 * metresPerLayer))
    return 'This planet cannot spin so fast. Choose a longer day, or a smaller bulge.';
  const sinTip = cosine(axisLatitude * DEGREE);
  const bySpin =
    (start - now) / 6 + Math.sqrt((start - now) * (start - now) + 4 * now * start * sinTip * sinTip) / 2;
  const byMoon =
    (moonMass * LUNAR_GM) / (gravity * radius * moonDistance * moonDistance * (moonDistance - 1));
  const room = (body.layers - body.seaLevel) * metresPerLayer;
  if (bySpin + byMoon <= room + 0.5) return null;
  const [rise, left] = [bySpin + byMoon, room].map((metres) => formatCount(Math.round(metres)));
  return `The sea would rise by ${rise} m, and this world ends ${left} m above it.`;
}
