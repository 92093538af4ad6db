// The rounding of h_to. Twin: packages/shared/src/water/step/height-byte.ts.

// A quarter of |roundHeight(height)|. A float's exponent tells where the leading bit is.
fn quarterRoundedHeight(height: i32) -> u32 {
  let magnitude = min(u32(abs(height)), MAX_H_TO);
  let shift = max(132, bitcast<u32>(f32(magnitude)) >> 23) - 132;
  return (((magnitude >> shift) + 2) >> 2) << shift;
}
