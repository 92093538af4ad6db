import { fwidth, mix, smoothstep, vec3 } from 'three/tsl';
import { Color, type Node } from 'three/webgpu';

/** Returns the colour at a fraction of the way along a gradient of evenly spaced colours. */
export function ramp(colors: readonly string[], share: Node<'float'>): Node<'vec3'> {
  return blendStops(
    colors.map((hex) => vec3(...(new Color(hex).toArray() as [number, number, number]))),
    share,
  );
}

/** Does what `ramp` does, with colours that are nodes. */
export function blendStops(colors: readonly Node<'vec3'>[], share: Node<'float'>): Node<'vec3'> {
  const stop = share.mul(colors.length - 1);
  return colors.reduce((below, color, i) => mix(below, color, stop.sub(i - 1).clamp()));
}

/** Returns 1 within `pixels` of where a value is a whole number, and otherwise 0. */
export function isoline(value: Node<'float'>, pixels: number): Node<'float'> {
  const away = value.sub(0.5).fract().sub(0.5).abs();
  return smoothstep(pixels + 0.5, pixels - 0.5, away.div(fwidth(value).max(1e-5)));
}
