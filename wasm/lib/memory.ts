// Arrays of 32-bit words, each named by its address.
import { add, LANES, mul, splat, WORD } from './lanes';

export function address(array: usize, index: i32): usize {
  return array + <usize>index * WORD;
}

export function get(array: usize, index: i32): i32 {
  return load<i32>(address(array, index));
}

export function set(array: usize, index: i32, value: i32): void {
  store<i32>(address(array, index), value);
}

export function increase(array: usize, index: i32, by: i32): void {
  set(array, index, get(array, index) + by);
}

export function getFour(array: usize, index: i32): v128 {
  return v128.load(address(array, index));
}

export function setFour(array: usize, index: i32, values: v128): void {
  v128.store(address(array, index), values);
}

/** Loads the words at four indices. */
export function gather(array: usize, indices: v128): v128 {
  let words = v128.load32_zero(address(array, i32x4.extract_lane(indices, 0)));
  words = v128.load32_lane(address(array, i32x4.extract_lane(indices, 1)), words, 1);
  words = v128.load32_lane(address(array, i32x4.extract_lane(indices, 2)), words, 2);
  return v128.load32_lane(address(array, i32x4.extract_lane(indices, 3)), words, 3);
}

/** The same for an array of eight words, byte by byte in its two halves. */
export function lookUpEight(array: usize, indices: v128): v128 {
  const bytes = add(mul(indices, splat(0x04040404)), splat(0x03020100));
  return v128.or(
    i8x16.swizzle(getFour(array, 0), bytes),
    i8x16.swizzle(getFour(array, LANES), i8x16.sub(bytes, i8x16.splat(16))),
  );
}
