/** How glass, metal and glowing voxels differ from matte ones. */
import { cameraPosition, mix, positionWorld, reflect, vec4 } from 'three/tsl';
import { MeshBasicNodeMaterial, type Node } from 'three/webgpu';
import { type Lighting, skyToward, SUNLIGHT, toSun } from './lighting';

interface Face {
  color: Node<'vec3'>;
  normal: Node<'vec3'>;
  point: Node<'vec3'>;
  /** Each is 1 or 0. */
  metal: Node<'float'>;
  glow: Node<'float'>;
}

/** The sky and the sun as a face mirrors them. A low `sharpness` spreads the sun wide. */
function mirrored(
  { normal, point }: Pick<Face, 'normal' | 'point'>,
  lighting: Lighting,
  sharpness: number,
): Node<'vec3'> {
  const away = reflect(point.sub(cameraPosition).normalize(), normal);
  return skyToward(away).add(SUNLIGHT.mul(away.dot(toSun).max(0).pow(sharpness)).mul(lighting.sunlit));
}

/** A face's colour, given what it would be if it were matte. A glowing one lights only itself. */
export function finish(matte: Node<'vec3'>, face: Face, lighting: Lighting): Node<'vec3'> {
  const metallic = matte.mul(0.3).add(face.color.mul(mirrored(face, lighting, 4)).mul(1.15));
  return mix(mix(matte, metallic, face.metal), face.color.mul(1.5).add(0.06), face.glow);
}

export function createGlassMaterial(
  lighting: Lighting,
  color: Node<'vec3'>,
  normal: Node<'vec3'>,
): MeshBasicNodeMaterial {
  const grazing = normal.dot(cameraPosition.sub(positionWorld).normalize()).abs().oneMinus().pow(3);
  const seen = mix(
    color,
    mirrored({ normal, point: positionWorld }, lighting, 60),
    grazing.mul(0.6).add(0.15),
  );
  return new MeshBasicNodeMaterial({
    transparent: true,
    depthWrite: false,
    fragmentNode: vec4(lighting.display(seen), grazing.mul(0.4).add(0.42)),
  });
}
