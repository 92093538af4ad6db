// The rounding of h_to. Twin: packages/shared/src/water/step/height-byte.ts.
import { MAX_H_TO } from '../packages/shared/src/water/step/constants';
import { add, max4, splat, sub } from './lib/lanes';

/**
 * A quarter of |roundHeight(height)|, which has four significant bits and none under 4. A float loses just the
 * other bits when it is added to one 2²⁰ times as large. The half sends ties away from zero.
 */
export function quarterRoundedHeight(height: v128): v128 {
  const magnitude = f32x4.convert_i32x4_s(i32x4.min_u(i32x4.abs(height), splat(MAX_H_TO)));
  const power = v128.and(max4(magnitude, f32x4.splat(32)), f32x4.splat(Infinity));
  const large = add(power, splat(20 << 23));
  const rounded = f32x4.sub(f32x4.add(f32x4.add(magnitude, f32x4.splat(0.5)), large), large);
  const fours = f32x4.splat(0x200_0000);
  return sub(f32x4.add(rounded, fours), fours);
}
