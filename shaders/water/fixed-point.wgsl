// Arithmetic that gives the same bits on every CPU and GPU. Twin: packages/shared/src/water/step/fixed-point.ts.

// The exponent of the float 1, as a logarithm.
const BIAS = 127 * OCTAVE;

// The nearest whole number, from 0 to 2²³. It ends up in the low bits of the sum, which is quicker than a conversion.
fn nearest(value: f32) -> i32 { return bitcast<i32>(value + 0x1p23) - bitcast<i32>(0x1p23f); }

// A GPU's division may be off in its last bits, so floats give only a guess, which is right or one too large.
// The remainder is short, so it is exact though the products wrap.
fn mulDiv(a: i32, b: i32, c: i32) -> i32 {
  let guess = nearest(f32(a) * f32(b) / f32(c));
  return guess + ((a * b - guess * c) >> 31);
}

fn longProduct(speed: i32, factor: i32) -> u32 {
  return u32(speed >> 12) * u32(factor) + ((u32(speed & 4095) * u32(factor)) >> 12);
}

fn fractionOf(speed: i32, fraction: i32) -> i32 { return i32(longProduct(speed, fraction) >> 7); }

fn bow(logarithm: i32) -> i32 {
  let x = logarithm & (OCTAVE - 1);
  return (x * (11 * OCTAVE - 11 * x)) >> 17;
}

// The bits of a float are its logarithm, with straight lines between the powers of two.
fn straightLog2(value: i32) -> i32 { return (bitcast<i32>(f32(value)) >> 11) - BIAS; }

// WGSL has a `log2` and an `exp2` of its own, which are not exact.
fn fixedLog2(value: i32) -> i32 {
  let straight = straightLog2(min(value, MAX_LOGGED));
  return straight + bow(straight);
}

fn fixedExp2(logarithm: i32) -> i32 {
  let bounded = clamp(logarithm, -OCTAVE, MAX_EXPONENT * OCTAVE);
  return i32(bitcast<f32>((bounded - bow(bounded) + BIAS) << 11));
}

fn hypot(a: i32, b: i32) -> i32 {
  let long = max(abs(a), abs(b));
  let short = min(abs(a), abs(b));
  return max(long, long - (long >> 3) + (short >> 1) + (short >> 5));
}
