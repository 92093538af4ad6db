// Flattens chains of slots into a list. To follow each to its end would mispredict a branch at every column.
import { list, next } from '../state';
import { LANES } from './lanes';
import { get, getFour, set } from './memory';
import { END } from './slots';

export function slotAt(entry: i32): i32 {
  return get(list, 2 * entry);
}

/** Which of the listed chains an entry belongs to. */
export function chainAt(entry: i32): i32 {
  return get(list, 2 * entry + 1);
}

/** Writes an entry in any case, and keeps it only if there is such a slot. */
export function append(length: i32, slot: i32, chain: i32): i32 {
  set(list, 2 * length, slot);
  set(list, 2 * length + 1, chain);
  return length + i32(slot !== END);
}

/** Lists every slot below some evenly spaced sky basins or sky links, and returns the length of the list. */
export function listBelow(first: i32, count: i32, stride: i32): i32 {
  let length = 0;
  for (let chain = 0; chain < count; chain += LANES) {
    if (stride === 1 && !v128.any_true(getFour(next, first + chain))) continue;
    for (let i = chain; i < chain + LANES; i++) length = append(length, get(next, first + i * stride), i);
  }
  for (let entry = 0; entry < length; entry++)
    length = append(length, get(next, slotAt(entry)), chainAt(entry));
  return length;
}
