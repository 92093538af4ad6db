import {
  cameraFar,
  cameraNear,
  cameraProjectionMatrix,
  cameraViewMatrix,
  float,
  ivec2,
  mix,
  screenSize,
  screenUV,
  vec2,
  vec3,
  vec4,
} from 'three/tsl';
import {
  DepthStencilFormat,
  DepthTexture,
  FramebufferTexture,
  LinearFilter,
  type Node,
  type NodeFrame,
  type Texture,
  UnsignedInt248Type,
  ViewportTextureNode,
} from 'three/webgpu';
import type { Effects } from '../quality/effects';

/** A viewport texture that is copied only while an effect reads it. */
class OptionalCopyNode extends ViewportTextureNode {
  isWanted = (): boolean => true;

  override updateBefore(frame: NodeFrame): boolean | undefined {
    // Each lookup is a clone of the node, and any of them may be the one that is asked to copy.
    return (this.getBase() as OptionalCopyNode).isWanted() ? super.updateBefore(frame) : undefined;
  }
}

/**
 * The colour and the depth of all that was drawn before the water. three.js copies them once in a rendered frame, just
 * before the first mesh that reads them, so a view with no water costs nothing.
 */
export class SceneCopy {
  private readonly color: OptionalCopyNode;
  private readonly depth: OptionalCopyNode;

  /** Depth can be copied only to a texture of the same format, which depends on whether the canvas has a stencil. */
  constructor(effects: Effects, hasStencil: boolean) {
    const copyTo = (texture: Texture): OptionalCopyNode =>
      Object.assign(new OptionalCopyNode(screenUV, null, texture), {
        isWanted: () => effects.isOn('reflections') || effects.isOn('refraction'),
      });
    const filters = { minFilter: LinearFilter, magFilter: LinearFilter };
    const format = hasStencil ? { format: DepthStencilFormat, type: UnsignedInt248Type } : {};
    this.color = copyTo(Object.assign(new FramebufferTexture(1, 1), filters));
    this.depth = copyTo(Object.assign(new DepthTexture(1, 1), format));
  }

  /** Returns the colour at a point of the screen, as it is encoded for the screen. */
  colorAt(uv: Node<'vec2'>): Node<'vec3'> {
    return this.color.sample(uv).level(float(0)).rgb;
  }

  /** Returns 1 / z, where z is the distance in front of the eye. Unlike z, this is linear across the screen. */
  inverseDepthAt(uv: Node<'vec2'>): Node<'float'> {
    const pixel = ivec2(uv.mul(screenSize).clamp(vec2(0), screenSize.sub(1)));
    return mix(cameraNear.reciprocal(), cameraFar.reciprocal(), this.depth.load(pixel).x);
  }

  dispose(): void {
    this.color.dispose();
    this.depth.dispose();
  }
}

/** Converts a point, if `w` is 1, or a direction, if it is 0, from drawn space to clip space. */
export function toClip(vector: Node<'vec3'>, w: 0 | 1): Node<'vec4'> {
  return cameraProjectionMatrix.mul(cameraViewMatrix.mul(vec4(vector, w)));
}

/** Converts a point in clip space to its place on the screen, from 0 to 1, and its inverse depth. */
export function toScreen(clip: Node<'vec4'>): Node<'vec3'> {
  return vec3(clip.xy.mul(vec2(0.5, -0.5)), 1)
    .div(clip.w)
    .add(vec3(0.5, 0.5, 0));
}
