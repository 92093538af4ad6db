import { Fn, If, mix, smoothstep, texture, varying, vec2, vec3, vec4 } from 'three/tsl';
import type { Node, Texture } from 'three/webgpu';
import type { SceneNodes } from '../scene-nodes';
import { foamPattern } from './foam-pattern';
import type { WaterFrame } from './water-frame';
import type { Shape } from './water-shape';
import { boilAt, mappingOf, waterfallOf } from './waterfall';

export const FOAM = vec3(0.9, 0.95, 0.98);
/** The colours of the hollows between billows, and of water that is full of small bubbles. */
const HOLLOW = vec3(0.46, 0.62, 0.73);
const AERATED = vec3(0.25, 0.62, 0.68);
/** The colours of foam and of bubbly water where the water is thick with sand. */
const MUDDY_FOAM = vec3(0.84, 0.75, 0.58);
const MUDDY_HOLLOW = vec3(0.5, 0.38, 0.21);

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
  { lighting, surface, globe }: SceneNodes,
  shape: Shape,
  { cell, normal, ripple, lace }: WaterFrame,
  ripples: Texture,
): Foam {
  const { seconds } = surface;
  // Water that is fast and full of sand froths, even where it does not break.
  const froth = smoothstep(2.5, 9, shape.velocity.length()).mul(shape.mud).mul(0.42);
  const {
    x: depth,
    y: spreadChurn,
    z: cut,
    w: inside,
  } = varying(
    vec4(
      shape.depth,
      (lighting.plain ? shape.foam : boilAt(surface, shape)).max(froth).max(shape.breaking),
      shape.cut,
      shape.inside,
    ),
  );
  // A dry corner has no foam or current. Dividing by its weight carries those of the wet corners on to the very edge.
  const flow = varying(vec3(shape.velocity, smoothstep(0, surface.damp, shape.depth)));
  const wetness = flow.z.max(0.02);
  const churn = spreadChurn.div(wetness).min(1);
  const fall = waterfallOf(shape, cell.y);
  const { falling } = fall;

  /** Returns the pattern's thickness and light, and the width of a pixel in voxels. */
  const plainPattern = (): Node<'vec3'> => {
    const streak = texture(ripples, vec2(cell.x.add(cell.z).div(9), cell.y.add(seconds.mul(9)).div(60))).z;
    const thickness = mix(lace.add(ripple), streak.sub(0.5).mul(1.6), falling).add(0.5);
    return vec3(thickness, thickness.mul(0.6).add(0.35), 0.15);
  };
  const fullPattern = (): Node<'vec3'> =>
    Fn(() => {
      const point = cell.mul(vec3(1, globe?.thickness ?? 1, 1));
      const mapping = mappingOf(point, flow.xy.div(wetness), fall);
      const [at, velocity] = [mapping.at.toVar(), mapping.velocity.toVar()];
      const pattern = vec3(0.5, 0.5, at.fwidth().length()).toVar();
      // Most water is calm, and skips the textures.
      If(churn.add(falling).greaterThan(0.004), () => {
        pattern.xy.assign(foamPattern({ at, velocity }, smoothstep(0.5, 1, churn), seconds));
      });
      return pattern;
    })();
  const { x: thickness, y: lit, z: pixel } = lighting.plain ? plainPattern() : fullPattern();

  // Foam gathers in drifts on the ripples. As it fades, holes open in it, until only the lace is left.
  const afloat = churn.mul(ripple.mul(churn.mul(-1.3).add(1.9)).add(0.9));
  const amount = mix(afloat, fall.white.max(afloat.mul(0.85)), falling);
  // Far off, the pattern blurs to its mean, and a softer threshold keeps the share that is white.
  const softness = pixel.mul(0.55).clamp(0.03, 0.4);
  const excess = thickness.add(amount).sub(1);
  const white = smoothstep(softness.negate(), softness.add(0.42), excess).mul(smoothstep(0.004, 0.2, amount));
  const bubbles = amount.mul(thickness.mul(0.3).add(0.3)).clamp(0, 1);
  const cover = mix(bubbles, 1, white.mul(0.96));

  // The edge of a flood is torn along the pattern, which hides the straight sides of its triangles.
  const edge = mix(1.5, inside.mul(1.9).sub(0.5), smoothstep(0.02, 0.35, churn));
  const whole = mix(edge, fall.whole.min(edge.add(falling)), fall.tearing);
  const kept = smoothstep(-0.08, 0.14, thickness.clamp(0, 1).add(whole).sub(1));

  const sunny = normal.dot(lighting.sky.toSun).max(0).mul(0.2).add(0.88);
  const crest = smoothstep(0.08, 0.82, lit);
  const whiteShare = white.div(cover.max(1e-3)).min(1);
  return {
    cover: cover.mul(cut.oneMinus()),
    color: (murk) =>
      mix(
        mix(AERATED, mix(HOLLOW, FOAM, crest), whiteShare),
        mix(MUDDY_HOLLOW, MUDDY_FOAM, crest.mul(whiteShare)),
        murk,
      ).mul(sunny),
    falling,
    presence: surface.presence(depth).mul(kept.max(cut)),
  };
}
