/** How glass, metal and glowing voxels differ from matte ones. */
import { cameraPosition, float, mix, positionWorld, reflect, vec3, vec4 } from 'three/tsl';
import { MeshBasicNodeMaterial, type Node } from 'three/webgpu';
import { type Lighting, SUNLIGHT } from './lighting';
import { daylight } from './sky';

interface Face {
  color: Node<'vec3'>;
  normal: Node<'vec3'>;
  point: Node<'vec3'>;
  /** Each is 1 or 0. */
  metal: Node<'float'>;
  glow: Node<'float'>;
}

/** A face's colour, given what it would be if it were matte. A glowing one lights only itself. */
export function finish(matte: Node<'vec3'>, face: Face): Node<'vec3'> {
  // A flat face mirrors an even patch of sky, and would look painted. Bands of light slide over it as the eye moves.
  const away = reflect(face.point.sub(cameraPosition).normalize(), face.normal);
  const sheen = away
    .dot(vec3(17, 9, -13))
    .sin()
    .mul(0.5)
    .add(0.5)
    .pow(3);
  const metallic = matte
    .mul(0.4)
    .add(face.color.mul(sheen.mul(0.9).add(0.1)))
    .add(sheen.pow(4).mul(0.2));
  const glowing = face.color.mul(1.15).add(matte.mul(0.5)).add(0.05);
  return mix(mix(matte, metallic, face.metal), glowing, face.glow);
}

export function createGlassMaterial(
  lighting: Lighting,
  color: Node<'vec3'>,
  normal: Node<'vec3'>,
): MeshBasicNodeMaterial {
  const fromEye = positionWorld.sub(cameraPosition).normalize();
  const grazing = normal.dot(fromEye).abs().oneMinus().pow(3);
  const away = reflect(fromEye, normal);
  const { sky } = lighting;
  const mirrored = daylight(away.dot(sky.upAt(positionWorld))).add(
    SUNLIGHT.mul(away.dot(sky.toSun).max(0).pow(60)).mul(lighting.sunlit),
  );
  const seen = mix(color.mul(lighting.lightOn(normal, float(1))), mirrored, grazing.mul(0.6).add(0.15));
  return new MeshBasicNodeMaterial({
    transparent: true,
    depthWrite: false,
    fragmentNode: vec4(lighting.display(seen), grazing.mul(0.4).add(0.48)),
  });
}
