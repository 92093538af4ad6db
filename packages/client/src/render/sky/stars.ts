import { fwidth, smoothstep, vec3 } from 'three/tsl';
import type { Node } from 'three/webgpu';

/** The sky is cut into cells that may each hold a star. There are this many in a radian. */
const STAR_CELLS = 46;

/** Returns the brightness of the stars in a direction. The greater `rarity` is, the fewer of them are bright. */
export function starsToward(direction: Node<'vec3'>, rarity: number): Node<'float'> {
  const at = direction.mul(STAR_CELLS);
  const mixed = at
    .floor()
    .mul(vec3(0.1031, 0.103, 0.0973))
    .fract();
  const scrambled = mixed.add(mixed.dot(mixed.yxz.add(33.33)));
  const random = scrambled.xxy.add(scrambled.yxx).mul(scrambled.zyx).fract();
  const star = at.floor().add(random.mul(0.6).add(0.2)).normalize().mul(STAR_CELLS);
  const pixels = star.distance(at).div(fwidth(at).length().max(1e-4));
  const brightness = random.dot(vec3(17, 31, 53)).fract();
  return smoothstep(0.9, 0.1, pixels).mul(brightness.pow(rarity)).mul(0.7);
}
