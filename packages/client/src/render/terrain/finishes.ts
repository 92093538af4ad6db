/** How metal and glowing voxels differ from matte ones. */
import { cameraPosition, mix, reflect, vec3 } from 'three/tsl';
import type { Node } from 'three/webgpu';

interface Face {
  color: Node<'vec3'>;
  normal: Node<'vec3'>;
  point: Node<'vec3'>;
  /** `metal` and `glow` are each 1 or 0. */
  metal: Node<'float'>;
  glow: Node<'float'>;
}

/** Returns a face's colour, given what it would be if it were matte. `tint` is `Lighting.tint`. */
export function finish(matte: Node<'vec3'>, face: Face, tint: Node<'vec3'>): Node<'vec3'> {
  // A flat face reflects an even patch of sky, and would look painted. So bands of light slide over it as the eye
  // moves.
  const away = reflect(face.point.sub(cameraPosition).normalize(), face.normal);
  const sheen = away
    .dot(vec3(17, 9, -13))
    .sin()
    .mul(0.5)
    .add(0.5)
    .pow(3);
  const metallic = matte
    .mul(0.4)
    .add(face.color.mul(sheen.mul(0.9).add(0.1)).add(sheen.pow(4).mul(0.2)).mul(tint));
  const glowing = face.color.mul(1.15).add(matte.mul(0.5)).add(0.05);
  return mix(mix(matte, metallic, face.metal), glowing, face.glow);
}
