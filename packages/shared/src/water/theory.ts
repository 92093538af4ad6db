/**
 * The textbook's closed forms for flow in a wide, rectangular channel. Any consistent units will do: `g` is gravity, and
 * `q` is the discharge for each unit of the channel's width. They are compared with the water, and never move it.
 */

/** The water at one place: its depth, and its velocity along the channel. */
export interface Flow {
  depth: number;
  velocity: number;
}

/** The root of a function that is negative at `low` and positive at `high`. */
function bisect(f: (x: number) => number, low: number, high: number): number {
  for (let round = 0; round < 60; round++) {
    const middle = (low + high) / 2;
    if (f(middle) < 0) low = middle;
    else high = middle;
  }
  return (low + high) / 2;
}

/** A whole power. `Math.pow` and `Math.cbrt` differ between machines, so this package uses neither. */
const power = (base: number, exponent: number): number =>
  exponent === 0 ? 1 : base * power(base, exponent - 1);

const root = (value: number, degree: number): number =>
  bisect((x) => power(x, degree) - value, 0, Math.max(1, value));

/** A flow's speed over the speed of its waves. Under 1 it is subcritical, and over 1 supercritical. */
export const froudeNumber = (depth: number, speed: number, g: number): number =>
  depth > 0 ? Math.abs(speed) / Math.sqrt(g * depth) : 0;

/** The height of the energy line over the surface. */
export const velocityHead = (speed: number, g: number): number => (speed * speed) / (2 * g);

/** The depth at which `q` has a Froude number of 1, and the least energy. */
export const criticalDepth = (q: number, g: number): number => root((q * q) / g, 3);

/** What passes a broad-crested weir whose energy line lies `head` over the crest: 1.705 · head^1.5 in metres. */
export const weirDischarge = (head: number, g: number): number =>
  Math.sqrt(g * power((2 * Math.max(0, head)) / 3, 3));

/** How far the energy line lies over the crest of a broad-crested weir that passes `q`. */
export const weirHead = (q: number, g: number): number => 1.5 * criticalDepth(q, g);

/** The depth on the other side of a hydraulic jump, by Bélanger's equation. It serves in both directions. */
export function conjugateDepth(depth: number, q: number, g: number): number {
  const froude = froudeNumber(depth, q / depth, g);
  return (depth / 2) * (Math.sqrt(1 + 8 * froude * froude) - 1);
}

/** The depth of uniform flow down `slope`, by Manning's formula with the roughness `n`. It needs metres and seconds. */
export const normalDepth = (q: number, slope: number, n: number): number =>
  power(root((q * n) / Math.sqrt(slope), 5), 3);

/** The subcritical depth at which `q` has its energy line `energy` over the bed, or the critical depth if none has. */
export function subcriticalDepth(q: number, energy: number, g: number): number {
  const critical = criticalDepth(q, g);
  const excess = (depth: number) => depth + velocityHead(q / depth, g) - energy;
  return bisect(excess, critical, Math.max(critical, energy));
}

/** The supercritical depth at which `q` has its energy line `energy` over the bed, or the critical depth if none has. */
export function supercriticalDepth(q: number, energy: number, g: number): number {
  const shortfall = (depth: number) => energy - depth - velocityHead(q / depth, g);
  return bisect(shortfall, 0, criticalDepth(q, g));
}

/**
 * Ritter's dam break on a dry, level bed without friction: the flow `x` downstream of the dam, `t` after still water of
 * `depth` was released. The front runs at 2 √(g · depth).
 */
export function ritter(x: number, t: number, depth: number, g: number): Flow {
  const celerity = Math.sqrt(g * depth);
  if (x <= -celerity * t) return { depth, velocity: 0 };
  if (x >= 2 * celerity * t) return { depth: 0, velocity: 0 };
  return { depth: power(2 * celerity - x / t, 2) / (9 * g), velocity: (2 / 3) * (celerity + x / t) };
}

/** The bore that a dam break sends into still tailwater: the level flow behind it, and the speed of its front. */
export function stokerBore(depth: number, tailwater: number, g: number): Flow & { speed: number } {
  const behindWave = (middle: number) => 2 * (Math.sqrt(g * depth) - Math.sqrt(g * middle));
  const behindBore = (middle: number) =>
    (middle - tailwater) * Math.sqrt((g * (middle + tailwater)) / (2 * middle * tailwater));
  const middle = bisect((middle) => behindBore(middle) - behindWave(middle), tailwater, depth);
  const speed = Math.sqrt((g * middle * (middle + tailwater)) / (2 * tailwater));
  return { depth: middle, velocity: behindWave(middle), speed };
}

/** Stoker's dam break into still `tailwater` that is shallower than `depth`. With none, it is Ritter's. */
export function stoker(x: number, t: number, depth: number, tailwater: number, g: number): Flow {
  if (tailwater <= 0) return ritter(x, t, depth, g);
  const bore = stokerBore(depth, tailwater, g);
  if (x > bore.speed * t) return { depth: tailwater, velocity: 0 };
  if (x > (bore.velocity - Math.sqrt(g * bore.depth)) * t)
    return { depth: bore.depth, velocity: bore.velocity };
  return ritter(x, t, depth, g);
}
