/** Screen-space reflection: a ray is marched over the copy of the scene, so it needs no plane and works on a planet. */
import {
  Break,
  cameraFar,
  float,
  Fn,
  If,
  int,
  Loop,
  mix,
  positionWorld,
  screenSize,
  smoothstep,
  vec2,
  vec3,
  vec4,
} from 'three/tsl';
import type { Node } from 'three/webgpu';
import type { SceneNodes } from '../scene-nodes';
import { toClip, toScreen } from './scene-copy';

/** A ray takes a step for about this many pixels of its length, up to `MAX_STEPS`. Its last step is then bisected. */
const STEP_PIXELS = 24;
const MAX_STEPS = 12;
const BISECTIONS = 4;
/** The copy has only the fronts of things. Each is taken to be this many voxels thick, plus this share of its distance. */
const [THICKNESS, THICKNESS_SHARE] = [2.5, 0.03];
/** A reflection fades out over this share of the screen at the top and the bottom. */
const EDGE_FADE = 0.16;
/**
 * The screen's edges are stretched outward by these shares of its width and height, and a ray fades out over the stretch.
 * Snell's window gathers the whole sky, so its rays need more.
 */
const [MARGIN, WIDE_MARGIN] = [vec2(0.12, 0), vec2(1.2, 0.4)];

/** What a ray from the surface meets. */
export interface Traced {
  /** The colour, in linear light. */
  color: Node<'vec3'>;
  /** How far the colour can be trusted, from 0 to 1. It is 0 if the ray leaves the screen. */
  found: Node<'float'>;
  /** This is the same as `found` if the ray meets a thing, and 0 if it reaches the sky. */
  solid: Node<'float'>;
}

/**
 * Follows a ray from the fragment. `weight` scales what is found, and no ray is marched where it is 0. `isWide` is 1 for a
 * ray that may run far off the screen.
 */
export function traceRay(
  { effects, sceneCopy }: SceneNodes,
  direction: Node<'vec3'>,
  weight: Node<'float'>,
  isWide: Node<'float'>,
): Traced {
  const traced = Fn(() => {
    const [heading, share, origin] = [direction.toVar(), weight.toVar(), positionWorld.toVar()];
    const [margin, result] = [mix(MARGIN, WIDE_MARGIN, isWide).toVar(), vec4(0).toVar()];
    If(effects.isOnNode('reflections').and(share.greaterThan(0)), () => {
      const [from, along] = [toClip(origin, 1).toVar(), toClip(heading, 0).toVar()];
      // A ray that comes toward the eye stops well short of it.
      const reach = from.w.mul(0.7).div(along.w.negate().max(1e-6)).min(cameraFar.mul(0.5));
      const start = toScreen(from).toVar();
      const whole = toScreen(from.add(along.mul(reach)))
        .sub(start)
        .toVar();
      const room = margin.add(0.5).sub(start.xy.sub(0.5).mul(whole.xy.sign())).div(whole.xy.abs().max(1e-6));
      const span = whole.mul(room.x.min(room.y).min(1)).toVar();
      const steps = span.xy.mul(screenSize).length().div(STEP_PIXELS).ceil().clamp(4, MAX_STEPS).toVar();

      const [before, after] = [float(0).toVar(), float(1).toVar()];
      /** Whether the ray is inside something at this share of its length, having been outside at `before`. */
      const isInside = (t: Node<'float'>): Node<'bool'> => {
        const point = start.add(span.mul(t)).toVar();
        const scene = sceneCopy.inverseDepthAt(point.xy).toVar();
        const nearest = start.z.add(span.z.mul(before)).max(point.z).reciprocal();
        const front = nearest.mul(1 - THICKNESS_SHARE).sub(THICKNESS);
        return scene.greaterThan(point.z).and(scene.mul(front).lessThan(1));
      };
      Loop(int(steps), ({ i }) => {
        // The steps lengthen, as the foot of a bank needs more care than its top.
        const even = float(i).add(1).div(steps);
        after.assign(even.mul(mix(even, 1, 0.3)));
        If(isInside(after), () => {
          Break();
        });
        before.assign(after);
      });
      If(before.lessThan(after), () => {
        Loop(BISECTIONS, () => {
          const middle = before.add(after).mul(0.5).toVar();
          If(isInside(middle), () => {
            after.assign(middle);
          }).Else(() => {
            before.assign(middle);
          });
        });
      });

      // A ray that has met nothing ends at its vanishing point, where the copy has the sky, unless something hides that.
      const end = start.add(span.mul(after)).toVar();
      const scene = sceneCopy.inverseDepthAt(end.xy).toVar();
      const inset = end.xy.min(end.xy.oneMinus());
      const found = smoothstep(margin.x.negate(), 0, inset.x)
        .mul(smoothstep(margin.y.negate(), isWide.oneMinus().mul(EDGE_FADE), inset.y))
        .mul(float(before.lessThan(after).or(scene.lessThan(start.z))))
        .mul(share);
      // The sign tells the sky from things.
      const sign = float(scene.mul(cameraFar).greaterThan(2)).mul(2).sub(1);
      result.assign(vec4(sceneCopy.colorAt(end.xy).pow2(), found.mul(sign)));
    });
    return result;
  })().toVar();
  return { color: vec3(traced.rgb), found: traced.a.abs(), solid: traced.a.max(0) };
}
