import { mix, smoothstep, texture, varying, vec2, vec3 } from 'three/tsl';
import type { Node, Texture } from 'three/webgpu';
import type { SceneNodes } from '../scene-nodes';
import type { WaterFrame } from './water-frame';
import type { Shape } from './water-shape';

export const FOAM = vec3(0.86, 0.93, 0.97);
const MUDDY_FOAM = vec3(0.84, 0.75, 0.58);

/** The white water at a fragment of the surface. */
export interface Foam {
  /** How much of the water the foam hides, from 0 to 1. */
  cover: Node<'float'>;
  /** Returns the foam's shaded colour under a white light of strength 1, on water that is this murky with sand. */
  color(murk: Node<'float'>): Node<'vec3'>;
  /** This is 1 on a waterfall, and 0 on level water. */
  falling: Node<'float'>;
  /** How much water is there at all, from 0 to 1. It is 0 in the gaps of a torn sheet, and beyond the water's edge. */
  presence: Node<'float'>;
}

export function foamOf(
  { lighting, surface }: SceneNodes,
  shape: Shape,
  frame: WaterFrame,
  ripples: Texture,
): Foam {
  // Water that is fast and full of sand froths, even where it does not break.
  const froth = smoothstep(2.5, 9, shape.velocity.length()).mul(shape.mud).mul(0.42);
  const [depth, churn, drop, cut] = [shape.depth, shape.foam.max(froth), shape.drop, shape.cut].map((value) =>
    varying(value),
  );
  const { cell, normal, ripple, lace } = frame;
  const streaks = texture(
    ripples,
    vec2(frame.across.div(9), cell.y.add(surface.seconds.mul(9)).div(60)),
  ).z.sub(0.5);
  const falling = smoothstep(0.8, 1.6, drop);
  // Fresh foam covers the water. As it fades, holes open in it, until only the lace is left.
  const afloat = smoothstep(0.3, 0.8, churn.mul(0.82).add(lace.mul(0.65)).add(ripple.mul(0.75)))
    .mul(smoothstep(0.02, 0.3, churn))
    .mul(0.78)
    .add(churn.mul(0.16));
  const ropes = smoothstep(-0.3, 0.25, streaks).mul(smoothstep(1, 5, drop).mul(0.4).add(0.4));
  // Thick foam is shaded by its lumps and by the slope of the water, or it would be a flat white.
  const billows = normal.dot(lighting.sky.toSun).max(0).mul(0.3).add(lace.mul(0.22)).add(0.76).min(1.05);
  return {
    cover: mix(afloat, ropes, falling).mul(cut.oneMinus()),
    color: (murk) => mix(FOAM, MUDDY_FOAM, murk).mul(billows),
    falling,
    presence: surface.presence(depth),
  };
}
