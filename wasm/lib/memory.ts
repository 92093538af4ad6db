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

export function clear(array: usize, count: i32): void {
  memory.fill(array, 0, count * WORD);
}

/** These two take a count that is a multiple of 16. */
export function areZero(array: usize, count: i32): bool {
  for (let i = 0; i < count; i += 4 * LANES) {
    const low = v128.or(getFour(array, i), getFour(array, i + LANES));
    const high = v128.or(getFour(array, i + 2 * LANES), getFour(array, i + 3 * LANES));
    if (v128.any_true(v128.or(low, high))) return false;
  }
  return true;
}

export function areEqual(first: usize, second: usize, count: i32): bool {
  for (let i = 0; i < count; i += LANES)
    if (v128.any_true(v128.xor(getFour(first, i), getFour(second, i)))) return false;
  return true;
}

/** Loads the words at four indices. */
export function gather(array: usize, indices: v128): v128 {
  let words = v128.load32_zero(address(array, i32x4.extract_lane(indices, 0)));
  words = v128.load32_lane(address(array, i32x4.extract_lane(indices, 1)), words, 1);
  words = v128.load32_lane(address(array, i32x4.extract_lane(indices, 2)), words, 2);
  return v128.load32_lane(address(array, i32x4.extract_lane(indices, 3)), words, 3);
}

/** The same for an array of four words, byte by byte. */
export function lookUpFour(array: usize, indices: v128): v128 {
  return i8x16.swizzle(getFour(array, 0), bytesOf(indices));
}

function bytesOf(indices: v128): v128 {
  return add(mul(indices, splat(0x04040404)), splat(0x03020100));
}

/** The same for an array of eight words, in its two halves. */
export function lookUpEight(array: usize, indices: v128): v128 {
  const bytes = bytesOf(indices);
  return v128.or(
    i8x16.swizzle(getFour(array, 0), bytes),
    i8x16.swizzle(getFour(array, LANES), i8x16.sub(bytes, i8x16.splat(16))),
  );
}
