/** The nets of light that ripples focus on what is under them. */
import { exp, float, Fn, fwidth, If, mix, positionWorld, smoothstep, texture, vec2, vec3 } from 'three/tsl';
import { type DataTexture, type Node, RedFormat } from 'three/webgpu';
import { createTilingTexture } from '../tiling-texture';
import type { SceneNodes } from '../scene-nodes';
import { NET_PEAK, NET_SIZE, traceCausticNet } from './caustic-net';
import { toSunUnderWater } from './underwater';

/** The width of the net's texture, in voxels. */
const SPAN = 9;
/** The net drifts with the current for this long, while a second one fades in to take over. */
const DRIFT_SECONDS = 1.3;
/** Caustics fade out between these sizes of a pixel, in voxels. */
const [CLEAR_PIXEL, LOST_PIXEL] = [0.15, 0.6];

let net: DataTexture | undefined;

/** Returns the net's texture, which all worlds share. It is traced when the first material needs it. */
function netTexture(): DataTexture {
  return (net ??= createTilingTexture(traceCausticNet(), NET_SIZE, RedFormat));
}

/** Returns the current in x and y, and the mud in z. They are blended between columns, or the net would tear. */
function flowAt({ surface }: SceneNodes, spot: Node<'vec2'>): Node<'vec3'> {
  const middles = spot.sub(0.5);
  const [a, b, c, d] = [vec2(0, 0), vec2(1, 0), vec2(0, 1), vec2(1, 1)].map((step) => {
    const { velocity, mud } = surface.skyAt(middles.floor().add(step).add(0.5));
    return vec3(velocity, mud);
  });
  const along = middles.fract();
  return mix(mix(a, b, along.x), mix(c, d, along.x), along.y);
}

/** Returns the sun's light on a fragment under this depth of water: `lighting.sunlit`, gathered into moving nets. */
export function sunlitThroughRipples(sceneNodes: SceneNodes, waterDepth: Node<'float'>): Node<'float'> {
  const { effects, lighting, surface, globe } = sceneNodes;
  if (lighting.plain) return lighting.sunlit;
  return Fn(() => {
    const [sunlit, depth, point] = [lighting.sunlit.toVar(), waterDepth.toVar(), positionWorld.toVar()];
    const pixel = fwidth(point).length().toVar();
    // Light needs some depth to come to a focus, and scatters beyond it.
    const strength = smoothstep(0.02, 0.5, depth)
      .mul(exp(depth.mul(-0.07)))
      .mul(smoothstep(LOST_PIXEL, CLEAR_PIXEL, pixel))
      .toVar();
    If(effects.isOnNode('caustics').and(strength.mul(sunlit).greaterThan(0.01)), () => {
      const up = lighting.sky.upAt(point);
      const toSun = toSunUnderWater(sceneNodes, up);
      const entry = point.add(toSun.mul(depth).div(toSun.dot(up)));
      const [spot, column] = [entry, point].map((each) =>
        (globe ? globe.locate(each.normalize()) : each.xz).toVar(),
      );
      const flow = flowAt(sceneNodes, column).toVar();
      const seconds = surface.seconds.mul(effects.reducedMotion ? 0.25 : 1);
      const blur = pixel
        .mul((0.6 * NET_SIZE) / SPAN)
        .max(depth.mul(0.22))
        .log2()
        .toVar();
      const netAt = (at: Node<'vec2'>): Node<'float'> => texture(netTexture(), at.div(SPAN)).level(blur).x;
      const focus = [0, 0.5]
        .map((offset): Node<'float'> => {
          const phase = surface.seconds.div(DRIFT_SECONDS).add(offset).fract().sub(0.5);
          const at = spot.sub(flow.xy.mul(phase).mul(DRIFT_SECONDS)).toVar();
          const sway = at.yx
            .mul(1.9)
            .add(seconds.mul(vec2(1.7, 1.3)))
            .sin()
            .mul(0.13)
            .toVar();
          // Two nets slide over each other, so that bright knots come and go.
          const coarse = netAt(at.add(sway).add(seconds.mul(0.2)));
          const fine = netAt(at.yx.mul(1.37).sub(sway).sub(seconds.mul(0.25)));
          return coarse.mul(fine.mul(0.3 * NET_PEAK).add(0.7)).mul(phase.abs().mul(-2).add(1));
        })
        .reduce((a, b) => a.add(b))
        .mul(NET_PEAK)
        .min(NET_PEAK);
      sunlit.mulAssign(mix(float(1), focus, strength.mul(exp(flow.z.mul(depth).mul(-5)))));
    });
    return sunlit;
  })();
}
