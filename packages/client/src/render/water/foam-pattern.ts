/** The pattern of foam: a flow map of lace, billows and streaks. */
import { mix, smoothstep, texture, vec2, vec3, vec4 } from 'three/tsl';
import type { Node } from 'three/webgpu';
import { foamTextures } from './foam-textures';

/** The widths at which the textures are laid, in voxels. They have no common multiple in sight, so no tiling shows. */
const SPANS = { lace: 14.3, bubbles: 3.1, streaks: 19.7, timing: 101 };
/** Each of the two phases of the flow map lasts this long. */
const PHASE_SECONDS = 1.5;

/** Where a fragment lies in the pattern, and how the pattern moves there. Lengths are in voxels. */
export interface Mapping {
  at: Node<'vec2'>;
  velocity: Node<'vec2'>;
}

/** Returns the weights of the four channels of streaks, of which the two nearest to the heading are blended. */
function streakWeights({ x, y }: Node<'vec2'>): Node<'vec4'> {
  // A streak has no front or back, so headings are compared at twice their angle.
  const doubled = vec2(x.mul(x).sub(y.mul(y)).add(1e-6), x.mul(y).mul(2)).normalize();
  return vec4(doubled, doubled.negate()).max(0).pow2().normalize();
}

/**
 * Returns the foam's thickness in x, which is spread about evenly from 0 to 1, and the light on its billows in y.
 * `fresh` is 1 for foam that still billows, and 0 for foam that has thinned to lace.
 *
 * The two phases are not cross-faded, which would blur them. One sinks, so that its holes widen, while the other rises
 * through it. Their timing differs from place to place, so that the water does not pulse.
 */
export function foamPattern(
  { at, velocity }: Mapping,
  fresh: Node<'float'>,
  seconds: Node<'float'>,
): Node<'vec2'> {
  const { froth, streaks } = foamTextures();
  const time = seconds.div(PHASE_SECONDS).add(texture(froth, at.div(SPANS.timing)).w);
  const headings = streakWeights(velocity);
  // These are the shares of lace, bubbles and streaks. Their squares add up to 1, which keeps the contrast.
  const shares = vec3(1, 0.5, smoothstep(0.7, 5, velocity.length()).mul(1.05)).normalize();
  const [first, second] = [0, 0.5].map((offset) => {
    const cycle = time.add(offset);
    const age = cycle.fract().sub(0.5);
    const start = vec2(0.618, 0.382 * Math.SQRT2)
      .mul(cycle.floor().add(7 * offset))
      .fract()
      .mul(SPANS.lace);
    const point = at.sub(velocity.mul(age.mul(PHASE_SECONDS))).add(start);
    const coarse = texture(froth, point.div(SPANS.lace));
    const fine = texture(
      froth,
      vec2(point.dot(vec2(0.8, -0.6)), point.dot(vec2(0.6, 0.8))).div(SPANS.bubbles),
    );
    const streak = texture(streaks, point.div(SPANS.streaks)).sub(0.5).dot(headings);
    const lace = mix(coarse.x, coarse.y, fresh.mul(0.25));
    const thickness = vec3(lace.sub(0.5), fine.x.sub(0.5), streak).dot(shares).add(0.5);
    const light = vec4(coarse.yz, fine.yz)
      .dot(vec4(0.3, 0.35, 0.15, 0.2))
      .add(streak.mul(shares.z).mul(0.4));
    return vec2(thickness.sub(age.abs().mul(2).pow(2.5)), light);
  });
  return mix(first, second, smoothstep(-0.1, 0.1, second.x.sub(first.x)));
}
